"""Start a network from the few words that tell the labels apart. Alone, it takes thousands of articles to find them."""

import numpy as np
import torch
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_score

from micnn.model.examples import Examples
from micnn.model.fitting import score
from micnn.model.network import MICNN

_UNITS, _STRENGTH, _RARE = 16, 1.5, -4.0
_SPARSITY = 100.0
# A trained network gives up its verdicts only on clear evidence: an analyst's corrections are its hardest articles.
_FEWEST_TO_JUDGE, _WORDS_SUFFICE, _CLEARLY_BETTER = 25, 0.8, 0.15


def _words_present(examples: Examples, rows: int) -> sparse.csr_array:
    packed = examples.packed
    owners = packed.articles.owner[packed.sentences.owner]
    articles, words = np.divmod((owners[:, None] * rows + packed.tokens[:, :2]).unique().numpy(), rows)
    places = articles.astype(np.int32), words.astype(np.int32)
    return sparse.csr_array((np.ones(len(words)), places), (len(examples), rows))


def _sparse_regression(articles: int) -> LogisticRegression:
    penalty = max(1.0, articles / _SPARSITY)
    return LogisticRegression(alpha=penalty, l1_ratio=1, solver="newton-cd", class_weight="balanced")


def is_another_event(network: MICNN, training: Examples) -> bool:
    """Tell whether a few words rank the articles well, and far better than a trained network does."""
    labels = training.label.numpy()
    if min(labels.sum(), (1 - labels).sum()) < _FEWEST_TO_JUDGE:
        return False
    present = _words_present(training, len(network.encoder.embedding.weight))
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    by_words = cross_val_score(_sparse_regression(len(labels)), present, labels, cv=folds, scoring="roc_auc").mean()
    return by_words >= _WORDS_SUFFICE and (
        by_words >= roc_auc_score(labels, score(network, training.packed).article) + _CLEARLY_BETTER
    )


@torch.no_grad()
def give_head_start(network: MICNN, training: Examples) -> None:
    """Put the words' weights in the last embedding column, and make a sentence's score that of its best word.

    The network needs its hidden layer. Its other features stay, for training to bring back in.
    """
    encoder, hidden = network.encoder, network.hidden[0]
    table, first = encoder.embedding.weight, encoder.word_convolution.filters
    words = _sparse_regression(len(training)).fit(_words_present(training, len(table)), training.label)
    table[:, -1] = _STRENGTH * torch.tensor(words.coef_[0]).clamp(min=0)
    # Several units carry the column side by side, so that dropout never cuts it off.
    for layer in (encoder.word_convolution, encoder.wider_convolutions, hidden):
        for weights in layer.parameters():
            weights[:_UNITS] = 0
    first.weight[:, -1] = 0
    first.weight[:_UNITS, -1, 0, network.config.word_window // 2] = 1
    hidden.get_parameter("weight")[:_UNITS, :_UNITS] = 1 / _UNITS
    network.sentence_logit.weight.zero_()[0, :_UNITS] = 1 / _UNITS
    network.sentence_logit.bias.fill_(_RARE)
    if network.config.aggregation == "learned":
        for weights in network.aggregation.judge[-1].parameters():
            weights.zero_()
    network.calibration[:] = torch.tensor([1.0, 0.0])
