"""The article that a row of the Collection page's table opens."""

import streamlit as st

from micnn.codebook import CLASSES
from micnn.highlight import ROLE_NAMES
from micnn.ui.article import show_article, show_event_card
from micnn.ui.entry import show_heading, show_other_reports
from micnn.ui.errors import errors_shown
from micnn.ui.literal import literal
from micnn.ui.resources import current_analyzer
from micnn.ui.review import start_review
from micnn.workspace import Entry, Filter
from micnn.workspace.analysing import with_details
from micnn.workspace.index import Index, search_terms

_CLEARED = "selections-cleared"


def table_key() -> str:
    return f"listing-{st.session_state.get(_CLEARED, 0)}"


def clear_selection() -> None:
    """Give the table a new key, so that it forgets what was clicked."""
    st.session_state[_CLEARED] = st.session_state.get(_CLEARED, 0) + 1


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


@st.dialog("Article", width="large", on_dismiss=clear_selection)
@errors_shown()
def open_article(index: Index, key: int, chosen: Filter) -> None:
    collection = index.collection
    entry = collection.entry(key)
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            show_heading(entry, index, chosen.grouped)
        if st.button("Review this article", icon=":material/fact_check:"):
            clear_selection()
            start_review(collection, chosen, key)
    notices: list[str] = []
    with st.spinner("Finding the event record…"):
        [entry] = with_details(collection, [entry], current_analyzer(), notices.append)
    _show_coding(entry)
    show_article(entry.row.article.text, entry.analysis, [*collection.keywords(), *search_terms(chosen.words)])
    show_other_reports(entry, index)
    for notice in notices:
        st.info(literal(notice))
