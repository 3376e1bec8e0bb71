"""CSV and TSV, with any of the usual separators."""

import csv
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from micnn.io.decoding import open_text
from micnn.io.limits import MAX_ROW_CHARACTERS
from micnn.io.readers.table import HEADER_ROWS, Line, Table, grid_entries, known_names
from micnn.io.sources import Source

_SEPARATORS = "\t,;|"
_SAMPLE_LINES = 300
_BROKEN_QUOTES = "A quotation mark in this row is never closed, or the file is cut short. Mend the row."

csv.field_size_limit(MAX_ROW_CHARACTERS)


def _rows(lines: Iterable[str], separator: str) -> Iterator[tuple[list[str], str | None]]:
    """Split rows into cells. A stray quotation mark spoils its own row only, not the rows that it would swallow."""
    lines = iter(lines)
    taken: list[str] = []
    returned: deque[str] = deque()

    def feed() -> Iterator[str]:
        while line := returned.popleft() if returned else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=separator != "\t"):
                taken.clear()
                yield cells, None
            return
        except csv.Error:
            line = taken[0].rstrip("\r\n")
            returned.extendleft(reversed(taken[1:]))
            taken.clear()
            yield _loosely_quoted(line, separator), _BROKEN_QUOTES if line.count('"') % 2 else None


def _loosely_quoted(line: str, separator: str) -> list[str]:
    """Split a line whose inner quotation marks were not doubled: "No pasarán", dijo."""
    cells = re.findall(rf'[{separator}]((?:"[^"]*+"?|[^"{separator}]++)*+)', separator + line)
    return [cell.strip()[1:-1] if cell.strip()[:1] == cell.strip()[-1:] == '"' else cell for cell in cells]


def _fit(sample: Sequence[str], separator: str, wanted: Collection[str]) -> tuple[int, bool]:
    """Score a separator by the column names that it reveals, then by whether the rows come out even."""
    rows = [cells for cells, _ in islice(_rows(sample, separator), HEADER_ROWS) if any(cells)]
    widths = sorted(map(len, rows)) or [0]
    usual = widths[len(widths) // 2]
    even = usual > 1 and widths.count(usual) >= 0.8 * len(widths)
    names, width = max(((known_names(cells, wanted), len(cells)) for cells in rows), default=(0, 0))
    start = "".join(sample)
    is_punctuation = start.count(f"{separator} ") == start.count(separator)
    return names, even and (width == usual if names else not is_punctuation)


def read(source: Source, wanted: Collection[str]) -> Iterator[Table]:
    with open_text(source) as text:
        sample = list(islice(text, _SAMPLE_LINES))
    separator = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate, wanted))
    with open_text(source) as text:
        lines = (
            Line(number, cells, text.buffer.tell() / source.size, error)
            for number, (cells, error) in enumerate(_rows(text, separator), start=1)
        )
        yield Table(grid_entries(lines, wanted, fixed_width=True))
