"""Phase 1: grow the set of subevent sentences with a network that knows only their first and last phrases."""

import copy
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import log_loss
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier

from micnn.extraction.subevents.observations import Observation
from micnn.extraction.subevents.vectors import Matrix, unit_vectors

Mask = NDArray[np.bool_]

FEWEST_SEED_SENTENCES = 20
_MOST_SEED_SENTENCES = 3_500
_DIMENSIONS = 50
_HIDDEN = 500
_EPOCHS, _PATIENCE, _LEAST_GAIN = 1_000, 5, 0.002
_CERTAINTY = 0.9
_NEGATIVES_A_POSITIVE = 2
_ROUNDS = 5
_TEST_SHARE, _VALIDATION_SHARE = 0.1, 0.2
_SCORING_BATCH = 20_000


class Round(TypedDict):
    """The sentences that a round added, and its network's accuracy on the test part. Round 0 is the seeds'."""

    round: int
    positives: int
    negatives: int
    accuracy: float | None


class Growth(NamedTuple):
    positive: Mask
    rounds: list[Round]


def sentence_features(observations: Sequence[Observation], language: str) -> Matrix:
    """Set the four cue words' vectors, cut to the paper's 50 dimensions, beside their positions."""
    words, rows = np.unique([observation.cues for observation in observations], return_inverse=True)
    vectors = unit_vectors(words.tolist(), language)
    centred = vectors - vectors.mean(0)
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, -_DIMENSIONS:]
    cues = (vectors @ axes)[rows].reshape(len(observations), -1)
    return np.hstack([cues, np.array([observation.positions for observation in observations], np.float32)])


def _train(features: Matrix, labels: Mask, seed: int) -> tuple[MLPClassifier, float]:
    """Return the network of the epoch with the least validation loss, and its accuracy on the test part."""
    rest, test = train_test_split(np.arange(len(labels)), test_size=_TEST_SHARE, stratify=labels, random_state=seed)
    share = _VALIDATION_SHARE / (1 - _TEST_SHARE)
    train, validation = train_test_split(rest, test_size=share, stratify=labels[rest], random_state=seed)
    # With two classes, the logistic output is the paper's softmax. The library's own early stopping goes by accuracy,
    # which on few sentences keeps a network that is not yet sure of anything.
    network = MLPClassifier(
        (_HIDDEN,), "tanh", batch_size=min(200, len(train) // 10), learning_rate_init=0.003, random_state=seed
    )
    best, least_loss, best_epoch = network, np.inf, 0
    for epoch in range(_EPOCHS):
        network.partial_fit(features[train], labels[train], classes=[False, True])
        loss = log_loss(labels[validation], network.predict_proba(features[validation])[:, 1])
        if loss < least_loss - _LEAST_GAIN:
            best, least_loss, best_epoch = copy.deepcopy(network), loss, epoch
        elif epoch - best_epoch >= _PATIENCE:
            break
    return best, round(float(best.score(features[test], labels[test])), 3)


def bootstrap(features: Matrix, holds_seed: Mask, is_edge: Mask, seed: int = 0) -> Growth:
    """Start from sentences with a seed, against articles' first and last sentences. With too few, stay with them."""
    random = np.random.default_rng(seed)
    positives = random.permutation(np.flatnonzero(holds_seed))[:_MOST_SEED_SENTENCES]
    negatives = random.permutation(np.flatnonzero(is_edge & ~holds_seed))[: _NEGATIVES_A_POSITIVE * len(positives)]
    rounds = [Round(round=0, positives=len(positives), negatives=len(negatives), accuracy=None)]
    while len(rounds) <= _ROUNDS and min(len(positives), len(negatives)) >= FEWEST_SEED_SENTENCES:
        known = np.concatenate([positives, negatives])
        unknown = np.setdiff1d(np.flatnonzero(~holds_seed), known)
        if not len(unknown) or not rounds[-1]["positives"]:
            break
        network, accuracy = _train(features[known], np.arange(len(known)) < len(positives), seed)
        batches = np.array_split(unknown, len(unknown) // _SCORING_BATCH + 1)
        scores = np.concatenate([network.predict_proba(features[batch])[:, 1] for batch in batches])
        added = unknown[scores >= _CERTAINTY]
        refused = random.permutation(unknown[scores <= 1 - _CERTAINTY])[: _NEGATIVES_A_POSITIVE * len(added)]
        positives, negatives = np.concatenate([positives, added]), np.concatenate([negatives, refused])
        rounds.append(Round(round=len(rounds), positives=len(added), negatives=len(refused), accuracy=accuracy))
    return Growth(holds_seed | np.isin(np.arange(len(features)), positives), rounds)
