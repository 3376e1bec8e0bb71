"""The top of the Review page: what to read, in which order, and how much is left.

Choices are read from the session, apart from their widgets, so that the article can be sent first.
"""

import dataclasses
from typing import Any

import numpy as np
import streamlit as st

from micnn.ui.entry import counted
from micnn.ui.review import SHOWN_STATE, edit_keywords, queue_of, show_problem
from micnn.workspace import Collection, Filter
from micnn.workspace.decisions import PROTEST, VERDICTS
from micnn.workspace.index import UNREAD, Index
from micnn.workspace.queue import Queue
from micnn.workspace.summaries import expected_protests

_ORDER, _LIKELY, _UNCERTAIN = "review-order", "Most likely first", "Most uncertain first"


def is_uncertain_first() -> bool:
    return st.session_state.get(_ORDER) == _UNCERTAIN


def chosen_state() -> str:
    return st.session_state.get(SHOWN_STATE, UNREAD)


def show_choices(collection: Collection) -> None:
    kept: dict[str, Any] = {"on_change": queue_of(collection).restart, "persist_state": "session", "filter_mode": None}
    st.selectbox("Order", (_LIKELY, _UNCERTAIN), key=_ORDER, **kept)
    st.selectbox("Show", (UNREAD, *VERDICTS), format_func=str.capitalize, key=SHOWN_STATE, **kept)
    edit_keywords(collection)


def show_progress(index: Index, queue: Queue) -> None:
    """Say how much has been read, and how many protests the rest should hold."""
    within = queue.within
    unread, confirmed = (index.select(dataclasses.replace(within, states=(state,))) for state in (UNREAD, PROTEST))
    total = len(index.select(within))
    line = f"**{total - len(unread):,}** of {total:,} read · **{len(confirmed):,}** confirmed"
    if len(unread):
        expected = expected_protests(index, unread, within.grouped)
        about = "less than 1 protest" if expected.mean < 1 else f"about {counted(round(expected.mean), 'protest')}"
        line += f" · **{about}** expected among the {len(unread):,} unread"
        line += f" ({np.floor(expected.low):,.0f} to {np.ceil(expected.high):,.0f})"
    st.progress(1 - len(unread) / total if total else 0.0, line)
    show_problem()
    if within != Filter():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("The filters of the Collection page apply.", width="content")
            st.button("Review the whole collection", type="tertiary", on_click=queue.widen)
