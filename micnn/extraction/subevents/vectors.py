"""Word vectors from the spaCy pipeline: small ones for the sentence classifier, and a scale of concreteness."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from micnn.languages import facts
from micnn.text.pipelines import parse

Matrix = NDArray[np.float32]


def unit_vectors(words: Sequence[str], language: str) -> Matrix:
    """Return a row of length 1 for each word, or of zeros if the pipeline has no vector for it."""
    vectors = next(parse(["."], language)).vocab.vectors
    rows = np.asarray(vectors.find(keys=list(words)), dtype=int)
    matrix = np.asarray(vectors.data)[rows] * (rows >= 0)[:, None]
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)


@cache
def _poles(language: str, *names: str) -> list[Matrix]:
    return [unit_vectors(facts(language, "subevents")["poles"][name].split(), language).mean(0) for name in names]


def _between_poles(words: Sequence[str], language: str, upper: str, lower: str) -> Matrix:
    top, bottom = _poles(language, upper, lower)
    vectors, axis = unit_vectors(words, language), top - bottom
    # A word without a vector is mostly a name, a misprint or a wrong lemma.
    return np.where(vectors.any(1), (vectors - (top + bottom) / 2) @ axis * 2 / (axis @ axis), np.float32(-1))


def concreteness(wordings: Sequence[str], language: str) -> tuple[Matrix, Matrix]:
    """Score each wording's verb and noun: about 1 for words like "burn" and "tires", -1 for "demand" and "justice"."""
    words = [wording.split() for wording in wordings]
    return (
        _between_poles([parts[0] for parts in words], language, "physical_verbs", "abstract_verbs"),
        _between_poles([parts[-1] for parts in words], language, "concrete_nouns", "abstract_nouns"),
    )
