"""Read one article at a time, decide, and correct the model's coding."""

import dataclasses

import streamlit as st

from micnn.ui import review
from micnn.ui.collections import pick_collection
from micnn.ui.errors import errors_shown
from micnn.ui.review_heading import chosen_state, is_uncertain_first, show_choices, show_progress
from micnn.ui.review_panes import show_end, show_panes
from micnn.workspace import load_index

st.title("Review")
st.html(review.STYLE)
foot = st.bottom.container()


@st.fragment
@errors_shown()
def read() -> None:
    choices = st.container(horizontal=True)
    with choices:
        collection = pick_collection()
    if collection is None:
        return
    progress = st.container()

    queue, index, state = review.queue_of(collection), load_index(collection), chosen_state()
    if queue.current is not None and queue.current not in index.positions:
        queue.restart()
    waiting = index.select(dataclasses.replace(queue.within, states=(state,)))
    upcoming = queue.upcoming(index, waiting, is_uncertain_first(), count=3)
    if queue.current is None and upcoming:
        queue.current = upcoming.pop(0)

    # The article is sent first, and what surrounds it after.
    if queue.current is None:
        sheet = None
        show_end(queue, len(waiting), state)
    else:
        sheet = show_panes(index, queue.current, queue.within.grouped, collection.keywords())
    with foot:
        review.show_buttons(collection, sheet)
    with choices:
        show_choices(collection)
    with progress:
        show_progress(index, queue)
    review.read_ahead(collection, upcoming[:2])


read()
