"""Read numbers, in figures or in words."""

from collections.abc import Sequence
from functools import cache

from micnn.extraction.events.lexicon import whole_words
from micnn.languages import facts

_FIGURES = r"\d{1,3}(?:[.,]\d{3}){1,2}|\d{1,7}(?:(?:\.| , )\d)?"
# "Hundreds" is read as the least that it can mean.
_VAGUE = 2


def _table(pairs: str) -> dict[str, float]:
    words = pairs.split()
    return {word: float(value) for word, value in zip(words[::2], words[1::2], strict=True)}


class Numerals:
    """A language's number words. `pattern` finds a number with its hedge ("about 300")."""

    def __init__(self, language: str) -> None:
        known = facts(language, "events")["numbers"]
        self.values, self.scales, self.vague = (_table(known[name]) for name in ("values", "scales", "vague_scales"))
        word = "|".join([*self.values, *self.scales, *self.vague])
        more = rf"(?:[ -](?:(?:{'|'.join(known['joiners'].split())}) )?(?:{word})| \d{{3}})"
        self.pattern = whole_words(
            rf"(?P<about>(?:(?:{known['about']}) ){{0,2}})(?P<number>(?:{_FIGURES}|{word}){more}{{0,5}})"
        )

    def read(self, words: Sequence[str]) -> float:
        """Work out the number that some words spell; 0 if they spell none."""
        total = part = 0.0
        for word in words:
            if scale := self.scales.get(word) or self.vague.get(word):
                part = (part or (_VAGUE if word in self.vague else 1)) * scale
                if scale >= 1000:
                    total, part = total + part, 0.0
            elif word in self.values:
                part += self.values[word]
            elif word[0].isdigit():
                is_decimal = word[-2:-1] in (".", ",")
                figures = float(word.replace(",", ".") if is_decimal else word.replace(",", "").replace(".", ""))
                part = part * 1000 + figures  # "15 000"
        return total + part


@cache
def numerals(language: str) -> Numerals:
    """Load a language's number words."""
    return Numerals(language)
