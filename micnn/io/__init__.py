"""Bring articles in from files. `micnn.io.corpus` reads labelled tables, and `micnn.io.export` writes results."""

from micnn.io.articles import Preview, preview, read_articles
from micnn.io.columns import COLUMN_ROLES, Columns
from micnn.io.dates import AmbiguousDateError
from micnn.io.limits import MAX_UNPACKED_BYTES, MAX_UPLOAD_BYTES
from micnn.io.readers import SUFFIXES, is_table
from micnn.io.rows import Row
from micnn.io.sources import Source, list_sources
from micnn.io.spreadsheet import csv_bytes

__all__ = [
    "COLUMN_ROLES",
    "MAX_UNPACKED_BYTES",
    "MAX_UPLOAD_BYTES",
    "SUFFIXES",
    "AmbiguousDateError",
    "Columns",
    "Preview",
    "Row",
    "Source",
    "csv_bytes",
    "is_table",
    "list_sources",
    "preview",
    "read_articles",
]
