"""An article as a row of words, some of which have been parsed."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from micnn.extraction.events.lexicon import Classes, lexicon
from micnn.extraction.parsed import ParsedSentence
from micnn.records import Sentence
from micnn.text.folding import fold
from micnn.text.sentences import Span

if TYPE_CHECKING:
    from spacy.tokens import Token

_LETTERS = r"[\w\u0300-\u036f\u00ad\u200b]"
_POSSESSIVE = r"['’][sS]\b"
_WORD = re.compile(
    rf"\d{{1,3}}(?:[.,]\d{{3}})+\b|(?i:anti|pr[oó])-(?=\w)|{_POSSESSIVE}"
    rf"|\w{_LETTERS}*(?:(?!{_POSSESSIVE})[-.'’]\w{_LETTERS}*)*|\S"
)
# Stands between sentences, so that no pattern runs from one into the next.
BREAK = "¶"
_REACH = 7
# "LIMA, PERU." is no longer than this, and its capitals do mark names.
_DATELINE = 4
_UNKNOWN: frozenset[str] = frozenset()
LINKS = ("article", "of", "at", "toward", "by", "and", "subordinator")


@lru_cache(maxsize=50_000)
def _form(word: str) -> str:
    return fold(word).replace("’", "'").replace(" ", "") or "_"


def stem(form: str) -> str:
    """Cut a folded word down to what its inflections share."""
    return form.removesuffix("s")[:5]


class Hit(NamedTuple):
    """The words from `first` up to `stop`, and the class that they belong to."""

    first: int
    stop: int
    name: str


class Words:
    """Parallel lists, an entry a word: its span, folded form, kinds, sentence and, where parsed, spaCy token."""

    def __init__(self, text: str, judged: Sequence[Sentence], parsed: Sequence[ParsedSentence], language: str) -> None:
        self.text, self.judged = text, judged
        self.lexicon = lexicon(language)
        self.spans, self.forms, self.sentence = [(0, 0)], [BREAK], [0]
        self.sentences: list[range] = []
        for number, one in enumerate(judged):
            start, end = one["start"], one["end"]
            spans = [word.span() for word in _WORD.finditer(text, start, end)]
            self.sentences.append(range(len(self.spans), len(self.spans) + len(spans)))
            self.spans += [*spans, (end, end)]
            self.forms += [*(_form(text[left:right]) for left, right in spans), BREAK]
            self.sentence += [number] * (len(spans) + 1)
        self.kinds = [self.lexicon.kinds.get(form, _UNKNOWN) for form in self.forms]
        self.counts = Counter(self.forms)
        self.line = f" {' '.join(self.forms)} "
        self._line_starts = [0, *accumulate(len(form) + 1 for form in self.forms)]
        self.tokens: list[Token | None] = [None] * len(self.forms)
        for sentence in parsed:
            self._attach(sentence)
        self.capitals = self._find_capitals()
        self.has_headline = self.forms[self.sentences[0][-1]] != "."

    def _attach(self, sentence: ParsedSentence) -> None:
        index = bisect_left(self.spans, (sentence.start, sentence.start + 1))
        for token in sentence.doc:
            end = sentence.start + token.idx + len(token)
            while index < len(self.spans) and self.spans[index][0] < end:
                self.tokens[index] = token
                index += 1

    def _find_capitals(self) -> list[bool]:
        capitals = [self.text[start:end][:1].isupper() for start, end in self.spans]
        is_lower = self.text.islower()
        for indices in self.sentences:
            start, end = self.span(indices.start, indices.stop)
            # Where the case says nothing, only the parser can tell a name.
            if is_lower or (len(indices) > _DATELINE and self.text[start:end].isupper()):
                for index in indices:
                    capitals[index] = (token := self.tokens[index]) is not None and token.pos_ == "PROPN"
        return capitals

    def written(self, index: int) -> str:
        """Return a word as the article has it."""
        start, end = self.spans[index]
        return self.text[start:end]

    def span(self, first: int, stop: int) -> Span:
        """Give the characters that some words cover."""
        return self.spans[first][0], self.spans[stop - 1][1]

    def longest(self, first: int, stop: int) -> int:
        """Find the longest of some words."""
        return max(range(first, stop), key=lambda index: len(self.forms[index]))

    def is_capital(self, index: int) -> bool:
        """Tell whether a word is written as a name would be."""
        return self.capitals[index]

    def is_content(self, index: int) -> bool:
        """Tell a word that means something by itself from one that links others."""
        return self.forms[index][0].isalnum() and not self.is_any(index, *LINKS)

    def index_of(self, token: Token, near: int) -> int:
        """Find the word of a token, given another word of its sentence."""
        start = self.spans[self.sentences[self.sentence[near]].start][0]
        return min(bisect_left(self.spans, (start + token.idx, 0)), len(self.spans) - 1)

    def is_any(self, index: int, *kinds: str) -> bool:
        """Tell whether a word is of one of the kinds."""
        return not self.kinds[index].isdisjoint(kinds)

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, int, re.Match[str]]]:
        """Yield each match of a `whole_words` pattern, after the index of its first word and the one past its last."""
        for match in pattern.finditer(self.line):
            yield bisect_left(self._line_starts, match.start()), bisect_left(self._line_starts, match.end()), match

    def hits(self, classes: Classes) -> list[Hit]:
        """List the places where the classes occur."""
        return [Hit(first, stop, classes.name(match)) for first, stop, match in self.find(classes.pattern)]

    def is_future(self, index: int) -> bool:
        """Tell whether a word puts what stands near it in the future."""
        if "lasting" in self.kinds[index] or "lasting" in self.kinds[min(index + 1, len(self.kinds) - 1)]:
            return False
        return "plan" in self.kinds[index] or self.written(index).lower().endswith(self.lexicon.future_endings)

    def happened(self, hit: Hit, peers: Collection[int] = ()) -> bool:
        """Tell whether a hit is neither denied nor only planned. `peers` are the words that it may be listed with."""
        for index in range(hit.first - 1, max(hit.first - _REACH, 0), -1):
            if "negation" in self.kinds[index] or self.is_future(index):
                return False
            in_list = index in peers or (self.forms[index] == "," and index - 1 in peers)
            if not (in_list or self.is_any(index, "bridge", "article", "and")):
                break
        for index in range(hit.stop, min(hit.stop + _REACH, len(self.forms))):
            if self.is_any(index, "pending") or (self.is_future(index) and self.tag(hit.stop - 1) == "NOUN"):
                return False
            if not self.is_any(index, "bridge") or self.is_any(index, "toward", "of", "at"):
                break
        return True

    def tag(self, index: int) -> str:
        """Give a word's part of speech: the parser's, or else a guess from the lexicon and capitals."""
        if not self.forms[index][0].isalnum():
            return "PUNCT"
        if "prefix" in self.kinds[index]:
            return "ADJ"
        if (token := self.tokens[index]) is not None:
            is_name = token.pos_ == "NOUN" and self._looks_like_name(index)
            return "PROPN" if is_name else token.pos_
        if self.forms[index] in self.lexicon.usual:
            return "NOUN"
        return "PROPN" if self._looks_like_name(index) else ""

    def _looks_like_name(self, index: int) -> bool:
        return self.capitals[index] and self.forms[index - 1] != BREAK and not self.kinds[index]
