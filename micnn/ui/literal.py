"""Show users' text as it was typed, wherever Streamlit or plotly would read it as markup."""

import html
import re
import string

import streamlit as st

from micnn.highlight import escape

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
# Emoji codes, links and arrows are recognised after Markdown's escapes are undone: an invisible joiner breaks them.
_BEFORE_LATE_MARKUP = re.compile(r"(?<=:)(?=[\w+/-]+:|//)|(?<=www)(?=\.)|(?<=\w)(?=@)|(?<=[-<>~])(?=[->=])", re.I)


def literal(text: str) -> str:
    """Escape one line for Markdown: labels, options, captions, st.error and the like."""
    return _PUNCTUATION.sub(r"\\\g<0>", _BEFORE_LATE_MARKUP.sub("\u2060", " ".join(text.split())))


def chart_label(text: str) -> str:
    """Escape a label or hover text for plotly, which reads some HTML."""
    return html.escape(text, quote=False)


def show_text(text: str) -> None:
    """Show a block of text with its line breaks and spaces."""
    st.html(f'<div class="micnn-text">{escape(text)}</div>')
