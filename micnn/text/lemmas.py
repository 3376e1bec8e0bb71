"""The content words of a text, in dictionary form."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from micnn.languages import facts
from micnn.text.fetching import Notify
from micnn.text.pipelines import parse

if TYPE_CHECKING:
    from spacy.tokens import Token

# Letters, as in "sem-terra" and "u.s.", but no figures, addresses or symbols.
_WORD = re.compile(r"[^\W\d_]{2,}(?:['-][^\W\d_]+)*\.?|(?:[^\W\d_]{1,2}\.){2,}")
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ"})


@lru_cache(100_000)
def _term(lemma: str, language: str) -> str | None:
    # spaCy's own stop lists hold words that matter here: "estado", "acuerdo", "povo", "apoio", "front".
    term = lemma.lower()
    return term if _WORD.fullmatch(term) and term not in facts(language, "pipeline")["stop_lemmas"].split() else None


def content_lemma(token: Token, language: str) -> str | None:
    """Return the lower-case lemma of a noun, name, verb or adjective that is no stop word."""
    return _term(token.lemma_, language) if token.pos_ in _CONTENT else None


def lemmatize(texts: Iterable[str], language: str, notify: Notify | None = None) -> Iterator[list[str]]:
    """Yield each text's content lemmas, in order."""
    for doc in parse(texts, language, without=("parser", "ner"), notify=notify):
        yield [term for token in doc if (term := content_lemma(token, language))]
