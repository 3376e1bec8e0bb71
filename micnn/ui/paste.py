"""The Analyze page's input: the article, and how strictly to read it.

Settings are read from the session, apart from their sliders, so that the result can be sent before them.
"""

from typing import TYPE_CHECKING, Any

import streamlit as st

from micnn.languages import LANGUAGES
from micnn.records import Article
from micnn.samples import load_samples

if TYPE_CHECKING:
    from micnn.analyzer import Analyzer

_DETECT = "Detect"
_SAMPLES = {f"{LANGUAGES[sample.language]}: {sample.title}": sample for sample in load_samples()}
_SLIDERS = {
    "threshold": ("Call it a protest from", "Lower it to miss fewer protests, at the price of more false alarms."),
    "highlight": ("Highlight sentences from", "Lower it to highlight more. A protest's best sentence always is."),
}


def _kept(key: str) -> dict[str, Any]:
    return {"key": key, "persist_state": "session"}


def _fill_in_sample() -> None:
    sample = _SAMPLES[st.session_state.sample]
    st.session_state.update(pasted=sample.text, pasted_language=_DETECT, pasted_date=sample.date, shown_sample=sample)


def _on_edit() -> None:
    # A sample's date must not resolve "yesterday" in the user's own article.
    if (sample := st.session_state.pop("shown_sample", None)) and st.session_state.pasted_date == sample.date:
        st.session_state.pasted_date = None


def ask_for_article() -> None:
    st.text_area(
        "Article",
        height=250,
        placeholder="Paste a news article in Spanish, English or Portuguese.",
        label_visibility="collapsed",
        on_change=_on_edit,
        **_kept("pasted"),
    )
    with st.container(horizontal=True):
        st.button("Analyze", "asked", type="primary", width="stretch")
        st.menu_button("Try a sample", _SAMPLES, key="sample", on_click=_fill_in_sample, width="stretch")
    with st.container(horizontal=True):
        st.selectbox("Language", [_DETECT, *LANGUAGES.values()], width=125, **_kept("pasted_language"))
        st.date_input(
            "Date (optional)",
            None,
            min_value="1800-01-01",
            max_value="2100-12-31",
            format="YYYY-MM-DD",
            help="The day of publication, from which “ayer” or “on Tuesday” becomes a date.",
            **_kept("pasted_date"),
        )
    if "shown_sample" in st.session_state:
        st.caption("This sample is invented: it did not happen.")


def pasted_article() -> Article | None:
    """Return None while there is nothing to analyse and nobody has asked."""
    state = st.session_state
    language = None if state.pasted_language == _DETECT else state.pasted_language
    return Article(state.pasted, None, state.pasted_date, language) if state.pasted or state.asked else None


def ask_for_settings(shared: Analyzer) -> None:
    for name, (label, advice) in _SLIDERS.items():
        kept = _kept(f"{name}-{shared.model.version}")
        st.slider(label, 0.0, 1.0, getattr(shared, name), 0.01, "percent", help=advice, **kept)


def chosen_settings(shared: Analyzer) -> list[float]:
    """Return the threshold and the probability from which a sentence is key."""
    return [st.session_state.get(f"{name}-{shared.model.version}", getattr(shared, name)) for name in _SLIDERS]
