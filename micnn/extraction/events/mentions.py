"""Candidate values, and the clues about where each stands."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from micnn.extraction.events.words import Hit, Words

_QUOTES = frozenset('"“”«»')
_DISTANCES = (1, 2, 4, 8, 15)
_FARTHEST = 40
_SUBJECT_REACH = 7
_YEAR = re.compile(r"(?:19|20)\d\d")


class Mention(NamedTuple):
    """The words from `first` up to `stop`. Mentions of one `identity` are one value; `clues` are what is weighed."""

    first: int
    stop: int
    identity: str
    value: str | int | None
    clues: list[str]


def band(number: int, edges: tuple[int, ...] = (1, 2, 3, 5, 9)) -> int:
    """Round a count up to one of a few sizes."""
    return bisect_left(edges, number)


class Scene:
    """What an article says was done, and which of its sentences are worth reading closely."""

    def __init__(self, words: Words) -> None:
        self.words = words
        actions, outcomes = words.hits(words.lexicon.actions), words.hits(words.lexicon.outcomes)
        peers = {index for hit in (*actions, *outcomes) for index in range(hit.first, hit.stop)}
        self.actions = [hit for hit in actions if words.happened(hit, peers)]
        self.outcomes = [hit for hit in outcomes if words.happened(hit, peers) and not self._befell_none(hit)]
        self.cues = words.hits(words.lexicon.cues)
        self.cue_starts = {
            hit.first for hit in self.cues if hit.name != "over" and not words.is_any(hit.first, "prefix")
        }
        self.action_at = {index: hit for hit in actions for index in range(hit.first, hit.stop)}
        self._acting = {words.sentence[hit.first] for hit in self.actions}
        self._unrealised = {words.sentence[hit.first] for hit in set(actions) - set(self.actions)}
        self._demanding = {words.sentence[index] for index in self.cue_starts}
        # The capitalised words that somewhere stand after something other than "of".
        self.lone_names = {
            words.forms[index]
            for index in range(1, len(words.forms))
            if words.is_capital(index) and self._stands_alone(index)
        }
        self._key_rank = {number: rank for rank, number in enumerate(sorted(words.key))}
        self._sentence_clues: dict[int, list[str]] = {}
        self.read = sorted(words.key | self._acting | self._demanding | set(range(min(2, len(words.sentences)))))

    def _befell_none(self, hit: Hit) -> bool:
        """Catch "no police officers were hurt", where the negation stands before the subject."""
        for index in range(hit.first - 1, max(hit.first - _SUBJECT_REACH, 0), -1):
            if self.words.is_any(index, "none"):
                return True
            is_verb = self.words.tag(index) == "VERB" and not self.words.is_any(index, "bridge")
            if is_verb or self.words.tag(index) == "PUNCT" or self.words.is_any(index, "clause", "and"):
                break
        return False

    def _stands_alone(self, index: int) -> bool:
        lead = self.lead_in(index)
        return not (self.words.is_any(lead, "of") or self.words.is_any(max(lead - 1, 0), "memorial"))

    def _describe(self, number: int) -> Iterator[str]:
        words, indices = self.words, self.words.sentences[number]
        is_key = number in words.key
        yield f"key={is_key}"
        yield f"key={is_key} acting={number in self._acting}"
        yield f"sentence={band(number, (0, 1, 2, 4, 8))}"
        yield f"key rank={band(self._key_rank.get(number, -1), (-1, 0, 1, 3))}"
        yield f"key count={band(len(words.key))}"
        yield f"demanding={number in self._demanding}"
        kinds = {kind for index in indices for kind in words.kinds[index]}
        yield from (f"sentence has {kind}" for kind in ("said", "past", "aside", "police", "crowd") if kind in kinds)
        if number in self._unrealised:
            yield "sentence has unrealised action"
        if any(words.is_future(index) for index in indices):
            yield "sentence has future"
        if any(_YEAR.fullmatch(words.forms[index]) for index in indices):
            yield "sentence has year"
        if not is_key and {number - 1, number + 1} & words.key:
            yield "beside key"
        if any(words.forms[index] in _QUOTES for index in indices):
            yield "sentence has quotes"

    def nearest(self, hits: list[Hit], index: int, side: int) -> Hit | None:
        """Find the closest hit before (-1) or after (0) a word, in its sentence."""
        place = bisect_left(hits, (index,)) + side
        if not 0 <= place < len(hits) or abs(hits[place].first - index) > _FARTHEST:
            return None
        return hits[place] if self.words.sentence[hits[place].first] == self.words.sentence[index] else None

    def lead_in(self, first: int) -> int:
        """Find the word that introduces a phrase, before its article."""
        return first - 1 - self.words.is_any(first - 1, "article")

    def clues(self, first: int, stop: int) -> list[str]:
        """Describe a phrase's sentence and neighbours."""
        words, number = self.words, self.words.sentence[first]
        if number not in self._sentence_clues:
            self._sentence_clues[number] = list(self._describe(number))
        lead = self.lead_in(first)
        clues = [*self._sentence_clues[number], f"after {words.lexicon.language} {words.forms[lead]}"]
        clues += [f"after a {kind}" for kind in words.kinds[lead]]
        clues += [f"before a {kind}" for kind in words.kinds[stop]]
        clues.append(f"before {words.tag(stop)}")
        if action := self.nearest(self.actions, first, -1):
            clues += [f"action behind={band(lead + 1 - action.stop, _DISTANCES)}", f"behind is {action.name}"]
        if ahead := self.nearest(self.actions, stop, 0):
            clues.append(f"action ahead={band(ahead.first - stop, _DISTANCES)}")
        cue = self.nearest(self.cues, lead + 1, -1)
        if cue and not (action and action.first > cue.first):
            clues += [f"in {cue.name}", f"{cue.name} behind={band(lead + 1 - cue.stop, (0, 1, 4, 8))}"]
        if (cue := self.nearest(self.cues, stop, 0)) and cue.name != "over":
            clues.append(f"cue ahead={band(cue.first - stop, (1, 4))}")
        return clues
