"""Everything on the Analyze page that depends on the pasted article, sent in the order in which it is wanted."""

import time
from typing import TYPE_CHECKING

import streamlit as st

from micnn.errors import MicnnError
from micnn.highlight import escape
from micnn.paths import ASSETS
from micnn.records import Analysis, Article
from micnn.ui.article import show_article, show_event_card, show_verdict
from micnn.ui.literal import literal
from micnn.ui.paste import RESULT, ask_for_settings, chosen_settings, pasted_article
from micnn.ui.reading import Reading, reading_of
from micnn.ui.resources import current_analyzer
from micnn.ui.sentence_charts import show_sentence_charts
from micnn.ui.takeaway import offer_to_keep, show_summary, show_tuples

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

# A pause in which the highlights are sent and painted, before spaCy keeps the server busy and plotly the browser.
_PAINT_SECONDS = 0.1
_PATIENCE_SECONDS = 0.3


def _show_reading(reading: Reading, analysis: Analysis, card: "DeltaGenerator", text: "DeltaGenerator") -> None:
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


def _show_analysis(article: Article, left: "DeltaGenerator", right: "DeltaGenerator") -> None:
    with right:
        shared = current_analyzer()
    reading = reading_of(article, shared.model)
    threshold, highlight = chosen_settings(shared)
    analysis = reading.analysis(threshold, highlight)
    with right:
        show_verdict(analysis, shared.model, threshold)
        places = st.empty(), st.empty()
    _show_reading(reading, analysis, *places)
    time.sleep(_PAINT_SECONDS)

    every_sentence = st.session_state.get("every_sentence", False)
    is_complete = reading.catch_up(every_sentence, _PATIENCE_SECONDS)
    progress, analysis = reading.progress, reading.analysis(threshold, highlight)
    _show_reading(reading, analysis, *places)
    with left:
        ask_for_settings(shared)
        offer_to_keep(article, analysis, shared.model.version, is_complete)
        show_summary(analysis)

    st.subheader("Sentence scores", anchor=False)
    show_sentence_charts(analysis["sentences"])
    st.subheader("Tuples: who did what", anchor=False)
    st.toggle("Show them for every sentence", key="every_sentence", persist_state="session")
    if not is_complete:
        _watch_progress(reading, progress, every_sentence)
    elif reading.problem:
        st.button("Try again to get the spaCy pipeline", on_click=reading.retry)
    else:
        show_tuples(analysis)


@st.fragment(key=RESULT)
def show_result(left: "DeltaGenerator", right: "DeltaGenerator") -> None:
    """Fill the two columns and the page below them."""
    # A fragment may later write only where it has written in the page's first run.
    left, right = left.container(), right.container()
    article = pasted_article()
    if article is None:
        right.html(ASSETS / "styles" / "welcome.html")
        return
    try:
        _show_analysis(article, left, right)
    except MicnnError as error:
        right.error(literal(str(error)))
