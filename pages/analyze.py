"""Paste an article and see whether it reports a protest, and which sentences say so."""

import streamlit as st

from micnn.paths import ASSETS
from micnn.ui.article import show_article, show_verdict
from micnn.ui.literal import literal
from micnn.ui.paste import ask_for_article, ask_for_settings
from micnn.ui.reading import reading_of, show_event_or_wait
from micnn.ui.resources import current_analyzer
from micnn.ui.sentence_charts import show_sentence_charts
from micnn.ui.takeaway import offer_to_keep, show_summary, show_tuples

st.title("Analyze an article")
st.caption("Does it report a protest, and which sentences say so? The text never leaves this computer.")
controls, result = st.columns([1, 2], gap="medium")
with controls:
    article = ask_for_article()
if article is None:
    result.html(ASSETS / "styles" / "welcome.html")
    st.stop()

with result.container():
    shared = current_analyzer()
with controls:
    threshold, highlight = ask_for_settings(shared)
reading = reading_of(article, shared.model)
analysis = reading.analysis(threshold, highlight)
if "error" in analysis:
    result.error(literal(analysis["error"]))
    st.stop()

with result:
    show_verdict(analysis, shared.model, threshold)
    with st.container():
        status = show_event_or_wait(reading, analysis)
    show_article(article.text, analysis)
with controls:
    offer_to_keep(article, analysis, shared.model.version, not reading.is_waiting)
    show_summary(analysis)

st.subheader("Sentence scores", anchor=False)
show_sentence_charts(analysis["sentences"])

st.subheader("Tuples: who did what", anchor=False)
every_sentence = st.toggle("Show them for every sentence", key="every_sentence", persist_state="session")
show_tuples(analysis)
if reading.catch_up(every_sentence, status):
    st.rerun()
