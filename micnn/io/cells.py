"""Turn the value of a cell into plain data."""

import datetime
import math
from functools import lru_cache
from typing import Any

from micnn.errors import ArticleError
from micnn.io.vocabulary import words
from micnn.languages import LANGUAGES
from micnn.text.folding import fold
from micnn.text.language import language_code

_LONGEST_MARKER = 12
_INTEGERS = range(-(2**63), 2**63)


def plain(value: Any) -> Any:
    """Give a value as JSON can hold it. An empty cell is None."""
    if isinstance(value, str):
        return value.strip() or None
    if value is None:
        return None
    if isinstance(value, int):
        return value if int(value) in _INTEGERS else str(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def as_text(value: Any) -> str:
    """Spell a value. A list is taken for paragraphs, and 7.0 is "7"."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return "\n\n".join(map(as_text, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    value = plain(value)
    return "" if value is None else str(value)


def filled(value: Any) -> str | None:
    """Spell a value without the space around it, or give None if it is empty or says "N/A" or the like."""
    text = as_text(value).strip()
    return None if not text or (len(text) <= _LONGEST_MARKER and text.lower() in words("values", "missing")) else text


@lru_cache(maxsize=256)
def supported_language(value: str) -> str | None:
    """Give the code of a language that micnn reads, however it is written, or None for any other value."""
    name = fold(value).partition("(")[0].strip()
    try:
        return next((code for code in LANGUAGES if name in words("values", code)), None) or language_code(name)
    except ArticleError:
        return None
