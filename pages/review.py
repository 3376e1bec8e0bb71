"""Read one article at a time, decide, and correct the model's coding."""

import dataclasses
from typing import Any

import streamlit as st

from micnn.ui import review
from micnn.ui.collections import pick_collection
from micnn.ui.errors import errors_shown
from micnn.ui.review_panes import show_end, show_panes
from micnn.workspace import Filter, load_index
from micnn.workspace.decisions import VERDICTS
from micnn.workspace.index import UNREAD

ORDERS = ("Most likely first", "Most uncertain first")

st.title("Review")
st.html(review.STYLE)
foot = st.bottom.container()


@st.fragment
@errors_shown()
def read() -> None:
    choices = st.columns([3, 2, 2, 3])
    with choices[0]:
        collection = pick_collection()
    if collection is None:
        return

    queue, index = review.queue_of(collection), load_index(collection)
    if queue.current is not None and queue.current not in index.positions:
        queue.restart()
    kept: dict[str, Any] = {"on_change": queue.restart, "persist_state": "session"}
    order = choices[1].selectbox("Order", ORDERS, key="review-order", filter_mode=None, **kept)
    state = choices[2].selectbox(
        "Show", (UNREAD, *VERDICTS), format_func=str.capitalize, key="review-state", filter_mode=None, **kept
    )
    with choices[3]:
        keywords = review.edit_keywords(collection)

    review.show_progress(index, queue.within)
    with st.container():
        review.show_problem()
        if queue.within != Filter():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption("The filters of the Collection page apply.", width="content")
                st.button("Review the whole collection", type="tertiary", on_click=queue.widen)

    waiting = index.select(dataclasses.replace(queue.within, states=(state,)))
    upcoming = queue.upcoming(index, waiting, order == ORDERS[1], count=3)
    if queue.current is None and upcoming:
        queue.current = upcoming.pop(0)

    if queue.current is None:
        sheet = None
        show_end(queue, len(waiting), state)
    else:
        sheet = show_panes(index, queue.current, queue.within.grouped, keywords)
    with foot:
        review.show_buttons(collection, sheet)
    review.read_ahead(collection, upcoming[:2])


read()
