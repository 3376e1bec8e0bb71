import datetime

import pytest

from micnn.extraction.events import extract_event
from micnn.extraction.parsed import ParsedSentence
from micnn.text.pipelines import parse
from micnn.text.sentences import split_sentences

WEDNESDAY = datetime.date(2019, 3, 6)


@pytest.fixture(scope="session")
def record_of():
    """Extract an invented article's record, given which of its sentences are key."""

    def record_of(text, language, key=(0,), date=WEDNESDAY):
        spans = split_sentences(text, language)
        sentences = [
            {"start": start, "end": end, "probability": 0.95 if index in key else 0.3, "key": index in key}
            for index, (start, end) in enumerate(spans)
        ]
        key = [index for index in key if index < len(spans)]
        docs = parse([text[slice(*spans[index])] for index in key], language)
        parsed = [ParsedSentence(index, spans[index][0], doc) for index, doc in zip(key, docs, strict=True)]
        return extract_event(text, sentences, parsed, language, date)

    return record_of
