"""The middle of the Review page: the article beside its form, or word that none is left."""

import streamlit as st

from micnn.io.export.event_row import model_values
from micnn.ui.article import show_article
from micnn.ui.entry import counted, show_heading, show_other_reports
from micnn.ui.literal import literal
from micnn.ui.painting import let_paint
from micnn.ui.resources import current_analyzer
from micnn.ui.review import Sheet
from micnn.workspace.analysing import to_review
from micnn.workspace.index import UNREAD, Index
from micnn.workspace.queue import Queue


def show_panes(index: Index, key: int, grouped: bool, keywords: list[str]) -> Sheet:
    analyzer = current_analyzer()
    notices: list[str] = []
    left, right = st.columns([4, 3], gap="medium")
    with st.spinner("Finding the event record…"):
        entry, analysis = to_review(index.collection, key, analyzer, notices.append)
    with left, st.container(key=f"pane-article-{entry.key}", gap="xsmall"):
        show_heading(entry, index, grouped)
        if not entry.analysis["is_protest"]:
            st.caption("The model doubts that this reports a protest. The marks show how it would be coded if it does.")
        show_article(entry.row.article.text, analysis, keywords)
        show_other_reports(entry, index)
    let_paint()
    sheet = Sheet(index.collection, entry, model_values(analysis))
    with right, st.container(key=f"pane-form-{entry.key}", gap="xsmall"):
        sheet.show_form()
        for notice in notices:
            st.info(literal(notice))
    return sheet


def show_end(queue: Queue, passed_over: int, state: str) -> None:
    if passed_over:
        st.info(f"You have reached the end, and passed over {counted(passed_over, 'article')}.")
        st.button("Start again", on_click=queue.restart)
    else:
        st.success("No article is left to read." if state == UNREAD else f"No article is marked '{state}'.")
    st.page_link("pages/collection.py", label="Export from the Collection page", icon=":material/download:")
