"""Fit the population and type models."""

import numpy as np
import pandas as pd
import torch
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from micnn.codebook import CLASSES
from micnn.model.coder import Coder, tf_idf, weighted_counts
from micnn.model.examples import documents_of
from micnn.model.model import Model
from micnn.model.packing import pack


def fit_coders(model: Model, corpus: pd.DataFrame) -> dict[str, Coder]:
    """Learn each coding that the corpus has labels for."""
    coders = {}
    for name in CLASSES:
        if name not in corpus or corpus[name].nunique() < 3:
            continue
        coded = corpus[corpus[name].notna()]
        documents = documents_of(coded)
        probabilities = torch.tensor([p for found in model.predict(documents) for p in found.sentences])
        counts = weighted_counts(pack(documents, model.vocabulary), probabilities, model.vocabulary.rows)
        idf = np.log((1 + len(coded)) / (1 + np.bincount(counts.indices, minlength=counts.shape[1]))).astype(np.float32)
        fitted = LogisticRegression(C=30, class_weight="balanced").fit(tf_idf(counts, idf), coded[name])
        support = {label: int((coded[name] == label).sum()) for label in fitted.classes_}
        coders[name] = Coder(support, idf, np.ascontiguousarray(fitted.coef_.T), fitted.intercept_)
    return coders
