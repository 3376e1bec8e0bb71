"""Saved web pages: the article, without menus, comments and links to other articles."""

import re
import warnings
from collections.abc import Collection, Iterator
from typing import Any

from micnn.errors import MicnnError
from micnn.io.decoding import decode
from micnn.io.limits import MAX_MARKUP_BYTES
from micnn.io.readers.table import Table, document
from micnn.io.sources import Source
from micnn.io.vocabulary import words
from micnn.text.folding import fold

# Its downloader, which is never used here, warns that it lacks a proxy library.
with warnings.catch_warnings(action="ignore"):
    import trafilatura

_POINTER = re.compile(rf"\W*(?:{'|'.join(words('web', 'pointers'))})\s*(?:[:|>»›→.…–—-]|$)")
_LONGEST_POINTER = 250
_FURNITURE = "//nav | //aside[not(.//h1)] | //footer"
# A paragraph or list item that is nothing but a link.
_BARE_LINKS = "//*[self::p or self::li][not(.//h1)][.//a[@href]][normalize-space(.) = normalize-space(.//a[@href])]"


def _is_pointer(line: str) -> bool:
    return len(line) <= _LONGEST_POINTER and _POINTER.match(fold(line)) is not None


def read(source: Source, wanted: Collection[str]) -> Iterator[Table]:
    tree = trafilatura.load_html(decode(source.read(MAX_MARKUP_BYTES)))
    page: Any = tree is not None and trafilatura.bare_extraction(
        tree,
        with_metadata=True,
        include_comments=False,
        prune_xpath=[_FURNITURE, _BARE_LINKS],
        # The wider search takes any year in the page for the article's date.
        date_extraction_params={"original_date": True, "extensive_search": False},
    )
    if not page or not page.text:
        raise MicnnError("No article was found in the page. Save it again once it has loaded, or paste its text.")
    text = "\n\n".join(line for line in page.text.splitlines() if line.strip() and not _is_pointer(line))
    return document(text=text, title=page.title, date=page.date, url=page.url, source=page.sitename)
