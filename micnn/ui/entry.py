"""What the Collection and Review pages both say about one stored article."""

import streamlit as st

from micnn.highlight import percent
from micnn.io.export.event_row import source_of
from micnn.languages import LANGUAGES
from micnn.ui.literal import literal
from micnn.workspace import Entry
from micnn.workspace.decisions import NOT_PROTEST, PROTEST, UNSURE
from micnn.workspace.index import Index

_COLOURS = {PROTEST: "orange", NOT_PROTEST: "blue", UNSURE: "violet"}
_REPORTS_LISTED = 20


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def _origin(entry: Entry) -> str:
    parts = (entry.row.article.date, source_of(entry.row), entry.row.article.id)
    return " · ".join(literal(str(part)[:80]) for part in parts if part)


def show_heading(entry: Entry, index: Index, grouped: bool) -> None:
    """Show the model's probability, the analyst's verdict, and where the article comes from."""
    badges = [f":gray-badge[Model: {literal(percent(entry.analysis['probability'] or 0.0))} protest]"]
    decider = index.keys[index.deciders(grouped)[index.positions.get_loc(entry.key)]]
    decision = entry.decision if decider == entry.key else index.collection.entry(decider).decision
    if decision.verdict:
        where = "" if decider == entry.key else " (on another report of this story)"
        badges.append(f":{_COLOURS[decision.verdict]}-badge[You: {decision.verdict}{where}]")
    language = LANGUAGES[entry.analysis["language"] or ""]
    about = " · ".join(filter(None, [language, _origin(entry)]))
    st.markdown(f"{' '.join(badges)} :small[:gray[{about}]]")
    if entry.row.warning:
        st.caption(literal(entry.row.warning))


def show_other_reports(entry: Entry, index: Index) -> None:
    """List the article's near-duplicates, folded."""
    if others := index.other_reports(entry.key):
        with st.expander(f"{counted(len(others), 'other report')} of this story"):
            shown = index.collection.entries(others[:_REPORTS_LISTED])
            lines = [f"- {literal(other.title)} :small[:gray[{_origin(other)}]]" for other in shown]
            if len(others) > _REPORTS_LISTED:
                lines.append(f"- and {len(others) - _REPORTS_LISTED:,} more")
            st.markdown("\n".join(lines))
