"""The Collection page's filters. Each collection keeps its own while the tab is open."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from micnn.codebook import EVENT_TYPES, POPULATIONS
from micnn.languages import LANGUAGES
from micnn.workspace import Collection, Filter
from micnn.workspace.decisions import VERDICTS
from micnn.workspace.index import UNREAD

_WORDS_HELP = 'All must be there, in any case and with or without accents. huelga finds huelgas too; "quotes" a phrase.'
_GROUP_HELP = "Reports that share most of their wording count as one story, and your decision on one stands for all."


def choose_filter(collection: Collection) -> Filter:
    def kept(name: str) -> dict[str, Any]:
        return {"key": f"filter-{name}-{collection.key}", "persist_state": "session"}

    def some_of(column: Any, label: str, options: Iterable[str], name: Callable[[str], str] = str) -> tuple[str, ...]:
        return tuple(column.multiselect(label, options, format_func=name, placeholder="Any", **kept(label.split()[0])))

    first = st.columns([3, 3, 2, 2], gap="small")
    words = first[0].text_input(
        "Words", placeholder="Search the text", max_chars=300, help=_WORDS_HELP, **kept("words")
    )
    low, high = first[1].slider("Probability", 0, 100, (0, 100), format="%d%%", **kept("probability"))
    dates = {"value": None, "min_value": "1800-01-01", "max_value": "2200-01-01", "format": "YYYY-MM-DD"}
    since = first[2].date_input("From", **dates, **kept("since"))  # type: ignore[call-overload]
    until = first[3].date_input("To", **dates, **kept("until"))  # type: ignore[call-overload]
    second = st.columns([2, 2, 2, 2, 2], gap="small", vertical_alignment="bottom")
    return Filter(
        (low / 100, high / 100),
        some_of(second[0], "Language", LANGUAGES, LANGUAGES.__getitem__),
        some_of(second[1], "Population", POPULATIONS),
        some_of(second[2], "Type", EVENT_TYPES),
        since,
        until,
        some_of(second[3], "Review state", (UNREAD, *VERDICTS), str.capitalize),
        words,
        second[4].toggle("Group copies", True, help=_GROUP_HELP, **kept("grouped")),
    )
