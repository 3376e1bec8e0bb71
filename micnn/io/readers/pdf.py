"""PDF with a text layer: the file is one article."""

import logging
from collections.abc import Collection, Iterator

from pypdf import PdfReader

from micnn.errors import MicnnError
from micnn.io.readers.table import Table, document
from micnn.io.sources import Source
from micnn.text.document import MAX_CHARACTERS

# A scan often carries a page number or a stamp as real text.
_STAMP_CHARACTERS = 40

# pypdf logs every flaw that it works around.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read(source: Source, wanted: Collection[str]) -> Iterator[Table]:
    pages, scanned, length = [], [], 0
    with source.open_seekable() as file:
        pdf = PdfReader(file)
        if pdf.is_encrypted and not pdf.decrypt(""):
            raise MicnnError("The PDF is locked with a password. Save a copy without one.")
        for number, page in enumerate(pdf.pages, start=1):
            pages.append(page.extract_text().strip())
            if len(pages[-1]) < _STAMP_CHARACTERS and len(page.images):
                scanned.append(number)
            if (length := length + len(pages[-1])) > MAX_CHARACTERS:
                raise MicnnError(f"The PDF has over {MAX_CHARACTERS:,} characters, the limit of an article. Split it.")
    if not length or len(scanned) == len(pages):
        raise MicnnError("The PDF has no text layer; it is probably a scan. Run it through OCR first.")
    text = "\n".join(filter(None, pages)).encode(errors="replace").decode()
    warning = f"Pages that are pictures were not read: {', '.join(map(str, scanned))}. Run the PDF through OCR."
    return document(warning if scanned else None, text=text)
