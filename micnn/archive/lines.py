"""Rows in, JSON lines out: the work that is the same in this process, in a worker and on a cluster."""

import datetime
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import orjson

from micnn.io import Row
from micnn.io.export.record import Record
from micnn.records import Analysis, Article, failed_analysis

if TYPE_CHECKING:
    from micnn.analyzer import Analyzer

Notify = Callable[[str], object]


class Settings(NamedTuple):
    """How to analyse. `options` are Analyzer's. With `whole_rows`, a line holds all that an export needs."""

    model: Path
    options: dict[str, Any]
    detect_only: bool = False
    whole_rows: bool = False

    def analyzer(self, notify: Notify) -> Analyzer:
        from micnn.analyzer import Analyzer

        return Analyzer(self.model, notify=notify, **self.options)


class Line(NamedTuple):
    """One article's JSON, and what is needed to report on it without parsing that."""

    json: bytes
    is_protest: bool
    error: str | None
    warning: str | None
    done: float


def _line(row: Row, analysis: Analysis, whole_rows: bool) -> Line:
    if reason := row.error or analysis.get("error"):
        analysis = failed_analysis(row.article.id, f"{row.place}: {reason}")
    warning = row.warning and f"{row.place}: {row.warning}"
    given = {
        "title": row.title,
        "text_start": row.text_start,
        "date": row.article.date,
        "url": row.url,
        "columns": row.carried,
        "warning": warning,
    }
    if whole_rows:
        given |= {"text": row.article.text, "place": row.place}
    known = {name: value for name, value in given.items() if value}
    json = orjson.dumps({**analysis, "input": known} if known else analysis, option=orjson.OPT_APPEND_NEWLINE)
    return Line(json, bool(analysis["is_protest"]), analysis.get("error"), warning, row.done)


def analysed_lines(rows: Iterable[Row], analyzer: Analyzer, settings: Settings) -> Iterator[Line]:
    """Give one line a row, in order."""
    waiting: deque[Row] = deque()

    def articles() -> Iterator[Article]:
        for row in rows:
            waiting.append(row)
            yield Article("") if row.error else row.article

    for analysis in analyzer.stream(articles(), settings.detect_only):
        yield _line(waiting.popleft(), analysis, settings.whole_rows)


def saved_line(json: bytes) -> Line:
    """Read back a line that an earlier run wrote."""
    result = orjson.loads(json)
    return Line(json, bool(result["is_protest"]), result.get("error"), result.get("input", {}).get("warning"), 0.0)


def record_of(json: bytes, model_version: str) -> Record:
    """Turn a line that was written with `whole_rows` into a record to export."""
    analysis = orjson.loads(json)
    given = analysis.pop("input")
    date = datetime.date.fromisoformat(given["date"]) if "date" in given else None
    article = Article(given.get("text", ""), analysis["id"], date)
    row = Row(article, given["place"], title=given.get("title"), url=given.get("url"), carried=given.get("columns", {}))
    return Record(row, analysis, model_version)
