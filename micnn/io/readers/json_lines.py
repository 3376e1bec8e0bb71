"""JSON Lines: an article a line."""

import json
from collections.abc import Collection, Iterator
from typing import TextIO

from micnn.io.decoding import open_text
from micnn.io.readers.json_values import DECODER, entry, mended
from micnn.io.readers.table import Entry, Table
from micnn.io.sources import Source


def _entries(text: TextIO, size: int) -> Iterator[Entry]:
    for number, raw in enumerate(text, start=1):
        # Files joined end to end bring their byte-order marks along.
        if not (line := raw.lstrip("\ufeff").strip().removesuffix(",")):
            continue
        place, done = f"line {number}", text.buffer.tell() / size
        try:
            yield entry(DECODER.decode(mended(line)), place, done)
        except json.JSONDecodeError as error:
            yield Entry(place, {}, done, f"The line is not JSON ({error.msg}, at character {error.pos + 1}). Mend it.")
        except RecursionError, ValueError:
            yield Entry(place, {}, done, "The line is nested too deeply or holds too long a number. Mend it.")


def read(source: Source, wanted: Collection[str]) -> Iterator[Table]:
    with open_text(source) as text:
        yield Table(_entries(text, source.size))
