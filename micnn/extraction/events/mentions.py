"""Mentions of a value, and the actions, outcomes and cues that they stand among."""

from bisect import bisect_left
from typing import NamedTuple

from micnn.extraction.events.words import Hit, Words

_FARTHEST = 40
_SUBJECT_REACH = 7


class Mention(NamedTuple):
    """The words from `first` up to `stop`. Mentions of one `identity` are one value."""

    first: int
    stop: int
    head: int
    identity: str
    value: str | int | None = None
    is_inner: bool = False


class Scene:
    """What an article says was done, what came of it, and where it says why."""

    def __init__(self, words: Words) -> None:
        self.words = words
        actions, outcomes = words.hits(words.lexicon.actions), words.hits(words.lexicon.outcomes)
        peers = {index for hit in (*actions, *outcomes) for index in range(hit.first, hit.stop)}
        self.actions = [hit for hit in actions if words.happened(hit, peers)]
        self.outcomes = [hit for hit in outcomes if words.happened(hit, peers) and not self._befell_none(hit)]
        self.cues = words.hits(words.lexicon.cues)
        self.action_at = {index for hit in actions for index in range(hit.first, hit.stop)}
        # The capitalised words that somewhere stand after something other than "of".
        self.lone_names = {
            words.forms[index]
            for index in range(1, len(words.forms))
            if words.is_capital(index) and self._stands_alone(index)
        }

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

    def nearest(self, hits: list[Hit], index: int, side: int) -> Hit | None:
        """Find the closest hit before (-1) or after (0) a word, in its sentence."""
        place = bisect_left(hits, (index,)) + side
        if not 0 <= place < len(hits) or abs(hits[place].first - index) > _FARTHEST:
            return None
        return hits[place] if self.words.sentence[hits[place].first] == self.words.sentence[index] else None

    def lead_in(self, first: int) -> int:
        """Find the word that introduces a phrase, before its article."""
        return first - 1 - self.words.is_any(first - 1, "article")
