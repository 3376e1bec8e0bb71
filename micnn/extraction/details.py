"""Parse the few sentences that matter, once, and run every extractor on them."""

from collections.abc import Callable, Sequence

from micnn.extraction.events import extract_event, sentences_to_parse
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
    for_event = [set(sentences_to_parse(analysis)) for analysis, _ in pairs]
    listed = [
        {index for index, sentence in enumerate(analysis["sentences"]) if all_sentences or sentence["key"]}
        for analysis, _ in pairs
    ]
    wanted = [sorted(event | shown) for event, shown in zip(for_event, listed, strict=True)]
    texts = [pair[0]["sentences"][index]["text"] for pair, some in zip(pairs, wanted, strict=True) for index in some]
    docs = parse(texts, language, notify=notify)
    for (analysis, article), event, shown, some in zip(pairs, for_event, listed, wanted, strict=True):
        sentences = analysis["sentences"]
        parsed = [ParsedSentence(index, sentences[index]["start"], next(docs)) for index in some]
        read = [sentence for sentence in parsed if sentence.index in shown]
        key = {index for index in some if sentences[index]["key"]}
        analysis["tuples"] = [found for sentence in read for found in extract_tuples(sentence, language, style)]
        analysis["event"] = extract_event(
            article.text, [sentence for sentence in parsed if sentence.index in event], key, language, article.date
        )
        analysis["subevents"] = [found for sentence in read for found in find_subevents(sentence, language)]
