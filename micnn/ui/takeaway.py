"""What an analyst takes from the Analyze page: the summary, the tuples, files, and a place in a collection."""

import json
from functools import partial

import streamlit as st

from micnn.cards import tuples_html
from micnn.records import Analysis, Article
from micnn.ui.charts import download_csv

_DOWNLOADS = {"html": "Report with highlights (HTML)", "xlsx": "Event row (Excel)", "json": "Everything (JSON)"}


def show_summary(analysis: Analysis) -> None:
    """Show the key sentences, with a button that copies them."""
    if key := [sentence["text"] for sentence in analysis["sentences"] if sentence["key"]]:
        with st.container(key="summary", gap="xsmall"):
            st.markdown("**Key sentences to copy**")
            st.code("\n\n".join(key), language=None, wrap_lines=True)


def _tuple_table(analysis: Analysis) -> list[dict[str, object]]:
    return [
        {**found, "sentence": found["sentence"] + 1, "text": analysis["sentences"][found["sentence"]]["text"]}
        for found in analysis["tuples"]
    ]


def show_tuples(analysis: Analysis) -> None:
    if analysis.get("tuples"):
        st.html(tuples_html(analysis))
        with st.container(horizontal=True, wrap=False):
            st.caption("Square brackets hold a word that the sentence leaves out. Click a sentence to go to it.")
            download_csv(partial(_tuple_table, analysis), "tuples")
    elif "tuples" in analysis:
        st.caption("None found." if analysis["is_protest"] else "None: only a protest article has key sentences.")


def _file(article: Article, analysis: Analysis, model_version: str, suffix: str) -> bytes:
    from micnn.io import Row
    from micnn.io.export import Record, export_bytes

    if suffix == "json":
        return json.dumps(analysis, ensure_ascii=False, indent=2).encode()
    return export_bytes([Record(Row(article), analysis, model_version)], suffix)


def offer_to_keep(article: Article, analysis: Analysis, model_version: str, is_complete: bool) -> None:
    """Offer the downloads, once the details are in, and a place in a collection."""
    from micnn.ui.collections import offer_to_add

    with st.container(horizontal=True, key="keep"):
        with st.popover("Download", icon=":material/download:", disabled=not is_complete):
            for suffix, label in _DOWNLOADS.items():
                contents = partial(_file, article, analysis, model_version, suffix)
                st.download_button(label, contents, f"analysis.{suffix}", on_click="ignore", width="stretch")
        offer_to_add(article)
