"""Multi-faceted event recognition: an article reports an event if one sentence holds two of its three facets."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from micnn.extraction.subevents.grammar import grammar_of
from micnn.extraction.subevents.lexicon import Lexicon
from micnn.extraction.subevents.matching import Match
from micnn.languages import facts
from micnn.text.document import Document
from micnn.text.keywords import count_protest_words
from micnn.text.tokens import words_of


class Dictionaries(NamedTuple):
    """Nouns for who acts, and verb phrases for why and for what they do."""

    agents: list[str]
    purposes: list[str]
    events: list[str]


def states_purpose(words: Sequence[str], verb: int, language: str) -> bool:
    """Tell whether a verb stands as in "to demand" or "demanding"."""
    known = facts(language, "subevents")["facets"]
    return words[verb].endswith(known["gerund"]) or (verb > 0 and words[verb - 1] in known["purpose_markers"].split())


class Recogniser:
    """`subevents` are added to the event phrases."""

    def __init__(self, dictionaries: Dictionaries, language: str, subevents: Iterable[str] = ()) -> None:
        self.language = language
        self._stem = grammar_of(language).noun_stem
        self._agents = {self._stem(word) for agent in dictionaries.agents for word in words_of(agent)}
        self._purposes = Lexicon(dictionaries.purposes, language).matcher
        self._events = Lexicon([*dictionaries.events, *subevents], language).matcher

    def purposes(self, words: Sequence[str]) -> list[Match]:
        return [match for match in self._purposes.find(words) if states_purpose(words, match.first, self.language)]

    def _count_facets(self, sentence: str) -> int:
        words = words_of(sentence)
        purposes = {match.first for match in self.purposes(words)}
        has_event = any(match.first not in purposes for match in self._events.find(words))
        return bool(purposes) + has_event + (not self._agents.isdisjoint(map(self._stem, words)))

    def recognises(self, document: Document, facets: int = 2) -> bool:
        return any(self._count_facets(sentence) >= facets for sentence in document.sentences)

    def passes_filter(self, document: Document) -> bool:
        """Apply the paper's corpus filter: two facets in an article with a protest word, three in one without."""
        return self.recognises(document, 2 if count_protest_words(document.text, self.language) else 3)
