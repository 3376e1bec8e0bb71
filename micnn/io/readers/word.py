"""Word documents: one article, or a Nexis Uni export."""

from collections.abc import Collection, Iterator
from zipfile import ZipFile

import docx
from docx.oxml.ns import qn

from micnn.io.limits import MAX_DOCUMENT_XML_BYTES, MAX_UPLOAD_BYTES, check_unpacked
from micnn.io.readers import nexis
from micnn.io.readers.table import Table
from micnn.io.sources import Source

_PARAGRAPH, _RUN = qn("w:p"), qn("w:r")
# Tracked deletions and moves, and the second copy of a text box that Word keeps for older programs.
_UNSEEN = (qn("w:del"), qn("w:moveFrom"), "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")


def read(source: Source, wanted: Collection[str]) -> Iterator[Table]:
    with source.open_seekable() as file:
        archive = ZipFile(file)
        check_unpacked(archive, MAX_UPLOAD_BYTES)
        check_unpacked(archive, MAX_DOCUMENT_XML_BYTES, ".xml")
        body = docx.Document(file).element.body
    for element in list(body.iter(*_UNSEEN)):
        element.clear()
    # By the XML, since python-docx's own list leaves out tables, tracked insertions and content controls.
    paragraphs = [
        "".join(run.text for run in paragraph.iter(_RUN) if next(run.iterancestors(_PARAGRAPH)) is paragraph)
        for paragraph in body.iter(_PARAGRAPH)
    ]
    return nexis.tables(paragraphs)
