"""Packed articles with their training targets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from micnn.model.packing import Packed, pack
from micnn.text.document import Document, read_document
from micnn.text.sentences import Span
from micnn.text.tokens import Vocabulary


@dataclass(frozen=True)
class Examples:
    """Targets are probabilities, and NaN where unknown. `key` has one for each sentence, the others for each article.

    `mentions` is whether the article speaks of any protest at all, be it past or planned.
    """

    packed: Packed
    label: Tensor
    planned: Tensor
    mentions: Tensor
    key: Tensor

    def __len__(self) -> int:
        return len(self.label)

    def to(self, device: torch.device) -> Self:
        return type(self)(*(part.to(device) for part in vars(self).values()))

    def select(self, chosen: Tensor, max_sentences: int | None = None, max_words: int | None = None) -> Self:
        articles, rows = self.packed.articles.select(chosen, max_sentences)
        packed = self.packed.regroup(articles, rows, max_words)
        label, planned, mentions = self.label[chosen], self.planned[chosen], self.mentions[chosen]
        return replace(self, packed=packed, label=label, planned=planned, mentions=mentions, key=self.key[rows])


def documents_of(corpus: pd.DataFrame) -> list[Document]:
    return [read_document(text, language) for text, language in zip(corpus.text, corpus.language, strict=True)]


def mostly_inside(spans: Sequence[Span], key_spans: Sequence[Span]) -> list[bool]:
    """Tell which sentences lie at least half inside the key spans."""
    return [
        2 * sum(max(0, min(end, key_end) - max(start, key_start)) for key_start, key_end in key_spans) >= end - start
        for start, end in spans
    ]


def key_targets(corpus: pd.DataFrame, documents: Sequence[Document]) -> list[np.ndarray]:
    """Give each sentence 1 or 0, or NaN in a positive article whose key sentences are not marked."""
    marked = corpus["key_sentences"] if "key_sentences" in corpus else [None] * len(corpus)
    return [
        np.array(mostly_inside(document.spans, spans), np.float32)  # type: ignore[arg-type]
        if isinstance(spans, list | np.ndarray) and len(spans)
        else np.full(len(document.spans), 0.0 if label == 0 else np.nan, np.float32)
        for document, label, spans in zip(documents, corpus.label, marked, strict=True)
    ]


def _has_status(corpus: pd.DataFrame, *statuses: str) -> np.ndarray:
    if "status" not in corpus:
        return np.full(len(corpus), np.nan, np.float32)
    return np.where(corpus.status.isna(), np.nan, corpus.status.isin(statuses)).astype(np.float32)


def labelled_examples(corpus: pd.DataFrame, documents: Sequence[Document], packed: Packed) -> Examples:
    return Examples(
        packed,
        torch.tensor(corpus.label.to_numpy(np.float32)),
        torch.tensor(_has_status(corpus, "planned")),
        torch.tensor(_has_status(corpus, "reported", "planned", "mentioned")),
        torch.tensor(np.concatenate(key_targets(corpus, documents))),
    )


def make_examples(corpus: pd.DataFrame, vocabulary: Vocabulary) -> Examples:
    """Encode a table with `text`, `language` and `label`, and perhaps `status` and `key_sentences`."""
    documents = documents_of(corpus)
    return labelled_examples(corpus, documents, pack(documents, vocabulary))
