"""The Analyze page's input: the article, and how strictly to read it."""

from typing import TYPE_CHECKING

import streamlit as st

from micnn.languages import LANGUAGES
from micnn.records import Article
from micnn.samples import load_samples

if TYPE_CHECKING:
    from micnn.analyzer import Analyzer

_DETECT = "Detect"
_SAMPLES = {f"{LANGUAGES[sample.language]}: {sample.title}": sample for sample in load_samples()}


def _fill_in_sample() -> None:
    sample = _SAMPLES[st.session_state.sample]
    st.session_state.update(pasted=sample.text, pasted_language=_DETECT, pasted_date=sample.date)
    st.session_state.sample_date = sample.date


def _drop_sample_date() -> None:
    """Keep a sample's date from resolving "yesterday" in the user's own article."""
    if st.session_state.pop("sample_date", None) == st.session_state.pasted_date:
        st.session_state.pasted_date = None


def ask_for_article() -> Article | None:
    """Draw the paste box. Return None while there is nothing to analyse and nobody has asked."""
    text = st.text_area(
        "Article",
        key="pasted",
        height=250,
        placeholder="Paste a news article in Spanish, English or Portuguese.",
        label_visibility="collapsed",
        on_change=_drop_sample_date,
        persist_state="session",
    )
    with st.container(horizontal=True):
        asked = st.button("Analyze", type="primary", width="stretch")
        st.menu_button("Try a sample", _SAMPLES, key="sample", on_click=_fill_in_sample, width="stretch")
    with st.container(horizontal=True):
        language = st.selectbox(
            "Language", [_DETECT, *LANGUAGES.values()], key="pasted_language", persist_state="session"
        )
        date = st.date_input(
            "Date (optional)",
            None,
            min_value="1800-01-01",
            max_value="2100-12-31",
            key="pasted_date",
            format="YYYY-MM-DD",
            help="The day of publication, from which “ayer” or “on Tuesday” becomes a date.",
            persist_state="session",
        )
    if text in {sample.text for sample in _SAMPLES.values()}:
        st.caption("This sample is invented: it did not happen.")
    return Article(text, None, date, None if language == _DETECT else language) if text or asked else None


def ask_for_settings(shared: "Analyzer") -> tuple[float, float]:
    """Draw the sliders, and return the threshold and the probability from which a sentence is key."""

    def slider(label: str, default: float, advice: str) -> float:
        key = f"{label} {shared.model.version}"
        return st.slider(label, 0.0, 1.0, default, 0.01, "percent", key, advice, persist_state="session")

    return (
        slider("Call it a protest from", shared.threshold, "Lower it to miss fewer protests, with more false alarms."),
        slider("Highlight sentences from", shared.highlight, "Lower it to highlight more. The best one always is."),
    )
