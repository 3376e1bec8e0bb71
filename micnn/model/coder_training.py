"""Fit the population and type models."""

import numpy as np
import pandas as pd
import torch
from scipy import sparse
from sklearn.svm import LinearSVC

from micnn.codebook import CLASSES
from micnn.languages import LANGUAGES, facts
from micnn.model.coder import Coder, tf_idf, weighted_counts
from micnn.model.examples import documents_of
from micnn.model.model import Model
from micnn.model.packing import pack
from micnn.text.tokens import Vocabulary

_CUE_WEIGHT = 1.5
# Rare classes get the square root of a balancing weight, and a small head start in the margin.
_RARITY_BONUS = 0.05
# Turns the SVM's margins into logits; chosen for the least log loss in cross-validation.
_SHARPNESS = 3.3


def _cue_words(coding: str, classes: list[str], vocabulary: Vocabulary) -> np.ndarray:
    """Mark, in a column a class, the words by which a coder knows it. They stand in for missing examples."""
    cues = np.zeros((vocabulary.rows, len(classes)), np.float32)
    for language in LANGUAGES:
        for column, name in enumerate(classes):
            cues[vocabulary.rows_of(facts(language, "classes")[coding].get(name, "").split()), column] = _CUE_WEIGHT
    return cues


def _counts(model: Model, coded: pd.DataFrame) -> sparse.csr_array:
    documents = documents_of(coded)
    probabilities = torch.tensor([score for found in model.predict(documents) for score in found.sentences])
    return weighted_counts(pack(documents, model.vocabulary), probabilities, model.vocabulary.rows)


def _fit_new(coding: str, counts: sparse.csr_array, labels: pd.Series, vocabulary: Vocabulary) -> Coder:
    sizes = labels.value_counts().sort_index()
    articles_with = np.bincount(counts.indices, minlength=vocabulary.rows)
    cues = _cue_words(coding, list(sizes.index), vocabulary)
    idf = (np.log((2 + len(labels)) / (1 + articles_with)) * ((articles_with > 1) | cues.any(1))).astype(np.float32)
    words = tf_idf(counts, idf)
    features = sparse.hstack([sparse.csr_matrix(words), sparse.csr_matrix(words @ cues)], format="csr")
    svm = LinearSVC(dual=True, tol=0.1, max_iter=5000, random_state=0)
    svm.fit(features, labels, sample_weight=np.sqrt(sizes.mean() / sizes[labels].to_numpy()))
    # Two classes share one margin, which is the second's.
    sides = np.array([-1, 1]) if len(sizes) == 2 else 1
    word_weights, cue_weights = np.split(svm.coef_.T * sides, [vocabulary.rows])
    weights = np.ascontiguousarray(_SHARPNESS * (word_weights + cues @ cue_weights), np.float32)
    bias = _SHARPNESS * (svm.intercept_ * sides - _RARITY_BONUS * np.log(sizes.to_numpy()))
    return Coder({str(name): int(size) for name, size in sizes.items()}, idf, weights, bias.astype(np.float32))


def _adapt(coder: Coder, counts: sparse.csr_array, labels: pd.Series, steps: int = 10) -> Coder:
    """Correct a coder by gradient steps on new articles. What they do not contradict stays as it was."""
    words = tf_idf(counts, coder.idf)
    wanted = labels.to_numpy(str)[:, None] == np.array(list(coder.support))
    # Articles that share many words would otherwise take the same step many times over.
    rates = 2 / (words @ words.sum(0)).clip(1)
    support = {name: size + int((labels == name).sum()) for name, size in coder.support.items()}
    adapted = Coder(support, coder.idf, coder.weights.copy(), coder.bias)
    for _ in range(steps):
        adapted.weights[:] += words.T @ (rates[:, None] * (wanted - adapted.probabilities(counts)))
    return adapted


def fit_coders(model: Model, corpus: pd.DataFrame) -> dict[str, Coder]:
    """Learn each coding that the corpus has labels for, going on from the model's own where its classes fit."""
    coders = dict(model.coders)
    for coding in CLASSES:
        if coding not in corpus or (coded := corpus[corpus[coding].notna()]).empty:
            continue
        labels = coded[coding].astype(str)
        if coding in coders and labels.isin(list(coders[coding].support)).all():
            coders[coding] = _adapt(coders[coding], _counts(model, coded), labels)
        elif labels.nunique() > 1:
            coders[coding] = _fit_new(coding, _counts(model, coded), labels, model.vocabulary)
    return coders
