"""The protest word list, which the model is measured against."""

import re
from functools import cache

from micnn.languages import facts
from micnn.text.folding import fold


@cache
def _pattern(language: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(facts(language, 'keywords')['protest'])})\b")


def count_protest_words(text: str, language: str) -> int:
    """Count the words of a text that are on its language's protest word list."""
    return len(_pattern(language).findall(fold(text)))
