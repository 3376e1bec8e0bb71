"""Write the event table as CSV, XLSX, JSON Lines or Parquet."""

import datetime
from typing import IO, Any

import orjson

from micnn.batches import batched_by_size
from micnn.errors import MicnnError
from micnn.io.export.event_table import EventTable
from micnn.io.spreadsheet import write_csv

EXCEL_ROWS = 2**20
_EXCEL_COLUMNS = 2**14
_WIDE = {"notes": 70, "text": 70, "title": 45, "actor1": 30, "demands": 40, "location": 24}
_FIRST_EXCEL_DATE = datetime.date(1900, 3, 1)
_GROUP_CHARACTERS = 16_000_000


def csv(table: EventTable, file: IO[bytes]) -> None:
    write_csv(table.spreadsheet_rows(), file)


def jsonl(table: EventTable, file: IO[bytes]) -> None:
    for row in table.rows():
        file.write(orjson.dumps(dict(zip(table.columns, row, strict=True)), option=orjson.OPT_APPEND_NEWLINE))


def parquet(table: EventTable, file: IO[bytes]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = {str: pa.string(), bool: pa.bool_(), int: pa.int64(), float: pa.float64(), datetime.date: pa.date32()}
    schema, rows = pa.schema({name: types[kind] for name, kind in table.columns.items()}), table.rows()
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        for group in batched_by_size(rows, lambda row: len(row[-1]) + 20 * len(row), _GROUP_CHARACTERS):
            writer.write_table(pa.table(list(map(list, zip(*group, strict=True))), schema=schema))


def _write_cells(sheet: Any, number: int, row: list[Any]) -> None:
    for column, value in enumerate(row):
        if isinstance(value, datetime.date) and value < _FIRST_EXCEL_DATE:
            value = value.isoformat()
        if not isinstance(value, str):
            if value is not None:
                sheet.write(number, column, value)
        elif value.startswith("<r>") and value.endswith("</r>"):  # XlsxWriter would take it for its own markup
            sheet.write_rich_string(number, column, value[0], value[1], value[2:])
        else:
            sheet.write_string(number, column, value)


def _add_sheet(workbook: Any, header: list[str]) -> Any:
    count = len(workbook.worksheets())
    sheet = workbook.add_worksheet(f"Events {count + 1}" if count else "Events")
    sheet.set_row(0, None, workbook.add_format({"bold": True}))
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, 0, len(header) - 1)
    for column, name in enumerate(header):
        sheet.set_column(column, column, _WIDE.get(name, min(max(len(name) + 4, 14), 40)))
    _write_cells(sheet, 0, header)
    return sheet


def xlsx(table: EventTable, file: IO[bytes]) -> None:
    """Write text as text, never as a formula or link. Rows past Excel's limit go on in another sheet."""
    from xlsxwriter import Workbook

    rows = table.spreadsheet_rows()
    header = next(rows)
    if len(header) > _EXCEL_COLUMNS:
        raise MicnnError(f"The table has {len(header):,} columns; Excel holds {_EXCEL_COLUMNS:,}. Export Parquet.")
    with Workbook(file, {"constant_memory": True, "default_date_format": "yyyy-mm-dd", "use_zip64": True}) as workbook:
        sheet, number = _add_sheet(workbook, header), 1
        for row in rows:
            if number == EXCEL_ROWS:
                sheet, number = _add_sheet(workbook, header), 1
            _write_cells(sheet, number, row)
            number += 1
