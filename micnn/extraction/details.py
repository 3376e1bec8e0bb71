"""Parse the few sentences that matter, once, and run every extractor on them."""

from collections.abc import Callable, Sequence

from micnn.extraction.events import extract_event
from micnn.extraction.parsed import ParsedSentence
from micnn.extraction.subevents import find_subevents
from micnn.extraction.tuples import extract_tuples
from micnn.records import Analysis, Article
from micnn.text.pipelines import parse


def add_details(
    pairs: Sequence[tuple[Analysis, Article]],
    language: str,
    style: str,
    all_sentences: bool,
    notify: Callable[[str], object],
) -> None:
    """Add tuples, the event record and subevents to analyses of one language."""
    wanted = [
        [index for index, sentence in enumerate(analysis["sentences"]) if all_sentences or sentence["key"]]
        for analysis, _ in pairs
    ]
    texts = [pair[0]["sentences"][index]["text"] for pair, some in zip(pairs, wanted, strict=True) for index in some]
    docs = parse(texts, language, notify=notify)
    for (analysis, article), some in zip(pairs, wanted, strict=True):
        sentences = analysis["sentences"]
        parsed = [ParsedSentence(index, sentences[index]["start"], next(docs)) for index in some]
        key = [sentence for sentence in parsed if sentences[sentence.index]["key"]]
        analysis["tuples"] = [found for sentence in parsed for found in extract_tuples(sentence, language, style)]
        analysis["event"] = extract_event(article.text, sentences, key, language, article.date)
        analysis["subevents"] = [found for sentence in parsed for found in find_subevents(sentence, language)]
