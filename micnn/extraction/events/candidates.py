"""Gather every role's candidate values."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from micnn.extraction.events.dates import find_dates
from micnn.extraction.events.demands import find_demands
from micnn.extraction.events.happenings import find_actions, find_outcomes
from micnn.extraction.events.mentions import Mention, Scene, band
from micnn.extraction.events.phrases import find_dateline, find_phrases
from micnn.extraction.events.sizes import find_sizes
from micnn.extraction.events.words import Words


class Candidate(NamedTuple):
    """A value: the mention that stands for it, and the clues from all of its mentions."""

    mention: Mention
    clues: set[str]


def _merge(words: Words, mentions: Iterable[Mention]) -> list[Candidate]:
    groups = defaultdict(list)
    for mention in mentions:
        groups[mention.identity].append(mention)
    candidates = []
    for group in groups.values():
        in_key = [mention for mention in group if words.sentence[mention.first] in words.key]
        clues = {clue for mention in group for clue in mention.clues}
        clues |= {f"mentions={band(len(group))}", f"key mentions={band(len(in_key), (0, 1, 2))}"}
        candidates.append(Candidate((in_key or group)[0], clues))
    return candidates


def find_candidates(words: Words, date: datetime.date | None) -> dict[str, list[Candidate]]:
    """List each role's candidates."""
    scene = Scene(words)
    dates = list(find_dates(scene, date))
    phrases = _merge(words, [*find_dateline(scene), *find_phrases(scene, dates)])
    return {
        "participants": phrases,
        "actions": _merge(words, find_actions(scene)),
        "places": phrases,
        "date": _merge(words, dates),
        "demands": _merge(words, find_demands(scene, dates)),
        "targets": phrases,
        "size": _merge(words, find_sizes(scene)),
        "outcomes": _merge(words, find_outcomes(scene)),
    }
