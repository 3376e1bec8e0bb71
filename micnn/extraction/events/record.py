"""Fill an event record from an article's parsed sentences."""

import datetime
from collections.abc import Collection, Sequence

from micnn.extraction.parsed import ParsedSentence
from micnn.records import ROLES, EventRecord
from micnn.text.keywords import count_protest_words


def extract_event(
    text: str, sentences: Sequence[ParsedSentence], key: Collection[int], language: str, date: datetime.date | None
) -> EventRecord:
    """Fill the roles that the sentences give. `key` holds the indexes of the key sentences."""
    record: EventRecord = {role: [] for role in ROLES}
    for sentence in sentences:
        if sentence.index not in key:
            continue
        doc = sentence.doc
        found = {
            "participants": [doc[t.left_edge.i : t.i + 1] for t in doc if t.dep_ == "nsubj" and t.pos_ == "NOUN"][:1],
            "actions": [doc[t.i : t.i + 1] for t in doc if count_protest_words(t.text, language)][:1],
            "places": [entity for entity in doc.ents if entity.label_ in ("LOC", "GPE", "FAC")],
        }
        for role, spans in found.items():
            for span in spans:
                start, end = sentence.start + span.start_char, sentence.start + span.end_char
                if all(value["text"] != span.text for value in record[role]):
                    record[role].append({"text": text[start:end], "start": start, "end": end, "value": None})
    return record
