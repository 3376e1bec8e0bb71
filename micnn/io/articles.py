"""Files in, rows out: one row for each row or document, whether or not it could be read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from micnn.errors import MicnnError
from micnn.io.cells import as_text, filled, plain, supported_language
from micnn.io.columns import COLUMN_ROLES, ColumnError, Columns, choose_columns, listed, named_columns
from micnn.io.dates import AmbiguousDateError, DateReader
from micnn.io.readers import read_tables
from micnn.io.readers.table import Entry, Table
from micnn.io.rows import Row, with_title
from micnn.io.sources import Input, Source, list_sources
from micnn.records import Article
from micnn.text.document import MAX_CHARACTERS

_SAMPLE = 100
_PREVIEW_ROWS = 5


class Preview(NamedTuple):
    """How a file would be read. A document has no `header`, and so no columns to choose."""

    header: list[str]
    columns: dict[str, str | None]
    rows: list[Row]
    ambiguous: AmbiguousDateError | None


@dataclass
class FileReader:
    """Read one file. `header` and `columns` describe its first table of articles, once that is reached."""

    source: Source
    chosen: Columns
    day_first: bool | None = None
    roles: Sequence[str] = COLUMN_ROLES
    header: list[str] = field(default_factory=list)
    columns: dict[str, str | None] = field(default_factory=dict)
    count: int = 0

    def _tables(self) -> Iterator[Table]:
        return read_tables(self.source, [name for name in self.chosen.values() if name])

    def _whole_column(self, sheet: str, name: str | None) -> Iterator[Any]:
        entries = (entry for table in self._tables() if table.sheet == sheet for entry in table.entries)
        return (entry.values.get(name or "") for entry in entries)

    def _choose(self, table: Table, sample: Sequence[dict[str, Any]]) -> dict[str, str | None]:
        header = list(dict.fromkeys(name for values in sample for name in values))
        if table.is_document:
            return {role: role if role in header else None for role in self.roles}
        if not self.count:
            self.header = header
        columns = choose_columns(header, sample, self.chosen, self.roles)
        if not columns["text"] and "text" not in self.chosen and "title" not in self.chosen:
            columns["text"], columns["title"] = columns["title"], None  # a list of headlines
        if not self.count:
            self.columns = columns
        if header and not columns["text"]:
            raise ColumnError(
                f"No column of text was found among {listed(header)}. Say which it is, or name it 'text'."
            )
        return columns

    def _columns_of(self, names: tuple[str, ...], columns: dict[str, str | None]) -> dict[str, str | None]:
        """Fit the table's columns to one JSON object, which may name its fields otherwise than the first ones."""
        free = [name for name in names if name not in columns.values()]
        return {
            role: name if name in names or role in self.chosen else next(iter(named_columns(free, role)), None)
            for role, name in columns.items()
        }

    def _row(self, entry: Entry, place: str, columns: dict[str, str | None], dates: DateReader) -> Row:
        self.count += 1
        carried = entry.values
        cells = {role: carried.get(name) for role, name in columns.items() if name}
        used = [name for role, name in columns.items() if role in COLUMN_ROLES]
        body, title = as_text(cells.get("text")), filled(cells.get("title"))
        text, given_id = with_title(title, body), as_text(cells.get("id")).strip()
        error, warning, date, language = entry.error or _fault(text), entry.warning, None, None
        if spelled := filled(cells.get("date")):
            date = dates.read(spelled, place)
            if date is None:
                used.remove(columns["date"])
                warning = f"'{spelled[:60]}' is not a whole date, so the article has none. Write it like 2001-10-25."
        if spelled := filled(cells.get("language")):
            language = supported_language(spelled)
            if language is None:
                used.remove(columns["language"])
        if "\ufffd" in text:
            warning = "Some characters are unreadable (\ufffd). If the original has them right, save it as UTF-8."
        made_id = f"{self.source.name}:{self.count}" if entry.place else self.source.name
        return Row(
            Article(text if len(text) <= MAX_CHARACTERS else "", given_id or made_id, date, language),
            place,
            self.source.name,
            title,
            filled(cells.get("url")),
            {name: plain(value) for name, value in carried.items() if name not in used},
            error,
            warning,
            bool(given_id),
            entry.done,
            len(text) - len(body),
        )

    def _table_rows(self, table: Table) -> Iterator[Row]:
        entries = iter(table.entries)
        first = list(islice(entries, _SAMPLE))
        if not first:
            return
        columns = self._choose(table, [entry.values for entry in first])
        dates = DateReader(self.day_first, partial(self._whole_column, table.sheet, columns.get("date")))
        where = f"{self.source.name}, sheet '{table.sheet}'" if table.sheet else self.source.name
        names, fitted = (), columns
        for entry in chain(first, entries):
            if not table.is_document and names != (names := tuple(entry.values)):  # type: ignore[assignment]
                fitted = self._columns_of(names, columns)
            yield self._row(entry, f"{where}, {entry.place}" if entry.place else where, fitted, dates)

    def _all_rows(self) -> Iterator[Row]:
        """Read every table. A sheet without articles is only worth a warning, if another sheet has some."""
        skipped: list[tuple[str, ColumnError]] = []
        last = None
        try:
            for table in self._tables():
                try:
                    for row in self._table_rows(table):
                        if last:
                            yield last
                        last = row
                except ColumnError as error:
                    skipped.append((table.sheet, error))
        except Exception:
            if last:
                yield last
            raise
        if last is None:
            raise skipped[0][1] if skipped else MicnnError("The file holds no articles.")
        notes = [last.warning, *(f"The sheet '{sheet}' was left out. {error}" for sheet, error in skipped)]
        yield last._replace(warning=" ".join(filter(None, notes)) or None)

    def rows(self) -> Iterator[Row]:
        try:
            yield from self._all_rows()
        except AmbiguousDateError:
            raise
        # Each format's library has its own errors for a damaged file, and lets others through.
        except Exception as error:
            name = self.source.name
            place = f"{name}, after article {self.count}" if self.count else name
            yield Row(Article("", name), place, name, error=_reason(error, self.source.suffix))


