"""Fit the skimmer."""

import numpy as np
import torch
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from torch import Tensor

from micnn.model.examples import Examples
from micnn.model.skimmer import Skimmer

# On validation articles, a lower bar gains no accuracy for the sentences that it adds.
_BAR = -4.0


def fit_skimmer(examples: Examples, names_protest: Tensor, rows: int) -> Skimmer:
    """Learn to pass key sentences, and those that name a past or planned protest: the network tells them apart."""
    packed, speaks = examples.packed, (examples.key == 1) | names_protest
    known = (~examples.key.isnan()).nonzero()[:, 0]
    sentences, token_rows = packed.sentences.select(known)
    # Endings get no weight: they are shared by too many words.
    columns = packed.tokens[token_rows, :2].flatten().numpy()
    bounds = np.append(2 * sentences.starts.numpy(), len(columns)).astype(np.int32)
    counts = sparse.csr_array((np.ones(len(columns), np.float32), columns, bounds), (len(known), rows))
    line = LogisticRegression(alpha=10, max_iter=1000).fit(counts, speaks[known])
    return Skimmer(*(torch.tensor(values, dtype=torch.float32) for values in (line.coef_[0], line.intercept_, [_BAR])))
