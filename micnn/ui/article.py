"""Show an analysed article: its verdict, its event card and its highlighted text."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import streamlit as st

from micnn.cards import event_card_html, verdict_html
from micnn.highlight import article_html, legend_html
from micnn.records import Analysis

if TYPE_CHECKING:
    from micnn.model.model import Model


def show_verdict(analysis: Analysis, model: Model | None = None, threshold: float = 0.5) -> None:
    """Show the verdict, population and type. With the model, say which classes rest on few articles."""
    support = {name: coder.support for name, coder in model.coders.items()} if model else {}
    st.html(verdict_html(analysis, threshold, support))


def show_article(text: str, analysis: Analysis, keywords: Iterable[str] = ()) -> None:
    """Show the text with key sentences, roles, subevents and the analyst's keywords marked, under their legend."""
    keywords = tuple(keywords)
    st.html(legend_html(analysis, bool(keywords)) + article_html(text, analysis, keywords))


def show_event_card(analysis: Analysis) -> None:
    """Show who did what, where, when and why, if the analysis has an event record."""
    if "event" in analysis:
        st.html(event_card_html(analysis))
