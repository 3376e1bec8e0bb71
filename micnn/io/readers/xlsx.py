"""Excel workbooks: a table a visible sheet."""

import re
import warnings
from collections.abc import Collection, Iterator
from contextlib import closing
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.utils.escape import unescape

from micnn.io.cells import plain
from micnn.io.limits import check_unpacked
from micnn.io.readers.table import Line, Table, grid_entries
from micnn.io.sources import Source

_ZERO_PADDED = re.compile("00+")
# Excel's own limit, for a sheet that does not state its length.
_MOST_ROWS = 2**20

# These are about styles and extensions that reading has no use for.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return None if cell.data_type == "e" else unescape(value)
    if type(value) is int and _ZERO_PADDED.fullmatch(cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return plain(value)


def _lines(sheet: Any, position: int, sheets: int) -> Iterator[Line]:
    length = sheet.max_row or _MOST_ROWS
    # Some programs state a wrong size, and rows past it would be dropped.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        yield Line(number, [_value(cell) for cell in cells], (position + min(number / length, 1)) / sheets)


def read(source: Source, wanted: Collection[str]) -> Iterator[Table]:
    with source.open_seekable() as file:
        check_unpacked(ZipFile(file))
        with closing(openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)) as workbook:
            sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            for position, sheet in enumerate(sheets):
                entries = grid_entries(_lines(sheet, position, len(sheets)), wanted)
                yield Table(entries, sheet.title if len(sheets) > 1 else "")
