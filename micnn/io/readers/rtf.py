"""Rich Text Format: one article, or a Nexis Uni export."""

from collections.abc import Collection, Iterator

from striprtf.striprtf import rtf_to_text

from micnn.io.decoding import decode
from micnn.io.limits import MAX_MARKUP_BYTES
from micnn.io.readers import nexis
from micnn.io.readers.table import Table
from micnn.io.sources import Source


def read(source: Source, wanted: Collection[str]) -> Iterator[Table]:
    text = rtf_to_text(decode(source.read(MAX_MARKUP_BYTES)), errors="replace")
    # RTF writes an emoji as two halves.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return nexis.tables(whole.splitlines())
