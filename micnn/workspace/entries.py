"""An article as it is stored: to and from rows of the database."""

import datetime
import json
import sqlite3
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import orjson

from micnn.io import Row
from micnn.records import Analysis, Article, Sentence
from micnn.workspace.database import now

if TYPE_CHECKING:
    from micnn.io.export import Decision


class Entry(NamedTuple):
    """One article, what the model said of it, and the analyst's decision (empty if there is none)."""

    key: int
    row: Row
    analysis: Analysis
    model_version: str
    decision: "Decision"

    @property
    def title(self) -> str:
        """The title, or else the start of the first line."""
        return self.row.title or self.row.article.text.lstrip()[:120].partition("\n")[0] or self.row.place

    @property
    def best_sentence(self) -> Sentence | None:
        return max(self.analysis["sentences"], key=lambda sentence: sentence["probability"], default=None)


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=str)


def store_analysis(connection: sqlite3.Connection, key: int, analysis: Analysis, model_version: str) -> None:
    """Keep an analysis in place of the article's last one, unless the article has been deleted."""
    sentences = [{name: value for name, value in item.items() if name != "text"} for item in analysis["sentences"]]
    listed = (analysis["probability"], analysis["language"], analysis["population"], analysis["event_type"])
    connection.execute(
        "INSERT OR REPLACE INTO analyses (article, model_version, analysed_at, probability, language, population, "
        "event_type, result) SELECT key, ?, ?, ?, ?, ?, ?, ? FROM articles WHERE key = ?",
        (model_version, now(), *listed, orjson.dumps({**analysis, "sentences": sentences}).decode(), key),
    )


def read_decision(connection: sqlite3.Connection, key: int) -> "Decision":
    """Return the parts of an article's latest decision that are set."""
    stored = connection.execute(
        "SELECT verdict, population, event_type, event, note, model_version, decided_at FROM decisions "
        "WHERE article = ? ORDER BY key DESC LIMIT 1",
        (key,),
    ).fetchone()
    parts: dict[str, Any] = {**stored, "event": json.loads(stored["event"])} if stored else {}
    parts = {name: value for name, value in parts.items() if value not in (None, {})}
    # All that an undone decision leaves is its time and model.
    return cast("Decision", parts if parts.keys() - {"model_version", "decided_at"} else {})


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
