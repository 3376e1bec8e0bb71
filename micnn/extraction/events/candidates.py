"""Gather every role's candidate values."""

import datetime
import math
from collections import Counter, defaultdict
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
    """A value: the mention that stands for it, and how strongly (up to 1) each clue holds over all its mentions."""

    mention: Mention
    clues: dict[str, float]


def _merge(words: Words, mentions: Iterable[Mention]) -> list[Candidate]:
    groups = defaultdict(list)
    for mention in mentions:
        groups[mention.identity].append(mention)
    candidates = []
    for group in groups.values():
        in_key = [mention for mention in group if words.sentence[mention.first] in words.key]
        # A headline's grammar misleads the parser, so the body's wording is shown if there is one.
        in_body = [mention for mention in in_key if words.sentence[mention.first] or not words.has_headline]
        counts = Counter(clue for mention in group for clue in set(mention.clues))
        clues = {clue: math.sqrt(count / len(group)) for clue, count in counts.items()}
        clues[f"mentions={band(len(group))}"] = clues[f"key mentions={band(len(in_key), (0, 1, 2))}"] = 1
        candidates.append(Candidate((in_body or in_key or group)[0], clues))
    return candidates


def find_candidates(words: Words, date: datetime.date | None) -> dict[str, list[Candidate]]:
    """List each role's candidates."""
    scene = Scene(words)
    dates, dateline = list(find_dates(scene, date)), list(find_dateline(scene))
    nouns = list(find_phrases(scene, [*dates, *dateline]))
    phrases = _merge(words, [*dateline, *nouns])
    return {
        "participants": phrases,
        "actions": _merge(words, find_actions(scene)),
        "places": phrases,
        "date": _merge(words, dates),
        "demands": _merge(words, find_demands(scene, dates, nouns)),
        "targets": phrases,
        "size": _merge(words, find_sizes(scene, dates)),
        "outcomes": _merge(words, find_outcomes(scene)),
    }
