"""The HTML cards around an article: the event record and the tuples."""

from micnn.highlight import ROLE_NAMES, anchor_prefix, escape, sentence_at
from micnn.records import Analysis, EventValue

_VALUES_SHOWN = 8


def _event_value(analysis: Analysis, prefix: str, value: EventValue) -> str:
    number = sentence_at(analysis, value["start"]) + 1
    normal = f"{value['value']:,}" if isinstance(value["value"], int) else value["value"]
    aside = f" <small>{escape(normal)}</small>" if normal and normal.casefold() != value["text"].casefold() else ""
    return f'<a href="#{prefix}{number}" title="Go to sentence {number}">{escape(value["text"])}{aside}</a>'


def event_card_html(analysis: Analysis) -> str:
    """Write who did what, where, when and why. Each value links to its sentence; an unknown stays empty."""
    prefix, cells = anchor_prefix(analysis), []
    for role, (name, tag) in ROLE_NAMES.items():
        values = list({value["text"]: value for value in reversed(analysis["event"].get(role, []))}.values())[::-1]
        shown = [_event_value(analysis, prefix, value) for value in values[:_VALUES_SHOWN]]
        if len(values) > _VALUES_SHOWN:
            shown.append(f"<i>and {len(values) - _VALUES_SHOWN:,} more</i>")
        cells.append(
            f'<div class="micnn-{role}"><dt>{name} <small>{tag}</small></dt><dd>{"".join(shown) or "<i>–</i>"}</dd></div>'
        )
    return f'<dl class="micnn-event" translate="no">{"".join(cells)}</dl>'
