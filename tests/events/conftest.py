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
        key = [index for index in key if index < len(spans)]
        docs = parse([text[slice(*spans[index])] for index in key], language)
        parsed = [ParsedSentence(index, spans[index][0], doc) for index, doc in zip(key, docs, strict=True)]
        return extract_event(text, parsed, key, language, date)

    return record_of
