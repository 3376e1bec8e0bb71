"""Plain text: the file is one article, exactly as it is."""

from collections.abc import Collection, Iterator

from micnn.io.decoding import decode
from micnn.io.limits import MAX_MARKUP_BYTES
from micnn.io.readers.table import Table, document
from micnn.io.sources import Source


def read(source: Source, wanted: Collection[str]) -> Iterator[Table]:
    return document(text=decode(source.read(MAX_MARKUP_BYTES)))
