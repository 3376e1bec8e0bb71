"""Everything on the Analyze page that depends on the pasted article, sent in the order in which it is wanted."""

from typing import TYPE_CHECKING

import streamlit as st

from micnn.highlight import escape
from micnn.paths import ASSETS
from micnn.records import Analysis, Article
from micnn.ui.article import show_article, show_event_card, show_verdict
from micnn.ui.errors import errors_shown
from micnn.ui.literal import literal
from micnn.ui.painting import let_paint
from micnn.ui.paste import ask_for_settings, chosen_settings, pasted_article
from micnn.ui.reading import Reading, reading_of
from micnn.ui.resources import current_analyzer
from micnn.ui.sentence_charts import show_sentence_charts
from micnn.ui.takeaway import offer_to_keep, show_summary, show_tuples

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

_PATIENCE_SECONDS = 0.3
_EVERY_SENTENCE = "every_sentence"


def _show_reading(reading: Reading, analysis: Analysis, card: DeltaGenerator, text: DeltaGenerator) -> None:
    with card:
        if reading.problem:
            st.warning(f"The event card and the tuples are not available. {literal(reading.problem)}")
        elif any(analysis.get("event", {}).values()):
            show_event_card(analysis)
        elif reading.is_waiting and analysis["is_protest"]:
            st.html(f'<div class="micnn-waiting" role="status">{escape(reading.progress)}</div>')
        else:
            st.empty()
    with text:
        show_article(reading.article.text, analysis)


@st.fragment(run_every=0.4)
def _watch_progress(reading: Reading, shown: str, every_sentence: bool) -> None:
    """Look in now and then instead of waiting, so that the sliders work meanwhile."""
    if reading.catch_up(every_sentence, 0) or reading.progress != shown:
        st.rerun()
    st.caption(literal(shown))


def _show_scores_and_tuples(reading: Reading, analysis: Analysis, progress: str | None) -> None:
    st.subheader("Sentence scores", anchor=False)
    show_sentence_charts(analysis["sentences"])
    st.subheader("Tuples: who did what", anchor=False)
    every_sentence = st.toggle("Show them for every sentence", key=_EVERY_SENTENCE, persist_state="session")
    if progress:
        _watch_progress(reading, progress, every_sentence)
    elif reading.problem:
        st.button("Try again to get the spaCy pipeline", on_click=reading.retry)
    else:
        show_tuples(analysis)


def _show_analysis(article: Article, beside: DeltaGenerator, below: DeltaGenerator) -> None:
    shared = current_analyzer()
    reading = reading_of(article, shared.model)
    threshold, highlight = chosen_settings(shared)
    analysis = reading.analysis(threshold, highlight)
    show_verdict(analysis, shared.model, threshold)
    places = st.empty(), st.empty()
    _show_reading(reading, analysis, *places)
    let_paint()

    is_complete = reading.catch_up(st.session_state.get(_EVERY_SENTENCE, False), _PATIENCE_SECONDS)
    progress, analysis = None if is_complete else reading.progress, reading.analysis(threshold, highlight)
    _show_reading(reading, analysis, *places)
    with beside:
        ask_for_settings(shared)
        offer_to_keep(article, analysis, shared.model.version, is_complete)
        show_summary(analysis)
    with below:
        _show_scores_and_tuples(reading, analysis, progress)


def show_result(left: DeltaGenerator, right: DeltaGenerator) -> None:
    """Fill the two columns and the page below them."""
    below = st.container()
    with right, errors_shown():
        if article := pasted_article():
            _show_analysis(article, left, below)
        else:
            st.html(ASSETS / "styles" / "welcome.html")
