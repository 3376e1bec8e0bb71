"""One file in, rows out: one row for each of its rows or documents, whether or not it could be read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import Any

from micnn.errors import MicnnError
from micnn.io.cells import as_text, filled, plain, supported_language
from micnn.io.columns import COLUMN_ROLES, ColumnError, Columns, choose_columns, listed, named_columns
from micnn.io.dates import AmbiguousDateError, DateReader
from micnn.io.readers import read_tables
from micnn.io.readers.table import Entry, Table
from micnn.io.rows import Row, with_title
from micnn.io.sources import Source
from micnn.records import Article
from micnn.text.document import MAX_CHARACTERS

# Columns are chosen by this many rows.
SAMPLE = 100
_GARBLED = re.compile("Ã[\xa1-\xba]")
_UNREADABLE = "Some characters are garbled (\ufffd, Ã©). If the original has them right, save it as UTF-8."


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


@dataclass
class FileReader:
    """Read one file. `header` and `columns` describe the table being read; `count` is the rows so far."""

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

    def _no_text(self) -> ColumnError:
        return ColumnError(f"No column of text was found among {listed(self.header)}. Choose it, or name it 'text'.")

    def _choose(self, table: Table, sample: Sequence[dict[str, Any]]) -> None:
        header = list(dict.fromkeys(name for values in sample for name in values))
        if table.is_document:
            self.columns = {role: role if role in header else None for role in self.roles}
            return
        self.header, self.columns = header, {}
        self.columns = choose_columns(header, sample, self.chosen, self.roles)
        if header and not self.columns["text"]:
            raise self._no_text()

    def _names_in(self, values: dict[str, Any]) -> list[Any]:
        """Name the column of each role in one entry: a JSON object may name its fields unlike the first ones."""
        free = [name for name in values if name not in self.columns.values()]
        return [
            name
            if (name := self.columns.get(role)) in values or role in self.chosen or role not in self.roles
            else next(iter(named_columns(free, role)), None)
            for role in COLUMN_ROLES
        ]

    def _row(self, entry: Entry, place: str, names: Sequence[Any], dates: DateReader) -> Row:
        self.count += 1
        values, file = entry.values, self.source.name
        body, title, date, given_id, url, language = map(values.get, names)
        body, title, given_id = as_text(body), filled(title), as_text(given_id).strip()
        text, warning = with_title(title, body), entry.warning
        carried = {name: plain(value) for name, value in values.items() if name not in names}
        # A value that is not understood is carried through, so that nothing is lost.
        if (date := filled(date)) and not (date := dates.read(written := date, place)):
            carried[names[COLUMN_ROLES.index("date")]] = written
            warning = f"'{written[:60]}' is not a whole date, so the article has none. Write it like 2001-10-25."
        if (language := filled(language)) and not (language := supported_language(written := language)):
            carried[names[COLUMN_ROLES.index("language")]] = written
        article_id = given_id or (f"{file}:{self.count}" if entry.place else file)
        return Row(
            Article(text if len(text) <= MAX_CHARACTERS else "", article_id, date, language),
            place,
            file,
            title,
            filled(url),
            carried,
            entry.error or _fault(text),
            _UNREADABLE if "\ufffd" in text or ("Ã" in text and _GARBLED.search(text)) else warning,
            bool(given_id),
            entry.done,
            len(text) - len(body),
        )

    def _table_rows(self, table: Table) -> Iterator[Row]:
        entries = iter(table.entries)
        first = list(islice(entries, SAMPLE))
        if not first:
            return
        self._choose(table, [entry.values for entry in first])
        dates = DateReader(self.day_first, partial(self._whole_column, table.sheet, self.columns.get("date")))
        where = f"{self.source.name}, sheet '{table.sheet}'" if table.sheet else self.source.name
        keys, names = None, []
        for entry in chain(first, entries):
            if entry.values.keys() != keys:
                keys, names = entry.values.keys(), self._names_in(entry.values)
            yield self._row(entry, f"{where}, {entry.place}" if entry.place else where, names, dates)

    def _sheets_without_articles(self) -> dict[str, ColumnError]:
        """Find the sheets with no text. Beside one that names its text, a sheet of notes is not taken for articles."""
        errors, guessed, any_named = {}, {}, False
        for table in self._tables():
            try:
                self._choose(table, [entry.values for entry in islice(table.entries, SAMPLE)])
            except ColumnError as error:
                errors[table.sheet] = error
                continue
            if (text := self.columns["text"]) and ("text" in self.chosen or named_columns([text], "text")):
                any_named = True
            elif text:
                guessed[table.sheet] = self._no_text()
        return errors | guessed if any_named else errors

    def _all_rows(self) -> Iterator[Row]:
        """Read every table. A sheet without articles is only a warning, on the first row, if another has some."""
        left_out = None
        for table in self._tables():
            if left_out is None:
                left_out = self._sheets_without_articles() if table.sheet else {}
            if table.sheet in left_out:
                continue
            for row in self._table_rows(table):
                if left_out and self.count == 1:
                    notes = [f"The sheet '{sheet}' was left out. {error}" for sheet, error in left_out.items()]
                    row = row._replace(warning=" ".join(filter(None, [row.warning, *notes])))
                yield row
        if not self.count:
            raise [*left_out.values()][-1] if left_out else MicnnError("The file holds no articles.")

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
