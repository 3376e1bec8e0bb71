"""MI-SVM and GICF: linear sentence classifiers, learned from article labels on the CNN's fixed sentence vectors."""

from typing import NamedTuple

import numpy as np
import torch
from scipy.optimize import minimize
from torch import Tensor

from micnn.evaluation.baselines import as_probabilities, tune
from micnn.evaluation.folds import Outcome, Split
from micnn.evaluation.networks import SoftmaxCNN
from micnn.model.loss import manifold_loss
from micnn.model.packing import Segments

_MI_SVM_COSTS = (0.0001, 0.001, 0.01, 0.1)
_MI_SVM_ROUNDS, _MI_SVM_ITERATIONS = 8, 25
_GICF_LAMBDAS = (0.01, 0.1, 1.0)
_GICF_STEPS, _GICF_BATCH, _GICF_RATE = 600, 20, 0.05
# The mean squared distance between two sentences as the kernel sees it. Unscaled, every similarity is zero.
_GICF_DISTANCE = 4.0


class Bags(NamedTuple):
    """Sentence vectors, article by article."""

    vectors: Tensor
    articles: Segments

    def mean(self, values: Tensor) -> Tensor:
        return self.articles.sum(values) / self.articles.lengths.view(-1, *[1] * (values.dim() - 1))

    def best(self, weights: np.ndarray) -> np.ndarray:
        """Return each article's highest-scoring vector."""
        vectors, starts = self.vectors.numpy(), self.articles.starts.numpy()
        scores = vectors @ weights.astype(np.float32)
        highest = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[self.articles.owner.numpy()])
        return vectors[highest[highest.searchsorted(starts)]]

    def select(self, chosen: Tensor) -> Bags:
        articles, rows = self.articles.select(chosen)
        return Bags(self.vectors[rows], articles)


def sentence_bags(split: Split, network: SoftmaxCNN) -> list[Bags]:
    """Make the training, validation and test bags, standardised by the training sentences."""
    vectors = [network.read(part).vectors for part in split.parts]
    spread, centre = torch.std_mean(vectors[0], 0)
    return [
        Bags(
            rows.sub_(centre).div_(spread.clamp(min=1e-6)),
            Segments(torch.tensor([len(document.spans) for document in part.document])),
        )
        for rows, part in zip(vectors, split.parts, strict=True)
    ]


def fit_mi_svm(bags: Bags, labels: np.ndarray, cost: float) -> np.ndarray:
    """Maximise the bag margin (Andrews et al. 2002), and return the weights with the bias last.

    An article's margin is its best sentence's. Each positive article is stood for by a witness, at first its centroid;
    fitting the SVM and choosing the witnesses alternate until they settle.
    """
    positive, negative = (bags.select(torch.from_numpy(np.flatnonzero(labels == label))) for label in (1, 0))
    signs = np.repeat([1.0, -1.0], [len(positive.articles), len(negative.articles)])

    def objective(line: np.ndarray, witnesses: np.ndarray) -> tuple[float, np.ndarray]:
        weights = line[:-1]
        rows = np.concatenate([witnesses, negative.best(weights)])
        slack = np.maximum(0, 1 - signs * (rows @ weights + line[-1]))
        pull = -2 * cost * signs * slack
        return weights @ weights / 2 + cost * slack @ slack, np.append(weights + pull @ rows, pull.sum())

    witnesses = positive.mean(positive.vectors).numpy()
    # At zero every sentence ties for best, so start from the line between the two classes.
    line = np.append(witnesses.mean(0) - negative.vectors.numpy().mean(0), np.zeros(1)) / bags.vectors.shape[1]
    for _ in range(_MI_SVM_ROUNDS):
        line = minimize(objective, line, (witnesses,), "L-BFGS-B", jac=True, options={"maxfun": _MI_SVM_ITERATIONS}).x
        previous, witnesses = witnesses, positive.best(line[:-1])
        if np.array_equal(previous, witnesses):
            break
    return line


def fit_gicf(bags: Bags, labels: np.ndarray, group_weight: float) -> torch.nn.Linear:
    """Minimise the group-instance cost (Kotzias et al. 2015) in minibatches.

    Similar sentences should get similar probabilities, and an article's mean probability should equal its label.
    """
    size, targets = bags.vectors.shape[1], torch.tensor(labels, dtype=torch.float32)
    classifier = torch.nn.Linear(size, 1)
    optimizer = torch.optim.Adam(classifier.parameters(), _GICF_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, _GICF_STEPS)
    for chosen in torch.randint(len(targets), (_GICF_STEPS, _GICF_BATCH)):
        batch = bags.select(chosen)
        logits = classifier(batch.vectors)[:, 0]
        similarity = manifold_loss(logits, batch.vectors * (_GICF_DISTANCE / (2 * size)) ** 0.5)
        group = (batch.mean(logits.sigmoid()) - targets[chosen]).square().mean()
        optimizer.zero_grad()
        (similarity + group_weight * group).backward()
        optimizer.step()
        schedule.step()
    return classifier.requires_grad_(False)


def mi_svm(split: Split, network: SoftmaxCNN) -> Outcome:
    training, *judged = sentence_bags(split, network)

    def margins(cost: float) -> list[np.ndarray]:
        line = fit_mi_svm(training, split.training.label.to_numpy(), cost)
        return [bags.best(line[:-1]) @ line[:-1] + line[-1] for bags in judged]

    return as_probabilities(split, tune(split, "C", _MI_SVM_COSTS, margins))


def gicf(split: Split, network: SoftmaxCNN) -> Outcome:
    training, *judged = sentence_bags(split, network)

    def probabilities(group_weight: float) -> list[np.ndarray]:
        torch.manual_seed(split.seed)
        classifier = fit_gicf(training, split.training.label.to_numpy(), group_weight)
        return [bags.mean(classifier(bags.vectors)[:, 0].sigmoid()).double().numpy() for bags in judged]

    return tune(split, "lambda", _GICF_LAMBDAS, probabilities)
