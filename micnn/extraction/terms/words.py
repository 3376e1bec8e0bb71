"""The words of key sentences that can be terms, with names kept whole and outlets left out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from micnn.languages import LANGUAGES, facts
from micnn.records import Analysis
from micnn.text.folding import fold
from micnn.text.lemmas import content_lemma
from micnn.text.pipelines import parse

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# A longer run of capitals is a description ("Railway Station Masters Union"), and its words count one by one.
_LONGEST_NAME = 3
_ADDRESS = r"(?<!\S)(?:https?://|www\.|pic\.twitter|[@#])\S+"
_COMPOUND = re.compile(r"(?<![\w-])[^\W\d_]{2,}+(?:-[^\W\d_]++){1,2}(?![\w-])")


class Word(NamedTuple):
    """A word or a name as it is written, and its lemma. A name's lemma is None."""

    form: str
    lemma: str | None


# A collection repeats a few thousand words a million times.
_shared_word = lru_cache(100_000)(Word)


def key_sentences(analysis: Analysis) -> list[str]:
    """Return an article's key sentences, or its best one where the model marked none."""
    sentences = analysis["sentences"]
    marked = [sentence["text"] for sentence in sentences if sentence["key"]]
    return marked or [max(sentences, key=lambda sentence: sentence["probability"])["text"]]


@cache
def _stop_words(language: str) -> frozenset[str]:
    return frozenset(fold(facts(language, "terms")["stop_words"]).split())


def _names_pattern(names: Iterable[str]) -> str:
    """Match names by their capitals, which tell "La Jornada" from "la jornada de protesta"."""
    spellings = {spelling.strip() for name in names for spelling in (name, name.upper())} - {""}
    longest_first = (r"\s+".join(map(re.escape, name.split())) for name in sorted(spellings, key=len, reverse=True))
    return rf"(?<!\w)(?:{'|'.join(longest_first)})(?!\w)"


@cache
def _clutter(language: str) -> re.Pattern[str]:
    outlets = (name for code in LANGUAGES for name in facts(code, "terms")["outlets"].split(","))
    return re.compile("|".join([_ADDRESS, _names_pattern(outlets), *facts(language, "terms")["stop_patterns"]]))


def _lemma(token: Token, language: str) -> str | None:
    lemma = content_lemma(token, language)
    for wrong, right in facts(language, "terms")["singular_endings"].items():
        if lemma and lemma.endswith(wrong) and token.pos_ != "PROPN" and "Number=Plur" in token.morph:
            return lemma.removesuffix(wrong) + right
    return lemma


def _compound_lemma(first: Token, form: str) -> str:
    """Put the last part in the singular: "counter-protester"."""
    parts = first.doc.char_span(first.idx, first.idx + len(form))
    if parts and parts[-1].pos_ == "NOUN":
        form = form.removesuffix(parts[-1].text) + parts[-1].lemma_
    return form.lower()


def _words(doc: Doc, language: str, own_outlet: str | None) -> Iterator[Word]:
    text, stop_words = doc.text, _stop_words(language)
    found = [
        *_clutter(language).finditer(text),
        *(re.finditer(_names_pattern([own_outlet]), text) if own_outlet else ()),
    ]
    left_out = {place for match in found for place in range(*match.span())}
    # Some tokenizers cut "anti-government" and "sit-in" in three.
    compounds = {match.start(): match[0] for match in _COMPOUND.finditer(text)}
    names: list[str] = []

    def end_name() -> list[Word]:
        forms = [" ".join(names)] if 0 < len(names) <= _LONGEST_NAME else names.copy()
        names.clear()
        return [_shared_word(form, None) for form in forms]

    read_up_to = 0
    for token in doc:
        if token.idx < read_up_to:
            continue
        form = compounds.get(token.idx, token.text)
        read_up_to = token.idx + len(form)
        lemma = _lemma(token, language) if form == token.text else _compound_lemma(token, form)
        if not lemma or token.idx in left_out or not stop_words.isdisjoint((fold(lemma), fold(form))):
            yield from end_name()
        elif token.pos_ == "PROPN" and form[0].isupper():
            names.append(form)
        else:
            yield from end_name()
            yield _shared_word(form, lemma)
    yield from end_name()


def find_words(
    articles: Sequence[Sequence[str]], language: str, outlets: Sequence[str | None] | None = None
) -> Iterator[list[list[Word]]]:
    """Yield the words of each sentence of each article. `outlets` names the articles' own outlets, where known."""
    docs = parse((sentence for sentences in articles for sentence in sentences), language, without=("parser", "ner"))
    for sentences, outlet in zip(articles, outlets or [None] * len(articles), strict=True):
        yield [list(_words(next(docs), language, outlet)) for _ in sentences]
