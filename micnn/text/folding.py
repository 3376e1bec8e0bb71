"""The one spelling under which words are compared."""

import re
import unicodedata

# Accents, and the invisible characters that web pages and PDFs leave inside words.
_MARKS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff]")


def fold(text: str) -> str:
    """Lower the case and drop accents. Lengths may change, so take no offsets from the result."""
    if text.isascii():
        return text.lower()
    return _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
