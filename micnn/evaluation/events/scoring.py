"""The scoring rule: a value is right when a labelled value has its head word."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from micnn.extraction.events.words import stem
from micnn.text.folding import fold
from micnn.text.pipelines import parse
from micnn.text.sentences import Span, split_sentences


def stems(text: str) -> set[str]:
    """List a text's words as they are compared."""
    return {stem(word) for word in re.findall(r"\w+", fold(text))}


class Heads:
    """An article, parsed whole, that gives any span's head word."""

    def __init__(self, text: str, language: str) -> None:
        spans = split_sentences(text, language)
        self._starts = [start for start, _ in spans]
        self.docs = list(parse((text[start:end] for start, end in spans), language, without=("lemmatizer",)))

    def __call__(self, span: Span) -> set[str]:
        """Give the stems of a span's root: one, or more if it has a hyphen."""
        number = bisect_right(self._starts, span[0]) - 1
        doc, offset = self.docs[number], self._starts[number]
        tokens = doc.char_span(span[0] - offset, min(span[1] - offset, len(doc.text)), alignment_mode="expand")
        return stems(tokens.root.text) if tokens else set()


@dataclass
class Tally:
    """Counts of extracted values and of labelled ones, over articles."""

    extracted: int = 0
    right: int = 0
    labelled: int = 0
    found: int = 0

    def add(self, heads: Sequence[set[str]], labelled: Collection[set[str]]) -> None:
        """Count one article, from its extracted values' head words and its labelled values' words."""
        self.extracted += len(heads)
        self.right += sum(is_right(head, labelled) for head in heads)
        self.labelled += len(labelled)
        self.found += sum(is_right(value, heads) for value in labelled)

    @property
    def precision(self) -> float:
        return self.right / max(self.extracted, 1)

    @property
    def recall(self) -> float:
        return self.found / max(self.labelled, 1)

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def is_right(head: set[str], labelled: Iterable[set[str]]) -> bool:
    """Tell whether any labelled value has a head word."""
    return any(head & value for value in labelled)
