"""Read one article at a time, decide, and correct the model's coding."""

import dataclasses
from typing import Any

import streamlit as st

from micnn.io.export.event_row import model_values
from micnn.ui import review
from micnn.ui.article import show_article
from micnn.ui.collections import pick_collection
from micnn.ui.entry import counted, show_heading, show_other_reports
from micnn.ui.literal import literal
from micnn.ui.painting import let_paint
from micnn.ui.resources import current_analyzer
from micnn.workspace import Filter, load_index
from micnn.workspace.analysing import to_review
from micnn.workspace.decisions import VERDICTS
from micnn.workspace.index import UNREAD

ORDERS = ("Most likely first", "Most uncertain first")

st.title("Review")
choices = st.columns([3, 2, 2, 3])
with choices[0]:
    collection = pick_collection()
if collection is None:
    st.stop()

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
    st.html(review.STYLE)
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
    if len(waiting):
        st.info(f"You have reached the end, and passed over {counted(len(waiting), 'article')}.")
        st.button("Start again", on_click=queue.restart)
    else:
        st.success("No article is left to read." if state == UNREAD else f"No article is marked '{state}'.")
    st.page_link("pages/collection.py", label="Export from the Collection page", icon=":material/download:")
    review.show_buttons(collection, None)
    st.stop()

analyzer = current_analyzer()
notices: list[str] = []
left, right = st.columns([4, 3], gap="medium")
with st.spinner("Finding the event record…"):
    entry, analysis = to_review(collection, queue.current, analyzer, notices.append)
sheet = review.Sheet(collection, entry, model_values(analysis))
with left, st.container(key=f"pane-article-{entry.key}", gap="xsmall"):
    show_heading(entry, index, queue.within.grouped)
    if not entry.analysis["is_protest"]:
        st.caption("The model doubts that this reports a protest. The marks show how it would be coded if it does.")
    show_article(entry.row.article.text, analysis, keywords)
    show_other_reports(entry, index)
let_paint()
with right, st.container(key=f"pane-form-{entry.key}", gap="xsmall"):
    sheet.show_form()
    for notice in notices:
        st.info(literal(notice))
review.show_buttons(collection, sheet)
review.read_ahead(collection, upcoming[:2], analyzer)
