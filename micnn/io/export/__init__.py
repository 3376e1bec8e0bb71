"""Write results as an event table or as a report."""

import io
from collections.abc import Iterable
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from micnn.errors import MicnnError
from micnn.io.export import writers
from micnn.io.export.event_table import EventTable
from micnn.io.export.record import Decision, Record
from micnn.io.export.report import write_report

__all__ = ["FORMATS", "Decision", "Record", "export", "export_bytes"]


class Format(NamedTuple):
    label: str
    mime: str


# Each key is also the file's suffix.
FORMATS = {
    "csv": Format("CSV", "text/csv"),
    "xlsx": Format("Excel (XLSX)", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "jsonl": Format("JSON Lines", "application/jsonl"),
    "parquet": Format("Parquet", "application/vnd.apache.parquet"),
    "html": Format("HTML report", "text/html"),
}
_TABLE_WRITERS = {"csv": writers.csv, "xlsx": writers.xlsx, "jsonl": writers.jsonl, "parquet": writers.parquet}


def export(records: Iterable[Record], kind: str, file: IO[bytes], reviewed: bool = True) -> None:
    """Write any number of records in one of FORMATS. `reviewed` adds the model_ and analyst_ columns."""
    if kind not in FORMATS:
        raise MicnnError(f"There is no format '{kind}'. Choose one of {', '.join(FORMATS)}.")
    if kind == "html":
        write_report(records, file)
        return
    with TemporaryFile() as spool:
        _TABLE_WRITERS[kind](EventTable(records, spool, reviewed), file)


def export_bytes(records: Iterable[Record], kind: str) -> bytes:
    """Give an export as the content of a download."""
    file = io.BytesIO()
    export(records, kind, file)
    return file.getvalue()
