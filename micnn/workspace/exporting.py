"""A collection's rows as the records that micnn.io.export writes."""

from collections.abc import Iterable, Iterator

from micnn.codebook import CLASSES
from micnn.io.export import Decision, Record
from micnn.io.export.event_row import model_values
from micnn.records import ROLES
from micnn.workspace.decisions import PROTEST
from micnn.workspace.entries import Entry
from micnn.workspace.index import Filter, Index

CONFIRMED = Filter(states=(PROTEST,), grouped=False)


def _decision(entry: Entry) -> Decision:
    """An accepted value counts as the analyst's once the model no longer says the same."""
    decision, predicted = entry.decision, model_values(entry.analysis)
    accepted = {name: value for name, value in decision.accepted.items() if value != predicted[name]}
    values = accepted | decision._replace(accepted={}).coding
    said = {name: getattr(decision, name) for name in ("verdict", "note", "decided_at", "model_version")}
    event = {role: values[role] for role in ROLES if role in values}
    return Decision(**said, **{name: values.get(name) for name in CLASSES}, event=event)  # type: ignore[typeddict-item]


def records(index: Index, entries: Iterable[Entry], grouped: bool = True) -> Iterator[Record]:
    """Give each row its story. If `grouped`, an unread report takes the decision on its story, and says from where."""
    deciders = index.keys[index.deciders(grouped)]
    for entry in entries:
        story = None
        extra: dict[str, object] = {}
        if entry.key in index.positions:
            position = index.positions.get_loc(entry.key)
            story, extra = int(index.story[position]), {"story_reports": int(index.reports[position])}
            if deciders[position] != entry.key:
                read = index.collection.entry(deciders[position])
                own = entry.decision
                shared = {name: getattr(own, name) or getattr(read.decision, name) for name in (*CLASSES, "note")}
                entry = entry._replace(
                    decision=read.decision._replace(**shared, event={**read.decision.event, **own.event})
                )
                extra["decision_taken_from"] = read.row.article.id
        row = entry.row._replace(carried={**entry.row.carried, **extra})
        yield Record(row, entry.analysis, entry.model_version, _decision(entry), story)
