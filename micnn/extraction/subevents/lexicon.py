"""A language's subevent phrases, ready to be looked for."""

import csv
from collections.abc import Iterable
from functools import cache

from micnn.extraction.subevents.grammar import grammar_of
from micnn.extraction.subevents.matching import Matcher
from micnn.extraction.subevents.phrases import Phrase
from micnn.paths import ASSETS

SHIPPED_SUBEVENTS = ASSETS / "subevents"
PHRASES_FILE = "phrases.csv"


class Lexicon:
    """Takes wordings that start with an infinitive, such as "burn tires"."""

    def __init__(self, wordings: Iterable[str], language: str) -> None:
        self.wordings = {Phrase.of(wording, grammar_of(language)): wording for wording in wordings}
        self.matcher = Matcher(self.wordings, language)


@cache
def shipped_lexicon(language: str) -> Lexicon:
    with (SHIPPED_SUBEVENTS / PHRASES_FILE).open(encoding="utf-8-sig", newline="") as file:
        return Lexicon((row["phrase"] for row in csv.DictReader(file) if row["language"] == language), language)
