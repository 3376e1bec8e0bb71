"""Rank, filter, chart and export a collection."""

import streamlit as st

from micnn.ui import collection_actions as actions
from micnn.ui.collection_charts import show_histogram, show_timeline
from micnn.ui.collections import pick_collection
from micnn.ui.errors import errors_shown
from micnn.ui.filters import chosen_filter, show_filters
from micnn.ui.listing import show_count, show_table
from micnn.ui.painting import let_paint
from micnn.workspace import load_index

st.title("Collection")
st.caption("Your articles, most likely protest first. Narrow them down, review them, and export an event table.")


@st.fragment
@errors_shown()
def browse() -> None:
    picker, buttons = st.columns([2, 3], vertical_alignment="bottom")
    with picker:
        collection = pick_collection()
    if collection is None:
        return
    notice, filters = st.container(), st.container()
    chosen, index = chosen_filter(collection), load_index(collection)
    positions = index.select(chosen)
    show_count(index, positions, chosen)
    let_paint()
    with filters:
        show_filters(collection)
    with buttons:
        actions.show_buttons(collection, chosen, has_articles=len(positions) > 0)
    if len(positions):
        show_table(index, positions, chosen)
        left, right = st.columns([2, 3], gap="medium")
        with left:
            show_histogram(index, positions, chosen.grouped)
        with right:
            show_timeline(index, positions, chosen.grouped)
    else:
        st.info("No article passes these filters." if len(index) else "This collection has no analysed articles yet.")
    actions.show_failed_rows(index)
    # Last, because it waits for the model to load.
    with notice:
        actions.offer_to_analyse_again(index)


browse()
