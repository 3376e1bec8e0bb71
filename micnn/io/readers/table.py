"""What every reader gives: tables of entries. A document is a table too, with fixed columns."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from micnn.io.cells import as_text
from micnn.io.columns import COLUMN_ROLES, name_key, usual_names

# The header is looked for among this many rows that are not empty.
HEADER_ROWS = 40
_LONGEST_NAME = 80
# As many columns as Excel has.
_MOST_NAMES = 2**14


class Entry(NamedTuple):
    """One article's values by column. `place` is like "row 7"; `done` is the share of the file read so far."""

    place: str
    values: dict[str, Any]
    done: float = 1.0
    error: str | None = None
    warning: str | None = None


class Table(NamedTuple):
    """Entries to be read once, before the file's next table. A document's columns are named after their roles."""

    entries: Iterable[Entry]
    sheet: str = ""
    is_document: bool = False


class Line(NamedTuple):
    """A row of a grid, before its cells have names."""

    number: int
    cells: Sequence[Any]
    done: float
    error: str | None = None


def document(warning: str | None = None, **values: Any) -> Iterator[Table]:
    """Give a file that holds one article."""
    yield Table([Entry("", values, warning=warning)], is_document=True)


def _is_filled(cell: Any) -> bool:
    return cell is not None and not (isinstance(cell, str) and (not cell or cell.isspace()))


def _could_be_name(cell: str) -> bool:
    return len(cell) <= _LONGEST_NAME and not (cell.count(" ") > 3 and cell.rstrip().endswith("."))


def known_names(cells: Sequence[Any], wanted: Collection[str]) -> int:
    """Count the cells of a row that are usual or asked-for column names."""
    keys = {name_key(cell) for cell in cells[:_MOST_NAMES] if isinstance(cell, str) and len(cell) <= _LONGEST_NAME}
    usual = sum(not keys.isdisjoint(usual_names(role)) for role in COLUMN_ROLES)
    return usual + len(COLUMN_ROLES) * len(keys & set(map(name_key, wanted)))


def _header_index(lines: Sequence[Line], wanted: Collection[str]) -> int | None:
    """Find the header below any title rows, or None if the table starts with an article."""
    names = [[as_text(cell) for cell in line.cells[:_MOST_NAMES] if _is_filled(cell)] for line in lines]
    widths = sorted(map(len, names))
    # A title is narrower than the table, even one that reads "Noticias" or "Date: 3 May".
    wide = [index for index, row in enumerate(names) if 2 * len(row) > widths[len(widths) // 2]]
    known = {index: known_names(names[index], wanted) for index in wide}
    # One cell that reads "news" or "text" makes no header of a row that holds an article.
    headers = [index for index in wide if known[index] > 1 or all(map(_could_be_name, names[index]))]
    best = max(headers, key=lambda index: (known[index], len(names[index])), default=None)
    if best is not None and known[best]:
        return best
    first = next(iter(wide), None)
    return first if first in headers and any(map(str.isalpha, "".join(names[first]))) else None


def unique_names(cells: Iterable[Any]) -> list[str]:
    """Name the columns that have no name, and number those that repeat one."""
    names: dict[str, None] = {}
    for position, cell in enumerate(cells, start=1):
        name = as_text(cell).strip() or f"column {position}"
        while name in names:
            name = f"{name} ({position})"
        names[name] = None
    return list(names)


def grid_entries(lines: Iterable[Line], wanted: Collection[str], fixed_width: bool = False) -> Iterator[Entry]:
    """Name the cells of a grid by its header. With `fixed_width`, a row wider than the header is an error."""
    lines = (line for line in lines if line.error or any(map(_is_filled, line.cells)))
    first = list(islice(lines, HEADER_ROWS))
    if not first:
        return
    index = _header_index(first, wanted)
    header = [None] * max(len(line.cells) for line in first) if index is None else first[index].cells
    names = unique_names(header)
    unnamed = [] if index is None else [name for name, cell in zip(names, header, strict=True) if not _is_filled(cell)]
    for number, cells, done, error in chain(first if index is None else first[index + 1 :], lines):
        if cells == header:  # files joined end to end repeat it
            continue
        values = dict.fromkeys(names)
        values.update(zip(names, cells, strict=False))
        for name in unnamed:
            if not _is_filled(values[name]):
                del values[name]
        extra = cells[len(names) :]
        if not fixed_width:
            values |= {f"column {at}": cell for at, cell in enumerate(extra, len(names) + 1) if _is_filled(cell)}
        elif any(map(_is_filled, extra)):
            values["extra cells"] = " ".join(extra)
            error = (
                f"The row has {len(cells):,} cells and the header has {len(names):,}. "
                "Put quotation marks around a text that holds the separator."
            )
        yield Entry(f"row {number}", values, done, error)
