"""Save the analyst's decisions, each as it is made."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from micnn.codebook import CLASSES
from micnn.errors import MicnnError
from micnn.records import ROLES
from micnn.workspace.collection import Collection
from micnn.workspace.database import now
from micnn.workspace.entries import Decision, Entry, read_decision, to_json

PROTEST, NOT_PROTEST, UNSURE = VERDICTS = ("protest", "not protest", "unsure")
_CHOICES = {"verdict": VERDICTS, **CLASSES}


class ConflictError(MicnnError):
    """Another tab has changed the same part of a decision."""


class Change(NamedTuple):
    """What one step changed, which is enough to undo it. `entry` has the decision that the step left."""

    entry: Entry
    before: dict[str, Any]
    after: dict[str, Any]


def _parts(decision: Decision) -> dict[str, Any]:
    single = {name: getattr(decision, name) for name in (*_CHOICES, "note", "accepted")}
    return single | {role: decision.event.get(role) for role in ROLES}


def _save(collection: Collection, entry: Entry, seen: Mapping[str, Any], wanted: Mapping[str, Any]) -> Change:
    with collection.transaction(write=True) as connection:
        current = _parts(read_decision(connection, entry.key))
        after = {name: value for name, value in wanted.items() if value != current[name]}
        for name in after:
            if current[name] != seen[name] and name != "accepted":
                raise ConflictError(
                    f"Another tab has changed this article's {name.replace('_', ' ')}, so your change was not saved. "
                    "Look at it again, and repeat the change if you still want it."
                )
        if after:
            parts = current | after
            parts["event"] = to_json({role: parts[role] for role in ROLES if parts[role] is not None})
            parts["accepted"] = to_json(dict(parts["accepted"]))
            model = {"model": entry.model_version, "probability": entry.analysis["probability"]}
            connection.execute(
                "INSERT INTO decisions (article, verdict, population, event_type, event, note, accepted, "
                "model_version, model_probability, decided_at) VALUES (:key, :verdict, :population, :event_type, "
                ":event, :note, :accepted, :model, :probability, :now)",
                parts | model | {"key": entry.key, "now": now()},
            )
        entry = entry._replace(decision=read_decision(connection, entry.key))
    return Change(entry, {name: current[name] for name in after}, after)


def decide(
    collection: Collection, entry: Entry, shown: Mapping[str, str | None] | None = None, **parts: str | None
) -> Change:
    """Set a verdict, population, event_type, note or role; None takes one back, and the others stay as they are.

    A verdict of protest accepts the model's coding that was `shown`. If another tab has changed one of the parts
    since `entry` was read, raise ConflictError.
    """
    for name, value in parts.items():
        if name not in (names := (*_CHOICES, "note", *ROLES)):
            raise MicnnError(f"A decision has no part called '{name}'. Its parts are {', '.join(names)}.")
        if name in _CHOICES and value not in (None, *_CHOICES[name]):
            raise MicnnError(f"The {name} '{value}' is not one of {', '.join(_CHOICES[name])}.")
    wanted: dict[str, Any] = dict(parts)
    if "verdict" in parts:
        accepted = {name: value for name, value in (shown or {}).items() if value} | dict(entry.decision.accepted)
        wanted["accepted"] = accepted if parts["verdict"] == PROTEST else {}
    return _save(collection, entry, _parts(entry.decision), wanted)


def undo(collection: Collection, change: Change) -> None:
    """Put back what a step changed, unless another tab has changed it since."""
    _save(collection, change.entry, change.after, change.before)
