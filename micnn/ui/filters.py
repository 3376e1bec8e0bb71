"""The Collection page's filters. Each collection keeps its own while the tab is open.

Values are read from the session, apart from their widgets, so that the answer can be sent first and alone.
"""

from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any

import streamlit as st

from micnn.codebook import EVENT_TYPES, POPULATIONS
from micnn.languages import LANGUAGES
from micnn.workspace import Collection, Filter
from micnn.workspace.decisions import VERDICTS
from micnn.workspace.index import UNREAD

_WORDS_HELP = 'All must be there, in any case and with or without accents. huelga finds huelgas too; "quotes" a phrase.'
_GROUP_HELP = "Reports that share most of their wording count as one story, and your decision on one stands for all."
_ANY_PERCENT = (0, 100)


def _key(collection: Collection, name: str) -> str:
    return f"filter-{name}-{collection.key}"


def chosen_filter(collection: Collection) -> Filter:
    """Each widget is named after the field that it fills."""
    keys = {field.name: _key(collection, field.name) for field in fields(Filter)}
    chosen = {name: st.session_state[key] for name, key in keys.items() if key in st.session_state}
    chosen["probability"] = [percent / 100 for percent in chosen.get("probability", _ANY_PERCENT)]
    # A filter is hashed, so it holds no lists.
    chosen |= {name: tuple(value) for name, value in chosen.items() if isinstance(value, list)}
    return Filter(**chosen)


def show_filters(collection: Collection) -> None:
    def kept(name: str) -> dict[str, Any]:
        return {"key": _key(collection, name), "persist_state": "session"}

    def some_of(label: str, name: str, options: Iterable[str], spell: Callable[[str], str] = str) -> None:
        st.multiselect(label, options, format_func=spell, placeholder="Any", **kept(name))

    with st.container(horizontal=True):
        st.text_input("Words", placeholder="Search the text", max_chars=300, help=_WORDS_HELP, **kept("words"))
        st.slider("Probability", *_ANY_PERCENT, _ANY_PERCENT, format="%d%%", **kept("probability"))
        for label, name in (("From", "since"), ("To", "until")):
            st.date_input(label, None, "1800-01-01", "2200-01-01", format="YYYY-MM-DD", width=200, **kept(name))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        some_of("Language", "languages", LANGUAGES, LANGUAGES.__getitem__)
        some_of("Population", "populations", POPULATIONS)
        some_of("Type", "event_types", EVENT_TYPES)
        some_of("Review state", "states", (UNREAD, *VERDICTS), str.capitalize)
        st.toggle("Group copies", Filter.grouped, help=_GROUP_HELP, width=200, **kept("grouped"))
