"""Choose the labels to retrain on, start the job and watch it."""

import time
from collections.abc import Callable
from typing import NamedTuple

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from micnn.io import list_sources, preview
from micnn.io.corpus import read_corpus
from micnn.retraining.examples import FEWEST_STORIES, check_enough, from_decisions
from micnn.retraining.job import Job, clear_job, current_job, start_job
from micnn.ui.errors import errors_shown
from micnn.ui.literal import literal, show_text
from micnn.ui.resources import current_model_folder
from micnn.workspace import Collection, Filter, Workspace, load_index
from micnn.workspace.decisions import NOT_PROTEST, PROTEST

_DECISIONS, _FILE = "Your decisions", "A labelled file"
_TABLES = ["csv", "tsv", "txt", "xlsx", "json", "jsonl", "parquet", "zip"]
_READ = "retraining-file"


class _Labels(NamedTuple):
    source: str
    read: Callable[[], pd.DataFrame]


def _decided(collection: Collection) -> tuple[int, int]:
    index = load_index(collection)
    yes, no = (len(index.select(Filter(states=(state,)))) for state in (PROTEST, NOT_PROTEST))
    return yes, no


def _ask_for_decisions() -> _Labels | None:
    counts = {collection: _decided(collection) for collection in Workspace().collections()}
    reviewed = {collection.name: collection for collection, count in counts.items() if any(count)}
    names = st.multiselect("Collections", reviewed, list(reviewed)) if reviewed else []
    chosen = [reviewed[name] for name in names]
    yes, no = (sum(counts[collection][side] for collection in chosen) for side in (0, 1))
    decided = f"You have marked **{yes:,}** as protest and **{no:,}** as not protest."
    if min(yes, no) < FEWEST_STORIES:
        st.info(f"{decided} Retraining needs {FEWEST_STORIES} of each, and gains most from some hundreds.")
        st.page_link("pages/review.py", label="Review articles", icon=":material/fact_check:")
        return None
    st.markdown(f"{decided} Unsure and unread articles are left out.")
    return _Labels(", ".join(names), lambda: from_decisions(chosen))


def _ask_for_columns(upload: UploadedFile) -> dict[str, str | None]:
    header = next((preview(source).header for source in list_sources([upload])), [])
    with st.container(horizontal=True):
        chosen = {
            role: st.selectbox(f"{role.capitalize()} column", header, None, placeholder="Found by its name", width=260)
            for role in ("text", "label")
            if header
        }
    return {role: name for role, name in chosen.items() if name}


def _ask_for_file() -> _Labels | None:
    st.caption(
        "A table with a text and a label column (1/0, yes/no, sí/no, true/false); population and type are optional."
    )
    if not (upload := st.file_uploader("Labelled file", _TABLES, label_visibility="collapsed")):
        st.session_state.pop(_READ, None)
        return None
    columns = _ask_for_columns(upload)
    if st.session_state.get(_READ, [None])[0] != (upload.file_id, columns):
        notes: list[str] = []
        with st.spinner("Reading the file…"):
            st.session_state[_READ] = (
                (upload.file_id, columns),
                read_corpus(upload, columns, notify=notes.append),
                notes,
            )
    _, corpus, notes = st.session_state[_READ]
    for note in notes:
        with st.container(border=True):
            show_text(note)
    check_enough(corpus)
    yes = int(corpus.label.sum())
    st.markdown(f"The file has **{yes:,}** articles labelled protest and **{len(corpus) - yes:,}** others.")
    return _Labels(upload.name, lambda: corpus)


def _ask_to_start() -> None:
    st.caption(
        "A copy of the shipped model learns from four fifths of your labels, on this computer. "
        "The other fifth then shows whether it is better. Nothing changes until you switch to it."
    )
    kind = st.radio("Learn from", (_DECISIONS, _FILE), horizontal=True, key="retrain-on", persist_state="session")
    labels = _ask_for_decisions() if kind == _DECISIONS else _ask_for_file()
    if labels and st.button("Retrain", type="primary", icon=":material/model_training:"):
        start_job(labels.read(), labels.source, current_model_folder())
        st.rerun()


@st.fragment(run_every=1)
@errors_shown()
def _watch(watched: Job) -> None:
    job = current_job()
    if job is None or job.state != "running" or job.started != watched.started:
        st.rerun()
    minutes, seconds = divmod(max(0, int(time.time() - job.started)), 60)
    st.progress(job.share, f"Retraining on **{literal(job.source)}**: {literal(job.message)} ({minutes}:{seconds:02})")
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Cancel", icon=":material/stop_circle:"):
            clear_job(watched)
            st.toast("Retraining was cancelled.")
            st.rerun()
        st.caption("You can leave this page, or close it: the training goes on.")


@errors_shown()
def show_retraining() -> None:
    """Show the running job, or else how the last one ended and the way to start one."""
    job = current_job()
    if job and job.state == "running":
        _watch(job)
    elif job and job.state == "done" and job.model.is_dir() and job.model != current_model_folder():
        st.success("Your new model is ready. Its comparison with the shipped one is below.")
        st.button("Retrain again", on_click=clear_job, args=(job,))
    else:
        if job and job.state == "failed":
            st.error(literal(f"The retraining on {job.source} did not finish. {job.message}"))
            st.button("Dismiss", on_click=clear_job, args=(job,))
        _ask_to_start()
