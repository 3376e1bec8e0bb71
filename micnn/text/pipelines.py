"""Parse text with spaCy, quickly and from any thread."""

import json
import threading
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from micnn.batches import batched_by_size
from micnn.languages import LANGUAGES
from micnn.text.fetching import Notify, PipelineError, ensure_pipeline

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from micnn.text.reading import Reader

__all__ = ["PipelineError", "ensure_pipeline", "parse"]

# A batch's activations should stay in the processor's cache.
_BATCH_TOKENS = 1_000
_CHUNK_CHARACTERS = 30_000
# A pipeline remembers every word it meets, so one that has met this many is replaced.
_MOST_WORDS = 150_000
_locks = {language: threading.Lock() for language in LANGUAGES}
_readers: dict[str, Reader] = {}


def _speed_up(nlp: Language) -> None:
    from thinc.api import Model, NumpyOps

    # NumPy's BLAS multiplies these matrices several times faster than the BLIS that spaCy brings.
    ops = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        if isinstance(model := getattr(component, "model", None), Model):
            for layer in model.walk():
                layer.ops = ops
    # Rule lemmatizers search their word lists from end to end.
    lookups = getattr(nlp.get_pipe("lemmatizer"), "lookups", ())
    if "lemma_index" in lookups:
        index = lookups.get_table("lemma_index")  # type: ignore[union-attr]
        for part_of_speech, lemmas in list(index.items()):
            index[part_of_speech] = frozenset(lemmas)


def _add_lemma_endings(nlp: Language) -> None:
    """Give a trained lemmatizer the few strings that it needs from the vocabulary's half million."""
    from spacy.strings import hash_string  # type: ignore[attr-defined]

    trees = getattr(nlp.get_pipe("lemmatizer"), "trees", ())
    if needed := {trees[index].get(side) for index in range(len(trees)) for side in ("orig", "subst")}:
        for string in json.loads((nlp.path / "vocab" / "strings.json").read_bytes()):  # type: ignore[operator]
            if hash_string(string) in needed:
                nlp.vocab.strings.add(string)


def _load(language: str, notify: Notify | None) -> Reader:
    source = ensure_pipeline(language, notify)
    import spacy

    from micnn.text.reading import Reader

    try:
        # The vocabulary's strings take most of the loading time, and a text brings its own.
        nlp = spacy.load(source, exclude=["senter", "strings"])
        _add_lemma_endings(nlp)
    except (OSError, ValueError) as error:
        raise PipelineError(f"The spaCy pipeline {source} is damaged. Remove it, and it is fetched anew.") from error
    _speed_up(nlp)
    return Reader(nlp, language)


def _reader(language: str, notify: Notify | None) -> Reader:
    if language not in _readers or len(_readers[language].nlp.vocab) > _MOST_WORDS:
        _readers[language] = _load(language, notify)
    return _readers[language]


def parse(
    texts: Iterable[str], language: str, *, without: Collection[str] = (), notify: Notify | None = None
) -> Iterator[Doc]:
    """Yield one Doc a text, in order, with the text's own characters and offsets.

    `without` may name "parser", "ner" and "lemmatizer". A fetch is announced to `notify`, or on standard error.
    """
    for chunk in batched_by_size(texts, len, _CHUNK_CHARACTERS):
        # The lock is held for one step at a time, so that a long job in one thread lets a short one through.
        with _locks[language]:
            reader = _reader(language, notify)
            readings = [reader.read(text) for text in chunk]
        pieces = ((reading, piece) for reading in readings for piece in reading.pieces())
        for batch in batched_by_size(pieces, lambda pair: len(pair[1]), _BATCH_TOKENS):
            owners, docs = zip(*batch, strict=True)
            with _locks[language]:
                parsed = reader.nlp.pipe(docs, disable=list(without), batch_size=len(docs))
                for reading, piece in zip(owners, parsed, strict=True):
                    reader.lexicon.mend_lemmas(piece)
                    reading.add(piece)
        yield from (reading.annotated() for reading in readings)
