"""Population and type: a linear model over an article's words, which weighs its key sentences most."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy import sparse, special
from torch import Tensor

from micnn.model.packing import Packed

_KEY_WEIGHT, _LEAD_WEIGHT, _LEAD_SENTENCES = 10.0, 3.0, 2


def weighted_counts(packed: Packed, sentence_probabilities: Tensor, rows: int) -> sparse.csr_array:
    """Count each article's words and stems, damped by a logarithm."""
    weights = 1 + _KEY_WEIGHT * sentence_probabilities + _LEAD_WEIGHT * (packed.articles.position < _LEAD_SENTENCES)
    token_weights = weights[packed.sentences.owner].repeat_interleave(2)
    bounds = np.append(2 * packed.sentences.starts[packed.articles.starts].numpy(), len(token_weights))
    counts = sparse.csr_array(
        (token_weights.numpy(), packed.tokens[:, :2].flatten().numpy(), bounds.astype(np.int32)), (len(packed), rows)
    )
    counts.sum_duplicates()
    counts.data = np.log1p(counts.data)
    return counts


def tf_idf(counts: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
    values = counts.data * idf[counts.indices]
    lengths = np.sqrt(np.add.reduceat(values**2, counts.indptr[:-1])).clip(1e-9)
    values /= np.repeat(lengths, np.diff(counts.indptr))
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


@dataclass(frozen=True)
class Coder:
    """One of the two codings. `support` holds its classes, in order, with how many articles each was learned from."""

    support: dict[str, int]
    idf: np.ndarray
    weights: np.ndarray
    bias: np.ndarray

    def probabilities(self, counts: sparse.csr_array) -> np.ndarray:
        return special.softmax(tf_idf(counts, self.idf) @ self.weights + self.bias, axis=1)

    def tensors(self) -> dict[str, Tensor]:
        named = {"idf": self.idf, "embedding.weight": self.weights, "bias": self.bias}
        return {name: torch.tensor(values, dtype=torch.float32) for name, values in named.items()}

    @classmethod
    def from_tensors(cls, support: dict[str, int], tensors: dict[str, Tensor]) -> Coder:
        return cls(support, *(tensors[name].numpy() for name in ("idf", "embedding.weight", "bias")))
