"""The terms of a collection's protests. Lemmas are kept in memory only, so they go with a deleted collection."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from micnn.codebook import CLASSES
from micnn.extraction.terms.counting import Mentions
from micnn.extraction.terms.table import TermTable, tabulate
from micnn.extraction.terms.words import Word, find_words, key_sentences
from micnn.io.export.event_row import source_of
from micnn.languages import LANGUAGES
from micnn.workspace.collection import Collection, in_chunks
from micnn.workspace.decisions import NOT_PROTEST, PROTEST
from micnn.workspace.entries import Entry
from micnn.workspace.index import STATES, Filter, Index, load_index

_LIKELY = 0.5
_AT_ONCE = 64


class Passage(NamedTuple):
    """A key sentence that holds a term, the ways in which the term is written there, and its article."""

    entry: Entry
    class_name: str
    sentence: str
    forms: list[str]


class _KeyText(NamedTuple):
    sentences: list[str]
    words: list[list[Word]]


def _protests(index: Index) -> np.ndarray:
    """Pick one report of each story that the analyst confirmed, or that the model flags and they did not reject."""
    states = index.states()
    counts = (states == STATES.index(PROTEST)) | (index.probability >= _LIKELY) & (states != STATES.index(NOT_PROTEST))
    stories = index.select(Filter())
    return stories[counts[stories]]


def protests_by_language(collection: Collection) -> dict[str, int]:
    """Count the protests in each language that has any."""
    index = load_index(collection)
    counts = np.bincount(index.language[_protests(index)], minlength=len(LANGUAGES))
    return {code: int(count) for code, count in zip(LANGUAGES, counts, strict=True) if count}


@dataclass(frozen=True)
class CollectionTerms:
    """The terms of some articles of one language, and the sentences that they stand in."""

    collection: Collection
    table: TermTable
    texts: dict[int, _KeyText]
    mentions: Mentions
    classes: list[str | None]

    def places(self, term: str, class_name: str | None = None) -> list[list[int]]:
        """List where a term stands, in one class or in any: the most likely articles first."""
        wanted = {class_name} if class_name else set(self.table.sizes)
        return [place for place in self.mentions.places(term) if self.classes[place[0]] in wanted]

    def passages(self, term: str, places: Sequence[Sequence[int]]) -> Iterator[Passage]:
        """Fetch the sentences at some of a term's places."""
        keys, forms = list(self.texts), set(self.table.forms(term))
        entries = {entry.key: entry for entry in self.collection.entries({keys[article] for article, _ in places})}
        for article, sentence in places:
            if (entry := entries.get(keys[article])) and (class_name := self.classes[article]):
                text = self.texts[entry.key]
                written = [word.form for word in text.words[sentence] if word.form.lower() in forms]
                yield Passage(entry, class_name, text.sentences[sentence], written)


class _Reading:
    """What is known of one language's articles. After a review, only newly confirmed ones are left to read."""

    def __init__(self, collection: Collection, language: str) -> None:
        self.collection, self.language = collection, language
        self.lock = threading.Lock()
        self._read: dict[int, tuple[int, _KeyText]] = {}
        self._mentions = lru_cache(1)(self._find_mentions)
        self.terms = lru_cache(len(CLASSES))(self._terms)

    def catch_up(self, revision: int, keys: list[int], progress: Callable[[float], object]) -> None:
        """Find the words of the articles that are new, or whose key sentences another model has changed."""
        unchecked = [key for key in keys if key not in self._read or self._read[key][0] != revision]
        for step, entries in enumerate(in_chunks(self.collection.entries(unchecked), _AT_ONCE)):
            changed = {}
            for entry in entries:
                sentences = key_sentences(entry.analysis)
                if entry.key in self._read and self._read[entry.key][1].sentences == sentences:
                    self._read[entry.key] = revision, self._read[entry.key][1]
                else:
                    changed[entry.key] = sentences, source_of(entry.row)
            if changed:
                progress(step * _AT_ONCE / len(unchecked))
                articles, outlets = zip(*changed.values(), strict=True)
                for key, sentences, words in zip(
                    changed, articles, find_words(articles, self.language, outlets), strict=True
                ):
                    self._read[key] = revision, _KeyText(sentences, words)

    def _find_mentions(self, revision: int, keys: tuple[int, ...]) -> Mentions:
        return Mentions([self._read[key][1].words for key in keys])

    def _terms(self, revision: int, keys: tuple[int, ...], codes: tuple[int, ...], coding: str) -> CollectionTerms:
        classes = [CLASSES[coding][code] if code >= 0 else None for code in codes]
        texts = {key: self._read[key][1] for key in keys}
        mentions = self._mentions(revision, keys)
        table = tabulate(mentions.count(classes), classes, CLASSES[coding])
        return CollectionTerms(self.collection, table, texts, mentions, classes)


_reading = lru_cache(2 * len(LANGUAGES))(_Reading)


def collection_terms(
    collection: Collection, language: str, coding: str, progress: Callable[[float], object] = lambda done: None
) -> CollectionTerms:
    """Count by "population" or "event_type": the analyst's class where they chose one, or else the model's."""
    index = load_index(collection)
    positions = _protests(index)
    positions = positions[index.language[positions] == list(LANGUAGES).index(language)]
    keys, codes = index.keys[positions].tolist(), index.classes(coding)[positions].tolist()
    reading = _reading(collection, language)
    with reading.lock:
        reading.catch_up(index.revision, keys, progress)
        return reading.terms(index.revision, tuple(keys), tuple(codes), coding)
