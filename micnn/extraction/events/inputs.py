"""Articles and their candidates as tensors, end to end with no padding."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from micnn.extraction.events.candidates import Candidate
from micnn.extraction.events.words import Words
from micnn.model.vectors import WordVectors
from micnn.records import ROLES
from micnn.text.tokens import words_of

# Words that begin with the same letters share what is learned about each.
_ALIKE = 6


class Inputs(NamedTuple):
    """Rows of the tables, the lengths that cut them into runs, and the indices of words."""

    vector_rows: Tensor
    trait_rows: Tensor
    traits_per_word: Tensor
    words_per_sentence: Tensor
    sentences_per_article: Tensor
    mentions_per_candidate: Tensor
    candidates_per_article: Tensor
    may_have_role: Tensor
    governor: Tensor
    first_alike: Tensor
    mention_first: Tensor
    mention_last: Tensor


_WORD_INDICES = ("governor", "first_alike", "mention_first", "mention_last")


@cache
def _skip_gram() -> tuple[dict[str, int], Tensor]:
    vectors = WordVectors.load()
    centred = functional.pad(vectors.matrix - vectors.matrix.mean(0), (0, 0, 0, 1))
    return {word: row for row, word in enumerate(vectors.words)}, functional.normalize(centred)


def word_vectors() -> Tensor:
    """Load the shipped skip-gram vectors at length 1. The last row, of zeros, is for unknown words."""
    return _skip_gram()[1]


@lru_cache(maxsize=50_000)
def _vector_row(form: str) -> int:
    rows = _skip_gram()[0]
    return rows.get(next(iter(words_of(form)), ""), len(rows))


def encode(words: Words, traits: list[list[str]], candidates: Sequence[Candidate], rows: Mapping[str, int]) -> Inputs:
    """Encode one article. `rows` numbers the known traits from 1."""
    mentions = [mention for candidate in candidates for mention in candidate.mentions]
    firsts: dict[str, int] = {}
    columns: list[object] = [
        list(map(_vector_row, words.forms)),
        [rows.get(trait, 0) for some in traits for trait in some],
        list(map(len, traits)),
        np.bincount(words.sentence),
        [len(words.sentences)],
        [len(candidate.mentions) for candidate in candidates],
        [len(candidates)],
        [[role in candidate.roles for role in ROLES] for candidate in candidates],
        [index if token is None else words.index_of(token.head, index) for index, token in enumerate(words.tokens)],
        [firsts.setdefault(form[:_ALIKE], index) for index, form in enumerate(words.forms)],
        [mention.first for mention in mentions],
        [mention.stop - 1 for mention in mentions],
    ]
    return Inputs(*(torch.from_numpy(np.array(column, np.int64)) for column in columns))


def join(articles: Sequence[Inputs]) -> Inputs:
    """Lay articles end to end."""
    shifted, offset = [], 0
    for article in articles:
        shifted.append(article._replace(**{name: getattr(article, name) + offset for name in _WORD_INDICES}))
        offset += len(article.vector_rows)
    return Inputs(*map(torch.cat, zip(*shifted, strict=True)))
