"""What can be done with a whole collection: export it, analyse it again, rename it, delete it."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd
import streamlit as st

from micnn.io.export import FORMATS, export_bytes
from micnn.ui.charts import download_csv
from micnn.ui.entry import counted
from micnn.ui.errors import errors_shown
from micnn.ui.literal import literal
from micnn.ui.resources import current_analyzer
from micnn.ui.review import start_review
from micnn.workspace import Collection, Entry, Filter, Workspace, load_index
from micnn.workspace.analysing import analyse_again, with_details
from micnn.workspace.decisions import VERDICTS
from micnn.workspace.exporting import CONFIRMED, records
from micnn.workspace.index import Index
from micnn.workspace.workspace import MAX_NAME

_PROGRESS_EVERY = 64
_QUICK_ROWS = 1_000


def show_notices(notices: Sequence[tuple[str, str]], name: str) -> None:
    """List pairs of place and reason, with a download."""
    table = pd.DataFrame(notices, columns=["Place", "Reason"])
    st.dataframe(table, hide_index=True, column_config={"Reason": st.column_config.TextColumn(width="large")})
    download_csv(table, name)


def show_failed_rows(index: Index) -> None:
    if index.failed:
        label = f"{counted(len(index.failed), 'row')} could not be analysed"
        if (fold := st.expander(label, key="failed-rows", on_change="rerun", icon=":material/error:")).open:
            entries = index.collection.entries(index.failed)
            with fold:
                show_notices([(entry.row.place, entry.analysis["error"]) for entry in entries], "failed-rows")


def _with_progress(entries: Iterator[Entry], total: int) -> Iterator[Entry]:
    bar = st.progress(0.0, "Preparing the rows…")
    for done, entry in enumerate(entries, start=1):
        if done % _PROGRESS_EVERY == 0:
            bar.progress(done / total, f"Preparing the rows: {done:,} of {total:,}")
        yield entry
    bar.progress(1.0, "Writing the file…")


@st.dialog("Export")
@errors_shown()
def _export_dialog(collection: Collection, chosen: Filter) -> None:
    index = load_index(collection)
    keys = {
        "Confirmed": index.keys[index.select(CONFIRMED)].tolist(),
        "Filtered": index.keys[index.select(chosen)].tolist(),
        "All": collection.article_keys(),
    }
    captions = ("that you marked as protests", "as the table lists them", "one for each row imported")
    rows = st.radio(
        "Rows",
        keys,
        index=0 if keys["Confirmed"] else 1,
        captions=[f"{counted(len(keys[name]), 'row')}, {text}" for name, text in zip(keys, captions, strict=True)],
    )
    kind = st.radio("Format", FORMATS, format_func=lambda kind: FORMATS[kind].label)
    detailed = len(keys[rows]) <= _QUICK_ROWS or st.checkbox(
        "Find the missing event records (slow the first time)",
        value=True,
        help="Without this, actor1, location and the like are filled only for articles that you have opened.",
    )
    step = st.empty()
    if not step.button("Make the file", type="primary", disabled=not keys[rows]):
        return
    notices: list[str] = []
    with step.container():
        entries = collection.entries(keys[rows])
        if detailed:
            entries = with_details(collection, entries, current_analyzer(), notices.append)
        content = export_bytes(records(index, _with_progress(entries, len(keys[rows])), chosen.grouped), kind)
    stem = re.sub(r"\W+", "-", f"{collection.name} {rows.lower()}").strip("-")
    step.download_button(
        literal(f"Download {stem}.{kind}"),
        content,
        f"{stem}.{kind}",
        FORMATS[kind].mime,
        on_click="ignore",
        type="primary",
        icon=":material/download:",
    )
    for notice in notices:
        st.warning(f"Some event records are empty in this file. {literal(notice)}")


@st.dialog("Rename the collection")
@errors_shown()
def _rename_dialog(collection: Collection) -> None:
    with st.form("rename", border=False):
        name = st.text_input("Name", collection.name, max_chars=MAX_NAME)
        if st.form_submit_button("Rename", type="primary"):
            Workspace().rename(collection, name)
            st.rerun()


@st.dialog("Delete this collection?")
@errors_shown()
def _delete_dialog(collection: Collection) -> None:
    index = load_index(collection)
    decisions = counted(len(index.select(Filter(states=VERDICTS, grouped=False))), "decision")
    st.markdown(
        f"**{literal(collection.name)}** will be deleted with its {counted(len(index), 'article')} and your "
        f"{decisions}. This cannot be undone. To keep a copy, export all rows first."
    )
    with st.container(horizontal=True):
        keep, delete = st.button("Keep it", type="primary"), st.button("Delete for good")
    if delete:
        with st.spinner("Deleting…"):
            Workspace().delete(collection)
    if keep or delete:
        st.rerun()


@st.fragment
def show_buttons(collection: Collection, chosen: Filter, has_articles: bool) -> None:
    with st.container(horizontal=True, horizontal_alignment="right"):
        if st.button("Review these", type="primary", icon=":material/fact_check:", disabled=not has_articles):
            start_review(collection, chosen)
        exporting = st.button("Export", icon=":material/download:")
        action = st.menu_button("More", ("Rename", "Delete"))
    if exporting:
        _export_dialog(collection, chosen)
    elif action:
        (_rename_dialog if action == "Rename" else _delete_dialog)(collection)


def offer_to_analyse_again(index: Index) -> None:
    """If the scores are another model's, offer to replace them."""
    analyzer = current_analyzer()
    if not index.model_versions - {analyzer.model.version}:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.info(
            "These articles were scored by another model than the one in use. Analysing again keeps your decisions."
        )
        wanted = st.button("Analyse again")
    if wanted:
        bar = st.progress(0.0, "Analysing again…")
        analyse_again(index.collection, analyzer, lambda done: bar.progress(done, "Analysing again…"))
        st.rerun()
