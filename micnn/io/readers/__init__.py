"""One reader a format. Each is imported, with its library, when a file first needs it."""

import importlib
import re
import zlib
from collections.abc import Collection, Iterator
from zipfile import BadZipFile

from micnn.errors import MicnnError
from micnn.io.columns import named_columns
from micnn.io.decoding import open_text
from micnn.io.readers.table import Table
from micnn.io.sources import Source

READERS = {
    ".csv": "delimited",
    ".tsv": "delimited",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".json": "json_document",
    ".jsonl": "json_lines",
    ".ndjson": "json_lines",
    ".parquet": "parquet",
    ".txt": "txt",
    ".md": "txt",
    ".html": "web_page",
    ".htm": "web_page",
    ".docx": "word",
    ".rtf": "rtf",
    ".pdf": "pdf",
}
SUFFIXES = (*READERS, ".zip")
_DOCUMENT_READERS = ("txt", "web_page", "word", "rtf", "pdf")
_SAVE_AS = {".xls": "XLSX", ".ods": "XLSX", ".doc": "DOCX", ".odt": "DOCX", ".mht": "HTML", ".mhtml": "HTML"}
_SIGNATURES = {
    "parquet": re.compile(r"PAR1"),
    "pdf": re.compile(r"%PDF-"),
    "rtf": re.compile(r"\{\\rtf"),
    "web_page": re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE),
    "json_lines": re.compile(r'\s*\{\s*"[^\r\n]*\}[ ,]*[\r\n]+\s*\{'),
    "json_document": re.compile(r'\s*(?:\[\s*)?\{\s*"'),
}
_SEPARATOR = re.compile(r"[\t,;|]")
_JSON_DOCUMENT = re.compile(r"\s*(?:\[|\{ *[\r\n])")
_FIRST_CHARACTERS = 100_000
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{0,7}|\.7z")


def _start(source: Source) -> str:
    with open_text(source) as text:
        return text.read(_FIRST_CHARACTERS)


def _by_content(start: str, wanted: Collection[str]) -> str:
    """Tell what standard input or a .txt holds: Excel saves tables as "Unicode text"."""
    for reader, signature in _SIGNATURES.items():
        if signature.match(start):
            return reader
    cells = _SEPARATOR.split(next(iter(start.splitlines()), ""))
    names_text = named_columns(cells, "text") or not set(wanted).isdisjoint(cell.strip('" ') for cell in cells)
    is_header = len(cells) > 1 and names_text and all(len(cell.split()) <= 4 for cell in cells)
    # A headline such as "Noticias, lunes" is no header.
    return "delimited" if is_header and not re.search("[,;] | [|]", start.splitlines()[0]) else "txt"


def _reader(source: Source, wanted: Collection[str]) -> str:
    suffix = source.suffix
    if suffix == ".txt" or not _EXTENSION.fullmatch(suffix):
        return _by_content(_start(source), wanted)
    if suffix in _SAVE_AS:
        raise MicnnError(f"micnn does not read {suffix} files. Open this one and save it as {_SAVE_AS[suffix]}.")
    if suffix not in READERS:
        raise MicnnError(f"micnn does not read {suffix} files. It reads {' '.join(SUFFIXES)}.")
    if READERS[suffix].startswith("json"):  # each often goes by the other's suffix
        start = _start(source)
        if _SIGNATURES["json_lines"].match(start):
            return "json_lines"
        if _JSON_DOCUMENT.match(start):
            return "json_document"
    return READERS[suffix]


def is_table(source: Source) -> bool:
    """Tell, without reading it through, whether a file has columns to choose from."""
    try:
        return not source.error and _reader(source, ()) not in _DOCUMENT_READERS
    except MicnnError, OSError, BadZipFile, zlib.error, NotImplementedError:
        return False


def read_tables(source: Source, wanted: Collection[str] = ()) -> Iterator[Table]:
    """Read a file by its format. `wanted` are column names that the user gave, which help to find the header."""
    if source.error:
        raise MicnnError(source.error)
    if not source.size:
        raise MicnnError("The file is empty.")
    return importlib.import_module(f"{__name__}.{_reader(source, wanted)}").read(source, wanted)
