"""Paste an article and see whether it reports a protest, and which sentences say so."""

import streamlit as st

from micnn.ui.paste import ask_for_article
from micnn.ui.result import show_result

st.title("Analyze an article")
st.caption("Does it report a protest, and which sentences say so? The text never leaves this computer.")


@st.fragment
def analyze() -> None:
    left, right = st.columns([1, 2], gap="medium")
    with left:
        ask_for_article()
    show_result(left, right)


analyze()
