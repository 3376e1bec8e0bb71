"""An article as it is stored: to and from rows of the database."""

import datetime
import json
import sqlite3
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import orjson

from micnn.codebook import CLASSES
from micnn.io import Row
from micnn.records import Analysis, Article, Sentence
from micnn.workspace.database import now


class Decision(NamedTuple):
    """What the analyst said of an article. None, or a role missing from `event`, means that they said nothing.

    `accepted` is the model's coding as it was shown when they confirmed a protest. It stands where they corrected
    nothing, so that a later model does not change a confirmed event.
    """

    verdict: str | None = None
    population: str | None = None
    event_type: str | None = None
    event: Mapping[str, str] = MappingProxyType({})
    note: str | None = None
    accepted: Mapping[str, str] = MappingProxyType({})
    model_version: str | None = None
    decided_at: str | None = None

    @property
    def coding(self) -> dict[str, str]:
        """The classes and roles that the analyst corrected or accepted."""
        classes = {name: value for name in CLASSES if (value := getattr(self, name))}
        return {**self.accepted, **classes, **self.event}


class Entry(NamedTuple):
    """One article, what the model said of it, and the analyst's decision."""

    key: int
    row: Row
    analysis: Analysis
    model_version: str
    decision: Decision

    @property
    def title(self) -> str:
        """The title, or else the start of the first line."""
        return self.row.title or self.row.article.text.lstrip()[:120].partition("\n")[0] or self.row.place

    @property
    def best_sentence(self) -> Sentence | None:
        return max(self.analysis["sentences"], key=lambda sentence: sentence["probability"], default=None)


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=str)


def result_json(analysis: Analysis) -> str:
    """Write an analysis without what the article's own row holds."""
    sentences = [{name: value for name, value in item.items() if name != "text"} for item in analysis["sentences"]]
    return orjson.dumps({**analysis, "id": None, "sentences": sentences}).decode()


def store_analysis(connection: sqlite3.Connection, key: int, analysis: Analysis, model_version: str) -> None:
    """Keep an analysis in place of the article's last one, unless the article has been deleted."""
    listed = (analysis["probability"], analysis["language"], analysis["population"], analysis["event_type"])
    connection.execute(
        "INSERT OR REPLACE INTO analyses (article, model_version, analysed_at, probability, language, population, "
        "event_type, result) SELECT key, ?, ?, ?, ?, ?, ?, ? FROM articles WHERE key = ?",
        (model_version, now(), *listed, result_json(analysis), key),
    )


def to_decision(stored: sqlite3.Row) -> Decision:
    parts = {name: stored[name] for name in Decision._fields}
    decision = Decision(**parts | {name: json.loads(stored[name]) for name in ("event", "accepted")})
    # All that an undone decision leaves is its time and model.
    return decision if decision.verdict or decision.note or decision.coding else Decision()


def read_decision(connection: sqlite3.Connection, key: int) -> Decision:
    latest = connection.execute("SELECT * FROM decisions WHERE article = ? ORDER BY key DESC LIMIT 1", (key,))
    return next(map(to_decision, latest), Decision())


def read_entry(connection: sqlite3.Connection, key: int) -> Entry | None:
    stored = connection.execute(
        "SELECT articles.*, model_version, result FROM articles JOIN analyses ON article = key WHERE key = ?", (key,)
    ).fetchone()
    if stored is None:
        return None
    text, date = stored["text"], stored["date"] and datetime.date.fromisoformat(stored["date"])
    row = Row(
        Article(text, stored["id"], date, stored["language"]),
        carried=json.loads(stored["carried"]),
        has_id=bool(stored["has_id"]),
        **{name: stored[name] for name in ("place", "file", "title", "url", "error", "warning", "text_start")},
    )
    analysis = orjson.loads(stored["result"]) | {"id": stored["id"]}
    for sentence in analysis["sentences"]:
        sentence["text"] = text[sentence["start"] : sentence["end"]]
    return Entry(key, row, analysis, stored["model_version"], read_decision(connection, key))
