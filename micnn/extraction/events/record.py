"""Fill an event record from an article and its parsed key sentences."""

import datetime
from collections.abc import Sequence

from micnn.extraction.events.candidates import find_candidates
from micnn.extraction.events.inputs import encode
from micnn.extraction.events.mentions import Mention, Scene
from micnn.extraction.events.ranking import THRESHOLDS, choose, shipped_ranker
from micnn.extraction.events.traits import word_traits
from micnn.extraction.events.words import Words
from micnn.extraction.parsed import ParsedSentence
from micnn.records import ROLES, EventRecord, EventValue, Sentence


def _event_value(words: Words, mention: Mention) -> EventValue:
    start, end = words.span(mention.first, mention.stop)
    return {"text": words.text[start:end], "start": start, "end": end, "value": mention.value}


def extract_event(
    text: str, sentences: Sequence[Sentence], key: Sequence[ParsedSentence], language: str, date: datetime.date | None
) -> EventRecord:
    """Fill the roles that an article gives. With no key sentence, all is empty."""
    record: EventRecord = {role: [] for role in ROLES}
    if not key:
        return record
    words = Words(text, sentences, key, language)
    scene, ranker = Scene(words), shipped_ranker()
    if candidates := find_candidates(scene, date):
        inputs = encode(words, word_traits(scene, candidates), candidates, ranker.rows)
        for role, chances in ranker.chances(inputs).items():
            record[role] = [_event_value(words, one) for one in choose(words, candidates, chances, THRESHOLDS[role])]
    return record
