"""The paper's four loss terms, and the two that teach sentences and planned protests."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from micnn.model.config import Config
from micnn.model.examples import Examples
from micnn.model.layers import segment_max
from micnn.model.network import Scores, key_counts
from micnn.model.packing import Segments

MARGIN = 0.5
POSITIVE_ABOVE = 0.6


def bag_loss(article_logits: Tensor, labels: Tensor) -> Tensor:
    """Cross-entropy. The paper prints it with its terms swapped and no minus sign."""
    return sum_where_known(article_logits, labels) / len(labels)


def ratio_loss(logits: Tensor, articles: Segments, labels: Tensor, key_share: float) -> Tensor:
    """At most |K| positive sentences in a positive article, as the paper's prose says, and none in a negative one."""
    # A count of sentences above 0.5 has no gradient, so each counts by how far above it is.
    positives = articles.sum((2 * logits.sigmoid() - 1).relu())
    return (labels * (positives - key_counts(articles, key_share)).relu() + (1 - labels) * positives).mean()


def hinge_loss(logits: Tensor, articles: Segments) -> Tensor:
    """Push each sentence further to the side that it is already on."""
    side = (logits.sigmoid() - POSITIVE_ABOVE).sign()
    return (articles.sum((MARGIN - side * logits).relu()) / articles.lengths).mean()


def manifold_loss(logits: Tensor, vectors: Tensor) -> Tensor:
    """Similar sentences should get similar scores."""
    squares = vectors.square().sum(1)
    # Past 60 the weight is nothing, and smaller floats are very slow to multiply.
    distances = torch.addmm(squares[:, None] + squares, vectors, vectors.T, alpha=-2).clamp(0, 60)
    probabilities = logits.sigmoid()
    return ((probabilities[:, None] - probabilities).square() * (-distances).exp()).mean()


def sum_where_known(logits: Tensor, targets: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, targets.nan_to_num(), (~targets.isnan()).float(), reduction="sum")


def sentence_loss(logits: Tensor, batch: Examples) -> Tensor:
    """Cross-entropy on labelled sentences. Where an article has none, its best sentence takes the article's label."""
    articles = batch.packed.articles
    untaught = batch.key[articles.starts].isnan()
    best = segment_max(logits[:, None], articles)[:, 0]
    total = sum_where_known(logits, batch.key) + sum_where_known(best, batch.label.where(untaught, torch.nan))
    return total / len(articles)


def total_loss(scores: Scores, batch: Examples, config: Config) -> Tensor:
    weights, articles = config.training, batch.packed.articles
    loss = bag_loss(scores.article, batch.label)
    if weights.ratio_weight:
        loss = loss + weights.ratio_weight * ratio_loss(
            scores.sentence, articles, batch.label, config.network.key_share
        )
    if weights.hinge_weight:
        loss = loss + weights.hinge_weight * hinge_loss(scores.sentence, articles)
    if weights.manifold_weight:
        loss = loss + weights.manifold_weight * manifold_loss(scores.sentence, scores.vectors)
    if weights.sentence_weight:
        loss = loss + weights.sentence_weight * sentence_loss(scores.sentence, batch)
    if scores.planned is not None:
        loss = loss + sum_where_known(scores.planned, batch.planned) / len(articles)
    return loss
