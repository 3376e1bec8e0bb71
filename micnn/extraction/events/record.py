"""Fill an event record from an article and its parsed sentences."""

import datetime
from collections.abc import Collection, Sequence

from micnn.extraction.events.candidates import find_candidates
from micnn.extraction.events.mentions import Mention
from micnn.extraction.events.ranking import choose, shipped_scales
from micnn.extraction.events.words import Words
from micnn.extraction.parsed import ParsedSentence
from micnn.records import ROLES, EventRecord, EventValue


def _event_value(words: Words, mention: Mention) -> EventValue:
    start, end = words.span(mention.first, mention.stop)
    return {"text": words.text[start:end], "start": start, "end": end, "value": mention.value}


def extract_event(
    text: str, sentences: Sequence[ParsedSentence], key: Collection[int], language: str, date: datetime.date | None
) -> EventRecord:
    """Fill the roles that an article gives. `key` holds the indexes of its key sentences; with none, all is empty."""
    if not key:
        return {role: [] for role in ROLES}
    words = Words(text, sentences, frozenset(key), language)
    candidates, scales = find_candidates(words, date), shipped_scales()
    return {
        role: [_event_value(words, mention) for mention in choose(words, candidates[role], scales[role])]
        for role in ROLES
    }
