"""Gather every role's candidate values."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from micnn.extraction.events.dates import find_dates
from micnn.extraction.events.demands import find_demands
from micnn.extraction.events.happenings import find_actions, find_outcomes
from micnn.extraction.events.mentions import Mention, Scene
from micnn.extraction.events.phrases import find_dateline, find_phrases
from micnn.extraction.events.sizes import find_sizes
from micnn.extraction.events.words import Words


class Candidate(NamedTuple):
    """A value's mentions, the best to show first, and the roles that it may have."""

    mentions: list[Mention]
    roles: tuple[str, ...]


def _preference(words: Words, mention: Mention) -> tuple[bool, ...]:
    """Show a value where it stands by itself in a key sentence, and not in a headline, whose grammar misleads."""
    number = words.sentence[mention.first]
    return mention.is_inner, not words.judged[number]["key"], words.has_headline and not number


def _merge(words: Words, mentions: Iterable[Mention], *roles: str) -> Iterator[Candidate]:
    groups = defaultdict(list)
    for mention in sorted(mentions, key=lambda mention: _preference(words, mention)):
        groups[mention.identity].append(mention)
    return (Candidate(group, roles) for group in groups.values())


def find_candidates(scene: Scene, date: datetime.date | None) -> list[Candidate]:
    """List all that may be a value of some role."""
    words = scene.words
    dates, dateline = list(find_dates(scene, date)), list(find_dateline(words))
    nouns = list(find_phrases(scene, [*dates, *dateline]))
    return [
        *_merge(words, [*dateline, *nouns], "participants", "places", "targets"),
        *_merge(words, find_actions(scene), "actions"),
        *_merge(words, dates, "date"),
        *_merge(words, find_demands(scene, dates, nouns), "demands"),
        *_merge(words, find_sizes(scene, dates), "size"),
        *_merge(words, find_outcomes(scene), "outcomes"),
    ]
