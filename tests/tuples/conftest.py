import pytest

from micnn.extraction.parsed import ParsedSentence
from micnn.extraction.tuples import extract_tuples
from micnn.text.pipelines import parse


@pytest.fixture(scope="session")
def tuples_of():
    def find(sentence, language, style="full"):
        doc = next(parse([sentence], language, without=("ner",)))
        found = extract_tuples(ParsedSentence(0, 0, doc), language, style)
        return [(one["arg1"], one["relation"], one["arg2"]) for one in found]

    return find
