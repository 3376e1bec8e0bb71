"""Turn bytes into text: by the byte-order mark, else as UTF-8, else as Windows-1252."""

import io
from functools import partial
from typing import TextIO

from bs4.dammit import UnicodeDammit

from micnn.io.limits import MEGABYTE
from micnn.io.sources import Source


def _decoded(content: bytes) -> UnicodeDammit:
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])


def decode(content: bytes) -> str:
    """Decode a whole file, keeping its line ends."""
    return (_decoded(content).unicode_markup or "") if content else ""


def _sample(source: Source) -> bytes:
    """Take the first block that is not ASCII, which every encoding reads alike, up to a whole character."""
    with source.open() as file:
        block = next((block for block in iter(partial(file.read, MEGABYTE), b"") if not block.isascii()), b"")
    end = len(block)
    if end == MEGABYTE:
        end = next(cut for cut in range(end, -1, -4) if block[cut - 2 : cut].isascii())
    return block[:end] or b" "


def open_text(source: Source) -> TextIO:
    """Open a file of any size to read it line by line, keeping its line ends."""
    text = io.TextIOWrapper(source.open(), _decoded(_sample(source)).original_encoding, "replace", newline="")
    if text.read(1) != "\ufeff":
        text.seek(0)
    return text
