"""The training loop: minibatches, early stopping and calibration."""

import copy
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import torch
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from torch import Tensor, nn

from micnn.model.committee import Logits, read_together
from micnn.model.config import Config, TrainingConfig
from micnn.model.examples import Examples
from micnn.model.network import MICNN, Scores
from micnn.model.optimizers import Descent
from micnn.model.packing import Packed
from micnn.model.precision import in_half_precision

# Called with the share of the work that is done and a line about it.
Progress = Callable[[float, str], None]
_SCORING_BATCH = 64
_FEWEST_TO_CALIBRATE = 25


def quietly(share: float, message: str) -> None:
    """Report no progress."""


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def shuffled_batches[Taught: Examples](examples: Taught, config: TrainingConfig) -> Iterator[Taught]:
    for chosen in torch.randperm(len(examples), device=examples.label.device).split(config.batch_size):
        batch = examples.select(chosen, config.max_sentences, config.max_words)
        rate = config.unknown_word_rate
        yield replace(batch, packed=batch.packed.forget_words(rate)) if rate else batch


def in_batches(packed: Packed) -> Iterator[Packed]:
    return map(packed.select, torch.arange(len(packed), device=packed.tokens.device).split(_SCORING_BATCH))


def _joined(parts: Sequence[Any]) -> Tensor | None:
    return None if parts[0] is None else torch.cat(list(parts)).cpu()


@torch.no_grad()
def score(network: nn.Module, packed: Packed) -> Scores:
    """Score whole articles in order, on the network's device, and return the logits on the CPU."""
    network.eval()
    parts = zip(*map(network, in_batches(packed.to(next(network.parameters()).device))), strict=True)
    return Scores(*map(_joined, parts))  # type: ignore[arg-type]


def fit[Taught: Examples](
    network: nn.Module,
    training: Taught,
    validation: Examples,
    config: Config,
    loss: Callable[[Any, Taught, Config], Tensor],
    progress: Progress = quietly,
    batches: Callable[[Taught, TrainingConfig], Iterator[Taught]] = shuffled_batches,
) -> dict[str, float]:
    """Train a network that returns Scores, and keep the epoch with the best average precision on `validation`."""
    settings, device = config.training, best_device()
    network.to(device)
    training = training.to(device)
    steps, step = settings.epochs * math.ceil(len(training) / settings.batch_size), 0
    descent = Descent(network, settings, steps)
    best, best_epoch, best_weights, status = -1.0, 0, {}, ""
    for epoch in range(1, settings.epochs + 1):
        network.train()
        for batch in batches(training, settings):
            with in_half_precision(device, settings.half_precision):
                scores = network(batch.packed)
            descent.step(loss(scores, batch, config))
            step += 1
            progress(step / steps, f"Epoch {epoch}{status}")
        precision = average_precision_score(validation.label, score(network, validation.packed).article)
        status = f", validation average precision {precision:.3f}"
        if precision >= best or settings.patience is None:
            best, best_epoch, best_weights = precision, epoch, copy.deepcopy(network.state_dict())
        elif epoch - best_epoch >= settings.patience:
            break
    network.load_state_dict(best_weights)
    network.cpu().eval()
    return {"epochs": best_epoch, "validation_average_precision": round(float(best), 4)}


def calibrate(network: MICNN, validation: Examples, second_readers: Sequence[MICNN] = ()) -> None:
    """Fit a slope and an offset to each logit (Platt scaling), where enough held-out labels allow it."""
    batches = [read_together(network.eval(), second_readers, batch) for batch in in_batches(validation.packed)]
    scores = Logits(*map(_joined, zip(*batches, strict=True)))  # type: ignore[arg-type]
    # Sentences are highlighted only in protest articles, so that is where their probability must be right.
    in_protest = validation.label[validation.packed.articles.owner] == 1
    pairs = [
        (scores.article, validation.label),
        (scores.planned, validation.planned),
        (scores.sentence[in_protest], validation.key[in_protest]),
    ]
    for row, (logits, targets) in enumerate(pairs):
        known = ~targets.isnan()
        if logits is not None and min((targets == 0).sum(), (targets == 1).sum()) >= _FEWEST_TO_CALIBRATE:
            line = LogisticRegression().fit(logits[known, None], targets[known])
            if line.coef_[0, 0] > 0:
                network.calibration[row] = torch.tensor([line.coef_[0, 0], line.intercept_[0]])
