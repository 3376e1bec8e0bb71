"""Put articles into a collection, a chunk to a transaction, so that a kill loses only the chunk in hand."""

import hashlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from micnn.io import Row
from micnn.records import Analysis, Article, failed_analysis
from micnn.text.document import read_document
from micnn.text.duplicates import signature
from micnn.workspace.collection import Collection, in_chunks
from micnn.workspace.database import now
from micnn.workspace.entries import store_analysis, to_json

if TYPE_CHECKING:
    from micnn.analyzer import Analyzer

PASTED = "Pasted text"
_KNOWN = "SELECT articles.*, probability FROM articles JOIN analyses ON article = key WHERE collection = :collection"


@dataclass
class Imported:
    """Every row read is `added`, `known` already, or among the `failures`. Notices are pairs of place and reason."""

    added: int = 0
    known: int = 0
    failures: list[tuple[str, str]] = field(default_factory=list)
    warnings: list[tuple[str, str]] = field(default_factory=list)
    done: float = 0.0

    @property
    def rows(self) -> int:
        return self.added + self.known + len(self.failures)


def _digest(row: Row) -> bytes:
    """Sum up a row by its text and its id or address, or, lacking those, by all that it holds."""
    article, date = row.article, row.article.date
    body = " ".join(article.text.split()).removeprefix(" ".join((row.title or "").split())).lstrip()
    marks: list[object] = [body, article.id if row.has_id else None, row.url or None]
    if not any(marks[1:]):
        # The day and month are sorted, so that answering the question about their order again adds nothing.
        marks += [date and (date.year, sorted((date.day, date.month))), sorted(map(str, row.carried.values()))]
        marks += [row.title, row.error and row.place]
    return hashlib.sha256(to_json(marks).encode()).digest()[:16]


def _to_columns(rows: Iterable[Row], collection: Collection) -> Iterator[tuple[Row, dict[str, Any]]]:
    places: defaultdict[tuple[str, bytes], dict[str, int]] = defaultdict(dict)
    for row in rows:
        digest = _digest(row)
        # Rows that are alike within one file are all kept, told apart by their turn.
        alike = places[row.file, digest]
        turn = alike.setdefault(row.place, len(alike))
        columns = row._asdict() | row.article._asdict() | {"carried": dict(row.carried)}
        # JSON files can hold half of a surrogate pair, which SQLite refuses.
        columns |= {name: text.encode(errors="replace").decode() for name, text in columns.items() if type(text) is str}
        columns["date"] = row.article.date and row.article.date.isoformat()
        yield row, columns | {"collection": collection.key, "identity": digest + str(turn).encode()}


def _find(connection: sqlite3.Connection, columns: dict[str, Any]) -> sqlite3.Row | None:
    if known := connection.execute(f"{_KNOWN} AND identity = :identity", columns).fetchone():
        return known
    # The same file again, with other columns chosen or edited.
    for known in connection.execute(f"{_KNOWN} AND place = nullif(:place, '')", columns):
        same_text = known["text"][known["text_start"] :] == columns["text"][columns["text_start"] :]
        cells = (columns["id"], *map(str, columns["carried"].values()))
        if same_text and (known["id"] in cells or not known["has_id"]):
            return known
    return None


def _needs_analysis(known: sqlite3.Row | None, columns: dict[str, Any]) -> bool:
    if known is None or known["probability"] is None:
        return True
    return any(columns[name] not in (None, known[name]) for name in ("date", "language"))


def _insert(connection: sqlite3.Connection, columns: dict[str, Any]) -> int:
    # A row that could not be read gives way to its mended self.
    connection.execute(
        "DELETE FROM articles WHERE collection = :collection AND place = nullif(:place, '') AND id IS :id "
        "AND error IS NOT NULL",
        columns,
    )
    added = {"signature": signature(columns["text"]), "carried": to_json(columns["carried"]), "added_at": now()}
    return connection.execute(
        "INSERT INTO articles (collection, identity, signature, id, has_id, date, language, title, url, file, place, "
        "warning, error, carried, added_at, text_start, text) VALUES (:collection, :identity, :signature, :id, "
        ":has_id, :date, :language, :title, :url, :file, :place, :warning, :error, :carried, :added_at, :text_start, "
        ":text) RETURNING key",
        columns | added,
    ).fetchone()[0]


def _update(connection: sqlite3.Connection, known: sqlite3.Row, columns: dict[str, Any]) -> int:
    connection.execute(
        "UPDATE articles SET identity = :identity, id = :id, has_id = :has_id, date = coalesce(:date, date), "
        "language = coalesce(:language, language), title = coalesce(:title, title), url = coalesce(:url, url), "
        "file = :file, place = :place, warning = :warning, error = :error, carried = :carried WHERE key = :key",
        columns | {"key": known["key"], "carried": to_json(json.loads(known["carried"]) | columns["carried"])},
    )
    return known["key"]


def _detect(batch: Sequence[dict[str, Any]], analyzer: Analyzer) -> list[Analysis]:
    articles = [Article(row["text"], row["id"], language=row["language"]) for row in batch if not row["error"]]
    analyses = analyzer.stream(articles, detect_only=True)
    return [failed_analysis(row["id"], row["error"]) if row["error"] else next(analyses) for row in batch]


def import_rows(
    collection: Collection,
    rows: Iterable[Row],
    analyzer: Analyzer,
    progress: Callable[[Imported], object] = lambda imported: None,
) -> Imported:
    """Score and store rows. One that the collection has already is brought up to date and keeps its decision."""
    imported = Imported()
    for chunk in in_chunks(_to_columns(rows, collection)):
        with collection.transaction() as connection:
            found = [(_find(connection, columns), columns) for _, columns in chunk]
        # A stored text never changes, so that is the one to analyse.
        new = {
            index: columns | ({"text": known["text"]} if known else {})
            for index, (known, columns) in enumerate(found)
            if _needs_analysis(known, columns)
        }
        analyses = dict(zip(new, _detect(list(new.values()), analyzer), strict=True))
        with collection.transaction(write=True) as connection:
            for index, (row, columns) in enumerate(chunk):
                # Looked up again: another tab may be importing the same file.
                known = _find(connection, columns)
                if known and index not in analyses:
                    _update(connection, known, columns)
                    error = None
                else:
                    analysis = analyses.get(index) or _detect([columns], analyzer)[0]
                    key = _update(connection, known, columns) if known else _insert(connection, columns)
                    store_analysis(connection, key, analysis, analyzer.model.version)
                    error = analysis.get("error")
                if error:
                    imported.failures.append((columns["place"], error))
                elif known and known["probability"] is not None:
                    imported.known += 1
                else:
                    imported.added += 1
                if row.warning and not error:
                    imported.warnings.append((columns["place"], columns["warning"]))
            collection.mark_changed(connection)
        imported.done = chunk[-1][0].done
        progress(imported)
    return imported


def add_article(collection: Collection, article: Article, analyzer: Analyzer) -> bool:
    """Add a pasted article; return False if it was there already. Raise ArticleError if it cannot be analysed."""
    read_document(article.text, article.language)
    row = Row(article, place=PASTED, file=PASTED, has_id=article.id is not None)
    if article.id is None:
        row = row._replace(article=article._replace(id=f"pasted-{_digest(row).hex()[:8]}"))
    return import_rows(collection, [row], analyzer).added == 1
