"""One row of the event table: what stands about an article, then the model's and the analyst's own values."""

import datetime
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from micnn.io.columns import named_columns
from micnn.io.dates import readings
from micnn.io.export.record import Decision, Record
from micnn.io.rows import Row
from micnn.records import ROLES, Analysis, EventValue

_CODED = ("population", "event_type", *ROLES)
_VERDICTS = {"protest": True, "not protest": False}

COLUMNS: dict[str, type] = {
    "id": str,
    "is_protest": bool,
    "probability": float,
    "event_date": datetime.date,
    "actor1": str,
    "location": str,
    "source": str,
    "notes": str,
    **dict.fromkeys(("population", "event_type", "actions", "demands", "targets"), str),
    "crowd_size": str,
    "crowd_number": int,
    "outcomes": str,
    "subevents": str,
    "planned_probability": float,
    "event_date_from": str,
    "article_date": datetime.date,
    **dict.fromkeys(("title", "url", "language", "read_from", "error", "model_version"), str),
}
REVIEW_COLUMNS: dict[str, type] = {
    "story": str,
    "model_is_protest": bool,
    "analyst_verdict": str,
    **{f"{who}_{name}": str for name in _CODED for who in ("model", "analyst")},
    **dict.fromkeys(("analyst_note", "analyst_decided_at", "analyst_model_version"), str),
}
# Tells a value that the analyst removed from one that they left as it was.
CLEARED = "(none)"


def _joined(values: str | Iterable[object]) -> str | None:
    return (values if isinstance(values, str) else "; ".join(dict.fromkeys(map(str, values)))).strip() or None


def _spelled(role: str, found: EventValue) -> str:
    """Give the normalised value, if any. A size stays as written, and a demand's value is only its stance."""
    text, value = " ".join(found["text"].split()), found["value"]
    if value is None or role == "size":
        return text
    return f"{value}: {text}" if role == "demands" else str(value)


def model_values(analysis: Analysis) -> dict[str, str | None]:
    """Give the model's population, type and roles as the table spells them."""
    event = analysis.get("event", {})
    roles = {role: _joined(_spelled(role, found) for found in event.get(role, [])) for role in ROLES}
    return roles | {"population": analysis["population"], "event_type": analysis["event_type"]}


def analyst_values(decision: Decision) -> dict[str, str | None]:
    """Give the values that the analyst set, with None for those that they cleared."""
    classes = {"population": decision.get("population"), "event_type": decision.get("event_type")}
    roles = {role: _joined(values) for role, values in (decision.get("event") or {}).items()}
    return {name: value for name, value in classes.items() if value} | roles


def _event_date(record: Record, corrected: Mapping[str, str | None]) -> tuple[object, str | None]:
    if "date" in corrected:
        dates = set(readings((corrected["date"] or "").partition(";")[0].strip())) - {None}
        return (dates.pop(), "analyst") if len(dates) == 1 else (None, None)
    for found in record.analysis.get("event", {}).get("date", []):
        if found["value"]:
            return found["value"], "text"
    date = record.row.article.date
    return date, "article date" if date else None


def _crowd_number(analysis: Analysis, corrected: Mapping[str, str | None]) -> int | None:
    if "size" in corrected:
        written = corrected["size"] or ""
        return int(written) if written.isdecimal() and len(written) < 10 else None
    sizes = (found["value"] for found in analysis.get("event", {}).get("size", []))
    return next((size for size in sizes if isinstance(size, int)), None)


def _notes(analysis: Analysis, is_confirmed: bool) -> str | None:
    """Give the key sentences, or the best one of a protest that only the analyst saw."""
    sentences = [sentence for sentence in analysis["sentences"] if sentence["key"]]
    if is_confirmed and not sentences:
        sentences = sorted(analysis["sentences"], key=lambda sentence: -sentence["probability"])[:1]
    texts = (" ".join(sentence["text"].split()) for sentence in sentences)
    # A headline has no full stop, and would run into the next sentence.
    return " ".join(f"{text}." if text[-1].isalnum() else text for text in texts) or None


@lru_cache(maxsize=64)
def _source_columns(names: tuple[str, ...]) -> list[str]:
    return named_columns(names, "source")


def source_of(row: Row) -> str | None:
    """Name the outlet, by the file's own column or else by the address."""
    for name in _source_columns(tuple(row.carried)):
        if row.carried[name]:
            return str(row.carried[name])
    try:
        return (urlsplit(row.url or "").hostname or "").removeprefix("www.") or None
    except ValueError:
        return None


def event_row(record: Record) -> dict[str, Any]:
    """Fill COLUMNS and REVIEW_COLUMNS. The analyst's values stand over the model's."""
    row, analysis, decision = record.row, record.analysis, record.decision or {}
    predicted, corrected = model_values(analysis), analyst_values(decision)
    values, verdict = predicted | corrected, decision.get("verdict")
    event_date, event_date_from = _event_date(record, corrected)
    return {
        "id": row.article.id,
        "is_protest": _VERDICTS.get(verdict) if verdict else analysis["is_protest"],
        "probability": analysis["probability"],
        "event_date": event_date,
        "actor1": values["participants"],
        "location": values["places"],
        "source": source_of(row),
        "notes": _notes(analysis, is_confirmed=verdict == "protest"),
        **{name: values[name] for name in ("population", "event_type", "actions", "demands", "targets", "outcomes")},
        "crowd_size": values["size"],
        "crowd_number": _crowd_number(analysis, corrected),
        "subevents": _joined(found["phrase"] for found in analysis.get("subevents", [])),
        "planned_probability": analysis["planned_probability"],
        "event_date_from": event_date_from,
        "article_date": row.article.date,
        "title": row.title,
        "url": row.url,
        "language": analysis["language"],
        "read_from": row.place or None,
        "error": analysis.get("error"),
        "model_version": record.model_version,
        "story": None if record.story is None else str(record.story),
        "model_is_protest": analysis["is_protest"],
        "analyst_verdict": verdict,
        **{f"model_{name}": predicted[name] for name in _CODED},
        **{f"analyst_{name}": corrected[name] or CLEARED if name in corrected else None for name in _CODED},
        "analyst_note": decision.get("note") or None,
        "analyst_decided_at": decision.get("decided_at"),
        "analyst_model_version": decision.get("model_version"),
    }
