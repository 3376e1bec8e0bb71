"""Save the analyst's decisions, each as it is made."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from micnn.codebook import CLASSES
from micnn.errors import MicnnError
from micnn.records import ROLES
from micnn.workspace.collection import Collection
from micnn.workspace.database import now
from micnn.workspace.entries import Entry, read_decision, to_json

PROTEST, NOT_PROTEST, UNSURE = VERDICTS = ("protest", "not protest", "unsure")
_CHOICES = {"verdict": VERDICTS, **CLASSES}
_SINGLE = (*_CHOICES, "note")


class ConflictError(MicnnError):
    """Another tab has changed the same part of a decision."""


class Change(NamedTuple):
    """What one step changed, which is enough to undo it. `entry` is the article as the analyst saw it."""

    entry: Entry
    before: dict[str, Any]
    after: dict[str, Any]


def parts_of(decision: Mapping[str, Any]) -> dict[str, Any]:
    """Flatten a decision: the verdict, the classes, the note and each role. None means that nothing was said."""
    event = decision.get("event", {})
    return {name: decision.get(name) for name in _SINGLE} | {role: event.get(role) for role in ROLES}


def _save(collection: Collection, entry: Entry, seen: dict[str, Any], wanted: dict[str, Any]) -> Change:
    with collection.transaction(write=True) as connection:
        current = parts_of(read_decision(connection, entry.key))
        after = {name: value for name, value in wanted.items() if value != current[name]}
        for name in after:
            if current[name] != seen[name]:
                raise ConflictError(
                    f"Another tab has changed this article's {name.replace('_', ' ')}, so your change was not saved. "
                    "Look at it again, and repeat the change if you still want it."
                )
        if after:
            parts = current | after
            event = to_json({role: parts[role] for role in ROLES if parts[role] is not None})
            model = {"model": entry.model_version, "probability": entry.analysis["probability"]}
            connection.execute(
                "INSERT INTO decisions (article, verdict, population, event_type, event, note, model_version, "
                "model_probability, decided_at) "
                "VALUES (:key, :verdict, :population, :event_type, :event, :note, :model, :probability, :now)",
                parts | model | {"key": entry.key, "event": event, "now": now()},
            )
    return Change(entry, {name: current[name] for name in after}, after)


def decide(collection: Collection, entry: Entry, **parts: Any) -> Change:
    """Set a verdict, population, event_type, note, or a role's list of texts; None takes one back.

    Other parts stay as they are. If another tab has changed one of these since `entry` was read, raise ConflictError.
    """
    seen = parts_of(entry.decision)
    for name, value in parts.items():
        if name not in seen:
            raise MicnnError(f"A decision has no part called '{name}'. Its parts are {', '.join(seen)}.")
        if name in _CHOICES and value not in (None, *_CHOICES[name]):
            raise MicnnError(f"The {name} '{value}' is not one of {', '.join(_CHOICES[name])}.")
    return _save(collection, entry, seen, parts)


def undo(collection: Collection, change: Change) -> None:
    """Put back what a step changed, unless another tab has changed it since."""
    _save(collection, change.entry, change.after, change.before)
