"""The Collection page's table, a page at a time."""

import math
from typing import Any

import numpy as np
import pyarrow as pa
import streamlit as st

from micnn.codebook import CLASSES
from micnn.ui.article_dialog import clear_selection, open_article, table_key
from micnn.ui.entry import counted
from micnn.ui.errors import errors_shown
from micnn.workspace import Filter
from micnn.workspace.index import STATES, Index
from micnn.workspace.sorting import sort_positions

PAGE_ROWS = 50
# What three lines of each column hold.
_HEADLINE, _SENTENCE = 65, 130
# Text wraps only in rows taller than 64 pixels.
_HEADER_HEIGHT, _ROW_HEIGHT, _ROWS_IN_VIEW = 38, 66, 7
_SORTABLE = {
    "Probability": "probability",
    "Review": "state",
    "Reports": "reports",
    "Date": "date",
    "Population": "population",
    "Type": "event_type",
    "Language": "language",
}
_LARGEST_FIRST = {"Probability", "Reports", "Date"}
_ORDER, _MOST_LIKELY_FIRST = "listing-order", ("Probability", True)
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


def _sort_by_heading() -> None:
    """Sort by the heading that was clicked, or reverse the order. The browser would sort only the page on show."""
    for heading in st.session_state[table_key()].selection["columns"]:
        clear_selection()
        if heading in _SORTABLE:
            before, descending = st.session_state.get(_ORDER, _MOST_LIKELY_FIRST)
            st.session_state[_ORDER] = heading, not descending if heading == before else heading in _LARGEST_FIRST


def _columns(heading: str, descending: bool) -> dict[str, Any]:
    return _COLUMNS | {heading: {**_COLUMNS.get(heading, {}), "label": f"{heading} {'↓' if descending else '↑'}"}}


@st.fragment
@errors_shown()
def show_table(index: Index, positions: np.ndarray, chosen: Filter) -> None:
    """Show one page of the articles. A click on a row opens its article."""
    pages = math.ceil(len(positions) / PAGE_ROWS)
    heading, descending = st.session_state.get(_ORDER, _MOST_LIKELY_FIRST)
    # Another filter or order makes another pager, which starts at the first page.
    pager = f"page-{index.collection.key}-{hash((chosen, heading, descending))}-{pages}"
    positions = sort_positions(index, positions, _SORTABLE[heading], descending, chosen.grouped)
    page = st.session_state.get(pager, 1)
    positions = positions[(page - 1) * PAGE_ROWS : page * PAGE_ROWS]
    # A selection is a row number, so it is read against the rows that were on screen.
    shown_before, st.session_state["listed-keys"] = st.session_state.get("listed-keys", []), index.keys[positions]
    selection = st.dataframe(
        _table(index, positions, chosen.grouped),
        column_config=_columns(heading, descending),
        height=_HEADER_HEIGHT + _ROW_HEIGHT * min(len(positions), _ROWS_IN_VIEW),
        row_height=_ROW_HEIGHT,
        hide_index=True,
        on_select=_sort_by_heading,
        selection_mode=("single-row", "single-cell", "single-column"),
        key=table_key(),
    ).selection
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"Click a row to read its article, or one of these headings to sort: {', '.join(_SORTABLE)}.")
        if pages > 1:
            st.pagination(pages, key=pager)
    for row in [*selection["rows"], *(row for row, _ in selection["cells"])][:1]:
        if row < len(shown_before):
            open_article(index, int(shown_before[row]), chosen)
