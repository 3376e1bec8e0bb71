"""Files in, rows out."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from micnn.io.columns import Columns
from micnn.io.dates import AmbiguousDateError
from micnn.io.file_reader import SAMPLE, FileReader
from micnn.io.rows import Row
from micnn.io.sources import Input, Source, list_sources

_PREVIEW_ROWS = 5


class Preview(NamedTuple):
    """How a file would be read. A document has no `header`, and so no columns to choose."""

    header: list[str]
    columns: dict[str, str | None]
    rows: list[Row]
    ambiguous: AmbiguousDateError | None
    is_readable: bool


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
    rows = reader.rows()
    try:
        first = next(rows)
        # Taken now, since the rows that follow may come from another sheet.
        header, chosen = reader.header, reader.columns
        sample = [first, *islice(rows, SAMPLE)]
    except AmbiguousDateError as error:
        return preview(source, columns, day_first=True)._replace(ambiguous=error)
    return Preview(header, chosen, sample[:_PREVIEW_ROWS], None, reader.count > 0)
