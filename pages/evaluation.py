"""How far the model can be trusted: cross-validation of the paper's methods, and scores on held-out sets."""

import streamlit as st

from micnn.ui.cross_validation import show_methods
from micnn.ui.report import show_corpus, shown_report
from micnn.ui.report_sections import show_coding, show_held_out, show_key_sentences

st.title("Evaluation")
st.caption("How far can the model be trusted, and how does it compare with simpler methods?")
shown = shown_report()
sections = {
    "Cross-validation": show_methods,
    "Key sentences": show_key_sentences,
    "Population and type": show_coding,
    "Shipped model" if shown.is_shipped else "Held-out sets": show_held_out,
}
for tab, show in zip(st.tabs(list(sections), key="section", on_change="rerun"), sections.values(), strict=True):
    if tab.open:
        with tab:
            if show is not show_held_out:
                show_corpus(shown)
            show(shown)
