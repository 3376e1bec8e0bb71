from math import exp, log

import pytest
import torch

from micnn.model import loss
from micnn.model.config import PAPER
from micnn.model.examples import Examples
from micnn.model.network import Scores
from micnn.model.packing import Packed, Segments

# A protest of three sentences and another article of two.
ARTICLES = Segments(torch.tensor([3, 2]))
LABELS = torch.tensor([1.0, 0.0])
PROBABILITIES = [0.9, 0.8, 0.5, 0.7, 0.1]


def logits(probabilities=PROBABILITIES):
    return torch.tensor(probabilities).logit().requires_grad_()


def batch(key=(torch.nan,) * 5):
    packed = Packed(torch.empty(0), Segments(torch.ones(5, dtype=torch.long)), ARTICLES)
    return Examples(packed, LABELS, *torch.full((2, 2), torch.nan), torch.tensor(key))


def check(value, leaf, expected, gradient):
    value.backward()
    assert value.item() == pytest.approx(expected, abs=1e-5)
    assert leaf.grad.tolist() == pytest.approx(gradient, abs=1e-5)


def test_bag_loss():
    articles = logits([0.9, 0.7])
    check(loss.bag_loss(articles, LABELS), articles, -(log(0.9) + log(0.3)) / 2, [-0.1 / 2, 0.7 / 2])


def test_ratio_loss():
    # Soft counts are 0.8 + 0.6 against K = 1, and 0.4 against none. Each slope is 2p(1 - p), over two articles.
    sentences = logits([0.9, 0.8, 0.4, 0.7, 0.1])
    check(loss.ratio_loss(sentences, ARTICLES, LABELS, 0.2), sentences, (0.4 + 0.4) / 2, [0.09, 0.16, 0, 0.21, 0])


def test_ratio_loss_allows_up_to_k_sentences():
    assert loss.ratio_loss(logits([0.99, 0.1, 0.1, 0.2, 0.1]), ARTICLES, LABELS, 0.2) == 0


def test_hinge_loss():
    # Only the sentence at 0.5 is inside the margin; it is under 0.6, so it is pushed down.
    sentences = logits()
    check(loss.hinge_loss(sentences, ARTICLES), sentences, 0.5 / 3 / 2, [0, 0, 1 / 6, 0, 0])


def test_manifold_loss():
    sentences, vectors = logits([0.9, 0.4]), torch.tensor([[0.0, 0.0], [1.0, 1.0]])
    weight = 2 * exp(-2) / 4
    check(loss.manifold_loss(sentences, vectors), sentences, 0.25 * weight, [0.09 * weight, -0.24 * weight])


def test_sentence_loss_falls_back_on_the_best_sentence():
    sentences = logits()
    value = loss.sentence_loss(sentences, batch([torch.nan, torch.nan, torch.nan, 0.0, 0.0]))
    check(value, sentences, -(log(0.9) + log(0.3) + log(0.9)) / 2, [-0.05, 0, 0, 0.35, 0.05])


def test_the_paper_weighs_its_four_terms_as_in_table_2():
    scores = Scores(logits([0.9, 0.7]), None, logits(), torch.zeros(5, 2))
    manifold = sum((a - b) ** 2 for a in PROBABILITIES for b in PROBABILITIES) / 25
    expected = -(log(0.9) + log(0.3)) / 2 + 0.5 * 0.4 + 0.5 * (0.5 / 6) + 0.001 * manifold
    assert loss.total_loss(scores, batch(), PAPER).item() == pytest.approx(expected, abs=1e-5)
