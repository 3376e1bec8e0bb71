"""Choose whose subevent phrases to look at: the shipped ones, a mined folder, or a collection mined here."""

import datetime
import re
import tempfile
from functools import cache, lru_cache
from pathlib import Path

import streamlit as st

from micnn.extraction.subevents.lexicon import PHRASES_FILE, SHIPPED_SUBEVENTS
from micnn.extraction.subevents.results import REPORT_FILE, Results, read_results, write_results
from micnn.extraction.subevents.seeds import read_seeds
from micnn.settings import data_folder
from micnn.ui.collections import pick_collection
from micnn.ui.errors import errors_shown
from micnn.ui.model_choice import typed_folder
from micnn.ui.resources import current_analyzer
from micnn.workspace import Collection

TAB = "subevents-tab"
_CHOICE, _OPENED, _NEW = "subevents-folder", "subevents-opened", "subevents-new"


@lru_cache(maxsize=4)
def _results(folder: Path, changed: tuple[int, ...]) -> Results:
    return read_results(folder)


def _read(folder: Path) -> Results:
    files = (folder / REPORT_FILE, folder / PHRASES_FILE)
    return _results(folder, tuple(file.stat().st_mtime_ns for file in files if file.exists()))


def choose_results() -> tuple[Results, bool]:
    """Offer the known folders, and return the chosen one's results and whether they are the shipped ones."""
    state = st.session_state
    mined = [report.parent for report in sorted(data_folder().glob(f"subevents/*/{REPORT_FILE}"))]
    names = {str(SHIPPED_SUBEVENTS): "micnn's own news corpus"}
    names |= {str(folder): folder.name for folder in mined} | {folder: folder for folder in state.get(_OPENED, [])}
    if _NEW in state:
        state[_CHOICE] = state.pop(_NEW)
        del state[TAB]
    folder = SHIPPED_SUBEVENTS
    if len(names) > 1:
        label = "Phrases mined from"
        folder = Path(st.selectbox(label, names, format_func=names.__getitem__, key=_CHOICE, persist_state="session"))
    return _read(folder), folder == SHIPPED_SUBEVENTS


def _show(folder: Path) -> None:
    st.session_state[_NEW] = str(folder)
    st.rerun()


@cache
def _parse_cache() -> tempfile.TemporaryDirectory[str]:
    # It holds the articles' sentences, so it goes when the dashboard stops.
    return tempfile.TemporaryDirectory(prefix="micnn-parses-")


def _mine(collection: Collection, seeds: list[str] | None, only_protests: bool) -> Path:
    from micnn.extraction.subevents import corpus
    from micnn.extraction.subevents.mining import mine

    bar = st.progress(0.0, "Reading the articles")
    try:
        documents = corpus.distinct_stories(
            corpus.read_documents(entry.row for entry in collection.entries()).documents
        )
        analyzer = current_analyzer()
        keep = corpus.model_filter(analyzer.model, analyzer.threshold) if only_protests else corpus.no_filter
        results = mine(documents, keep, Path(_parse_cache().name), seeds, bar.progress)
    finally:
        bar.empty()
    name = re.sub(r"[^\w -]", "_", collection.name)[:50]
    folder = data_folder() / "subevents" / f"{name}, {datetime.datetime.now():%Y-%m-%d %H.%M.%S}"
    write_results(results, folder)
    return folder


def show_mining_form() -> None:
    st.subheader("Mine a collection", anchor=False)
    collection = pick_collection()
    if collection is None:
        return
    with st.form("mine", border=False):
        typed = st.text_area(
            "Your seeds, one a line",
            placeholder="burned tires\nclashed with police\nbloquearon la carretera",
            help="A verb and a noun, in any tense and in the articles' language. Leave it empty for the paper's seeds.",
        )
        only_protests = st.checkbox(
            "Mine only the likely protests", True, help="Untick this when your seeds are about another kind of event."
        )
        st.caption("It takes about a minute for every thousand articles that are mined. A second run is quicker.")
        if st.form_submit_button("Mine", type="primary"):
            with errors_shown():
                _show(_mine(collection, read_seeds(typed) if typed.strip() else None, only_protests))


def show_folder_form() -> None:
    st.subheader("Open a mined folder", anchor=False)
    with st.form("open", border=False):
        typed = st.text_input("Folder", placeholder="~/subevents")
        st.caption("For a large corpus, run `micnn subevents CORPUS -o FOLDER` in a terminal, then open the folder.")
        if st.form_submit_button("Open the folder") and typed.strip():
            with errors_shown():
                folder = typed_folder(typed)
                _read(folder)
                st.session_state.setdefault(_OPENED, []).append(str(folder))
                _show(folder)
