"""Split news into sentences, as offsets into the text as given."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

from micnn.languages import facts
from micnn.text.folding import fold

Span = tuple[int, int]

_CLOSERS = "\"'»”’)]"
_OPENERS = "\"'«“‘([¿¡—–-"
# The leading character class lets the engine skip ordinary text quickly.
_CANDIDATE = re.compile(
    rf"""[.!?…\n\r\f\u2028\u2029]
    (?: (?<=[.!?…]) [.!?…]*+ [{re.escape(_CLOSERS)}]*+ (?:\ [»”](?=\s))? )?+
    (\s*+)""",
    re.VERBOSE,
)
_LINE_BREAK = re.compile(r"\r\n|[\n\r\f\u2028\u2029]")
_GLUED_START = re.compile(r"(?<=[a-záéíóúãõç\"”»)]{2}\.)[“«¿¡]?[A-ZÁÉÍÓÚ](?:[a-záéíóúñãõç]|\s[a-z])")
_NEXT_WORD = re.compile(rf"[{re.escape(_OPENERS)} ]{{0,4}}(\w{{0,20}}\.?)")
_ACRONYM = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]")
_LONGEST_ABBREVIATION = 12
_WRAP_WIDTHS = range(25, 141)
# In a proportional font, full lines differ this much in their count of characters.
_FULL_LINE = 0.8


@dataclass(frozen=True)
class _Rules:
    titles: frozenset[str]
    before_numbers: frozenset[str]
    abbreviations: frozenset[str]
    openers: frozenset[str]
    connectives: frozenset[str]


@cache
def _rules(language: str) -> _Rules:
    return _Rules(**{name: frozenset(words.split()) for name, words in facts(language, "text").items()})


class _Splitter:
    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self.rules = _rules(language)

    @cached_property
    def has_capitals(self) -> bool:
        return not self.text.islower()

    @cached_property
    def wrap_width(self) -> int | None:
        """The width at which lines were broken mid-sentence, if they were."""
        lines = [line for line in map(str.strip, self.text.splitlines()) if line]
        width = sorted(map(len, lines))[int(len(lines) * 0.9)]
        if width not in _WRAP_WIDTHS:
            return None
        unfinished = [
            (line, following)
            for line, following in pairwise(lines)
            if len(line) >= _FULL_LINE * width and line.rstrip(_CLOSERS)[-1:] not in ".!?…"
        ]
        # A list of headlines also has lines of one length, but none that plainly runs on.
        runs_on = any(self._runs_on(line, following[0]) for line, following in unfinished)
        return width if runs_on else None

    def _runs_on(self, line: str, next_character: str) -> bool:
        if line.endswith(",") or (next_character.islower() and self.has_capitals):
            return True
        last_word = line.rpartition(" ")[2]
        # A capital tells "Plan A" from "a", unless the whole line is in capitals.
        return fold(last_word) in self.rules.connectives and (last_word.islower() or line.isupper())

    def _line_ends_sentence(self, start: int, end: int, resume: int) -> bool:
        text = self.text
        line = _LINE_BREAK.split(text[max(start, end - _WRAP_WIDTHS.stop) : end])[-1].rstrip()
        if self._runs_on(line, text[resume]):
            return False
        if self.wrap_width is None:
            return True
        whole_line = _LINE_BREAK.split(text[max(0, end - _WRAP_WIDTHS.stop) : end])[-1].strip()
        next_word = text[resume : resume + 30].split(maxsplit=1)[0]
        return len(whole_line) + 1 + len(next_word) < _FULL_LINE * self.wrap_width

    def _stop_ends_sentence(self, start: int, stop: int, end: int, resume: int) -> bool:
        text, rules = self.text, self.rules
        following = _NEXT_WORD.match(text, resume)[1]  # type: ignore[index]
        if text[resume] in ",;:" or (following[:1].islower() and self.has_capitals):
            return False
        if text[stop:end] != ".":
            return True
        before = text[max(start, stop - _LONGEST_ABBREVIATION) : stop].rsplit(maxsplit=1)
        word = fold(before[-1]).lstrip(_OPENERS) if before else ""
        if word in rules.titles:
            return False
        if word in rules.before_numbers and following[:1].isdigit():
            return False
        if word.isdigit():
            return len(word) > 2 or stop - start > len(word)  # "1." numbers a list
        if (len(word) == 1 and word.isalpha()) or word in rules.abbreviations or _ACRONYM.fullmatch(word):
            return fold(following) in rules.openers or text[resume] in "¿¡"
        return True

    def _ends_sentence(self, start: int, stop: int, end: int, resume: int) -> bool:
        text = self.text
        if text[stop] not in ".!?…":
            gap = text[stop:resume]
            return len(_LINE_BREAK.findall(gap)) > 1 or self._line_ends_sentence(start, stop, resume)
        if end == resume:
            glued = _GLUED_START.match(text, resume)
            return glued is not None and self._stop_ends_sentence(start, stop, end, resume)
        gap = text[end:resume]
        if gap != " " and (breaks := len(_LINE_BREAK.findall(gap))) and (breaks > 1 or self.wrap_width is None):
            return True
        return self._stop_ends_sentence(start, stop, end, resume)

    def split(self) -> list[Span]:
        text = self.text
        start, length = len(text) - len(text.lstrip()), len(text.rstrip())
        spans = []
        for candidate in _CANDIDATE.finditer(text, start, length):
            end, resume = candidate.span(1)
            if resume < length and self._ends_sentence(start, candidate.start(), end, resume):
                while text[end - 1].isspace():
                    end -= 1
                spans.append((start, end))
                start = resume
        if start < length:
            spans.append((start, length))
        return spans


def split_sentences(text: str, language: str) -> list[Span]:
    """Find each sentence's start and end. Together they cover all but the white space between them."""
    return _Splitter(text, language).split()
