"""The content words of a text, in dictionary form."""

from collections.abc import Iterable, Iterator

from micnn.text.pipelines import parse

_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ"})


def lemmatize(texts: Iterable[str], language: str) -> Iterator[list[str]]:
    """Yield each text's content lemmas, in lower case and in order."""
    for doc in parse(texts, language, without=("parser", "ner")):
        yield [token.lemma_.lower() for token in doc if token.pos_ in _CONTENT and token.is_alpha and not token.is_stop]
