"""The event table, kept on disk: its columns are only known once every article has been seen."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO, Any

import orjson

from micnn.io.export.event_row import COLUMNS, REVIEW_COLUMNS, event_row
from micnn.io.export.record import Record

# Excel counts in UTF-16 units; one place is kept for the apostrophe that guards a formula.
EXCEL_CELL = 32_766


def _common_type(types: set[type]) -> type:
    if types == {int, float}:
        return float
    return next(iter(types)) if types in ({int}, {float}, {bool}) else str


def _typed(value: Any, kind: type) -> Any:
    if value is None or type(value) is kind:
        return value
    if kind is datetime.date:
        return datetime.date.fromisoformat(value)
    return orjson.dumps(value).decode() if kind is str else kind(value)


def _pieces(value: Any) -> list[Any]:
    """Cut a text into pieces that each fit a cell of Excel."""
    if not isinstance(value, str) or len(value) <= EXCEL_CELL // 2:
        return [value]
    size = EXCEL_CELL if max(value) <= "\uffff" else EXCEL_CELL // 2
    return [value[start : start + size] for start in range(0, len(value), size)]


class EventTable:
    """micnn's columns, the files' other columns, and the text. `columns` gives each name its type."""

    def __init__(self, records: Iterable[Record], spool: IO[bytes], reviewed: bool) -> None:
        self._spool = spool
        own = COLUMNS | REVIEW_COLUMNS if reviewed else COLUMNS
        types: dict[str, set[type]] = defaultdict(set)
        for record in records:
            values = event_row(record)
            carried = dict(record.row.carried)
            if carried.get("source") in (None, values["source"]):
                carried.pop("source", None)
            for name, value in carried.items():
                # A long number is a code, and a spreadsheet would round it.
                types[name].add(str if type(value) is int and abs(value) >= 10**15 else type(value))
            line = [[values[name] for name in own], carried, record.row.article.text]
            spool.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
        self._carried = list(types)
        self.columns = dict(own)
        reserved = {*own, "text"}
        taken = reserved | {name.casefold() for name in types}
        for name, seen in types.items():
            heading = name
            while heading.casefold() in (reserved if heading == name else taken):
                heading = f"input_{heading}"
            taken.add(heading.casefold())
            self.columns[heading] = _common_type(seen - {type(None)})
        self.columns["text"] = str

    def rows(self) -> Iterator[list[Any]]:
        self._spool.seek(0)
        for line in self._spool:
            own, carried, text = orjson.loads(line)
            yield list(map(_typed, [*own, *map(carried.get, self._carried), text], self.columns.values(), strict=True))

    def spreadsheet_rows(self) -> Iterator[list[Any]]:
        """Give the header and the rows. A text too long for a cell goes on in "text (part 2)" and so on."""
        widths = [1] * len(self.columns)
        for row in self.rows():
            widths = list(map(max, widths, map(len, map(_pieces, row)), strict=True))
        yield [
            name if part == 1 else f"{name} (part {part})"
            for name, width in zip(self.columns, widths, strict=True)
            for part in range(1, width + 1)
        ]
        for row in self.rows():
            for index in reversed(range(len(row))):
                if widths[index] > 1:
                    row[index : index + 1] = [*_pieces(row[index]), *[None] * widths[index]][: widths[index]]
            yield row
