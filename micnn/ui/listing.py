"""The Collection page's table, a page at a time, and the article that a row opens."""

import math

import numpy as np
import pyarrow as pa
import streamlit as st

from micnn.codebook import CLASSES
from micnn.highlight import ROLE_NAMES
from micnn.ui.article import show_article, show_event_card
from micnn.ui.entry import counted, show_heading, show_other_reports
from micnn.ui.errors import errors_shown
from micnn.ui.literal import literal
from micnn.ui.resources import current_analyzer
from micnn.ui.review import start_review
from micnn.workspace import Entry, Filter
from micnn.workspace.analysing import with_details
from micnn.workspace.index import STATES, Index, search_terms

PAGE_ROWS = 50
# What three lines of each column hold.
_HEADLINE, _SENTENCE = 65, 130
# Text wraps only in rows taller than 64 pixels.
_HEADER_HEIGHT, _ROW_HEIGHT, _ROWS_IN_VIEW = 38, 66, 7
_OPENED = "articles-opened"
_COLUMNS = {
    "Probability": st.column_config.ProgressColumn(format="%.0f%%", min_value=0, max_value=100, width=105),
    "Review": st.column_config.TextColumn(width=70),
    "Headline": st.column_config.TextColumn(width=185),
    "Best sentence": st.column_config.TextColumn(width=315),
    "Population": st.column_config.TextColumn(width=95),
    "Type": st.column_config.TextColumn(width=105),
    "Reports": st.column_config.NumberColumn(help="How many near-duplicate reports this story has"),
}


def show_count(index: Index, positions: np.ndarray, chosen: Filter) -> None:
    reports = len(index.select(chosen, every_report=True))
    line = f"**{reports:,}** of {counted(len(index), 'article')}"
    if reports > len(positions):
        line += f", in **{counted(len(positions), 'story', 'stories')}**"
    if (chosen.since or chosen.until) and (undated := np.isnat(index.date).sum()):
        line += f". The dates leave out {counted(undated, 'article')} without one"
    st.markdown(line, width="content")


def _cut(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0]}…"


def _table(index: Index, positions: np.ndarray, grouped: bool) -> pa.Table:
    entries = list(index.collection.entries(index.keys[positions]))
    classes = {
        name: [(*names, "")[code] for code in index.classes(name, grouped)[positions]]
        for name, names in CLASSES.items()
    }
    best = [entry.best_sentence["text"] if entry.best_sentence else "" for entry in entries]
    return pa.table(
        {
            "Probability": np.minimum(index.probability[positions] * 100, 99),
            "Review": [STATES[code].capitalize() for code in index.states(grouped)[positions]],
            "Headline": [_cut(entry.title, _HEADLINE) for entry in entries],
            "Best sentence": [_cut(sentence, _SENTENCE) for sentence in best],
            "Reports": index.reports[positions],
            "Date": [str(entry.row.article.date or "") for entry in entries],
            "Population": classes["population"],
            "Type": classes["event_type"],
            "Language": [entry.analysis["language"] for entry in entries],
            "Id": [entry.row.article.id for entry in entries],
            "Note": [entry.decision.note or "" for entry in entries],
        }
    )


def _clear_selection() -> None:
    st.session_state[_OPENED] = st.session_state.get(_OPENED, 0) + 1


def _show_coding(entry: Entry) -> None:
    decision = entry.decision
    classes = [decision.coding.get(name) or entry.analysis.get(name) for name in CLASSES]
    if any(classes):
        st.markdown(" · ".join(f"**{name}**" for name in classes if name))
    if any(entry.analysis.get("event", {}).values()):
        show_event_card(entry.analysis)
    lines = [f"**{ROLE_NAMES[role][0]}**: {literal(text) or '(none)'}" for role, text in decision.event.items()]
    lines += [f"**Note**: {literal(decision.note)}"] if decision.note else []
    if lines:
        st.info("Yours  \n" + "  \n".join(lines))


@st.dialog("Article", width="large", on_dismiss=_clear_selection)
@errors_shown()
def _open_article(index: Index, key: int, chosen: Filter) -> None:
    collection = index.collection
    entry = collection.entry(key)
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            show_heading(entry, index, chosen.grouped)
        if st.button("Review this article", icon=":material/fact_check:"):
            _clear_selection()
            start_review(collection, chosen, key)
    notices: list[str] = []
    with st.spinner("Finding the event record…"):
        [entry] = with_details(collection, [entry], current_analyzer(), notices.append)
    _show_coding(entry)
    show_article(entry.row.article.text, entry.analysis, [*collection.keywords(), *search_terms(chosen.words)])
    show_other_reports(entry, index)
    for notice in notices:
        st.info(literal(notice))


@st.fragment
@errors_shown()
def show_table(index: Index, positions: np.ndarray, chosen: Filter) -> None:
    """Show one page of the articles. A click on a row opens its article."""
    pages = math.ceil(len(positions) / PAGE_ROWS)
    # Another filter makes another pager, which starts at the first page.
    pager = f"page-{index.collection.key}-{hash(chosen)}-{pages}"
    page = st.session_state.get(pager, 1)
    positions = positions[(page - 1) * PAGE_ROWS : page * PAGE_ROWS]
    # A selection is a row number, so it is read against the rows that were on screen.
    shown_before, st.session_state["listed-keys"] = st.session_state.get("listed-keys", []), index.keys[positions]
    selection = st.dataframe(
        _table(index, positions, chosen.grouped),
        column_config=_COLUMNS,
        height=_HEADER_HEIGHT + _ROW_HEIGHT * min(len(positions), _ROWS_IN_VIEW),
        row_height=_ROW_HEIGHT,
        hide_index=True,
        on_select="rerun",
        selection_mode=("single-row", "single-cell"),
        key=f"listing-{st.session_state.get(_OPENED, 0)}",
    ).selection
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Most likely first. Click a row to read its article.")
        if pages > 1:
            st.pagination(pages, key=pager)
    for row in [*selection["rows"], *(row for row, _ in selection["cells"])][:1]:
        if row < len(shown_before):
            _open_article(index, int(shown_before[row]), chosen)
