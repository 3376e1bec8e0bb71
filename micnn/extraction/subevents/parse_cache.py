"""Parses kept on disk by sentence, so that a stopped run resumes and a changed one parses only what is new."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator
from itertools import batched
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin

from micnn.text.document import Document
from micnn.text.pipelines import ensure_pipeline, parse

_SENTENCES_A_FILE = 1_000
_ATTRIBUTES = ("LEMMA", "POS", "TAG", "MORPH", "HEAD", "DEP")
# Shorter ones hold no conjunction of phrases; longer ones are lists of names or unpunctuated text.
_SENTENCE_WORDS = range(3, 81)


def parsable_sentences(document: Document) -> list[str]:
    """Return the sentences worth parsing, with single spaces between their words."""
    return [" ".join(words) for words in map(str.split, document.sentences) if len(words) in _SENTENCE_WORDS]


def _read(file: Path) -> DocBin:
    try:
        return DocBin().from_disk(file)
    except ValueError, zlib.error:
        file.unlink()  # Cut short by a crash: its sentences are parsed again.
        return DocBin()


def cached_parses(sentences: Iterable[str], language: str, cache: Path) -> Iterator[Doc]:
    """Yield one parse for each distinct sentence: first those in the cache, then new ones, which join it."""
    wanted = dict.fromkeys(sentences)
    folder = cache / Path(ensure_pipeline(language)).name
    folder.mkdir(parents=True, exist_ok=True)
    vocabulary = spacy.blank(language).vocab
    for file in sorted(folder.glob("*.spacy")):
        for doc in _read(file).get_docs(vocabulary):
            if (text := doc.text) in wanted:
                del wanted[text]
                yield doc
    for batch in batched(wanted, _SENTENCES_A_FILE, strict=False):
        docs = list(parse(batch, language, without=["ner"]))
        name = hashlib.sha256("\n".join(batch).encode()).hexdigest()[:16]
        DocBin(_ATTRIBUTES, docs=docs).to_disk(folder / f"{name}.spacy")
        yield from docs
