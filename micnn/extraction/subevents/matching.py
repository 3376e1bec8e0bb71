"""Find known phrases in a run of words, in any inflection and without a parse."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from micnn.extraction.subevents.grammar import grammar_of
from micnn.extraction.subevents.phrases import Phrase

# How many words may stand between a verb and its noun, or a link and its noun: "blocked the main coastal road".
_GAP = 4
_NEGATOR_REACH = 3
_CACHED_WORDS = 200_000
_INSIDE_PHRASES = frozenset("-\"'“”’")


class Match(NamedTuple):
    """`first` and `last` are the positions of the phrase's outer words."""

    phrase: Phrase
    first: int
    last: int


class Matcher:
    """Methods take folded words. A phrase without a noun matches its verb alone."""

    def __init__(self, phrases: Iterable[Phrase], language: str) -> None:
        self.grammar = grammar_of(language)
        self._by_verb: dict[str, dict[tuple[str, str], Phrase]] = defaultdict(dict)
        for phrase in phrases:
            self._by_verb[phrase.verb][phrase.link, phrase.noun] = phrase
        self.phrases_of = lru_cache(_CACHED_WORDS)(self._phrases_of)

    def _phrases_of(self, word: str) -> dict[tuple[str, str], Phrase]:
        """Return the phrases that the word can be the verb of, by link and noun stem."""
        verbs = sorted(self.grammar.infinitives(word) & self._by_verb.keys())
        return {rest: phrase for verb in verbs for rest, phrase in self._by_verb[verb].items()}

    def _is_boundary(self, word: str) -> bool:
        return word in self.grammar.boundaries or not (word[:1].isalnum() or word in _INSIDE_PHRASES)

    def negates(self, words: Sequence[str], position: int) -> bool:
        """Tell whether the word at a position is a true negation."""
        following = words[position + 1] if position + 1 < len(words) else ""
        return words[position] in self.grammar.negators and following not in self.grammar.after_false_negator

    def is_negated(self, words: Sequence[str], verb: int) -> bool:
        """Tell whether a negation stands just before a verb, in its clause."""
        reach = _NEGATOR_REACH
        if verb and words[verb - 1] in self.grammar.alternatives and not self.negates(words, verb - 1):
            verb, reach = verb - 1, reach + _GAP  # "Did not burn tires or block roads"
        for position in range(verb - 1, max(verb - reach, 0) - 1, -1):
            if self.negates(words, position):
                return True
            if self._is_boundary(words[position]) or words[position] in self.grammar.prepositions:
                break
        return False

    def _complements(self, words: Sequence[str], verb: int) -> Iterator[tuple[str, int]]:
        """Yield each link and position at which the verb's noun could stand."""
        grammar = self.grammar
        yield "", verb
        links, last_link = [""], verb
        for position in range(verb + 1, len(words)):
            word = words[position]
            if position - last_link > _GAP + 1 or self._is_boundary(word) or word in grammar.negators:
                return
            if word not in grammar.prepositions:
                yield from ((link, position) for link in links)
            elif words[position - 1] in grammar.quantities:
                last_link = position
            elif "" in links:
                # The Portuguese "a" is an article too.
                links, last_link = [grammar.prepositions[word], *([""] if word in grammar.articles else [])], position
            elif position - last_link > 1:
                return

    def find(self, words: Sequence[str]) -> Iterator[Match]:
        """Yield the phrases that the words hold and do not negate."""
        for verb, phrases in enumerate(map(self.phrases_of, words)):
            if phrases and not self.is_negated(words, verb):
                for link, last in self._complements(words, verb):
                    noun = self.grammar.noun_stem(words[last]) if last != verb else ""
                    if phrase := phrases.get((link, noun)):
                        yield Match(phrase, verb, last)