def _fault(text: str) -> str | None:
    if not text or text.isspace():
        return "The article has no text."
    if len(text) > MAX_CHARACTERS:
        return f"The article has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}. Split it."
    return None


def _reason(error: Exception, suffix: str) -> str:
    if isinstance(error, MicnnError):
        return str(error)
    if isinstance(error, PermissionError):
        return "There is no permission to read the file. Close it in other programs, or copy it."
    kind = f"a {suffix} file" if suffix else "text"
    return f"The file is damaged, locked or not {kind} ({str(error)[:120] or type(error).__name__}). Save it again."


def read_articles(
    inputs: Input | Iterable[Input], columns: Columns | None = None, day_first: bool | None = None
) -> Iterator[Row]:
    """Read files, folders, ZIPs or uploads, in order and a few rows at a time.

    What cannot be read comes as a row with `error`. Only a missing path and AmbiguousDateError are raised.
    """
    sources = list_sources(inputs)
    total, before = sum(source.size for source in sources) or 1, 0
    for source in sources:
        for row in FileReader(source, columns or {}, day_first).rows():
            yield row if source.size == total else row._replace(done=(before + row.done * source.size) / total)
        before += source.size


def preview(source: Source, columns: Columns | None = None, day_first: bool | None = None) -> Preview:
    """Show which columns a file would be read by, its first rows, and whether its dates need a question."""
    reader = FileReader(source, columns or {}, day_first)
    try:
        rows = list(islice(reader.rows(), _SAMPLE))
    except AmbiguousDateError as error:
        return preview(source, columns, day_first=True)._replace(ambiguous=error)
    return Preview(reader.header, reader.columns, rows[:_PREVIEW_ROWS], None)
