"""Hide words from a network: for it to guess, or so that it cannot lean on any one of them."""

from collections.abc import Iterator
from dataclasses import replace

import torch
from torch import Tensor

from micnn.model.config import TrainingConfig
from micnn.model.examples import Examples
from micnn.model.fitting import shuffled_batches
from micnn.model.packing import Packed
from micnn.text.tokens import PADDING, UNKNOWN

_LEFT_IN_SIGHT = 0.1
# A word commoner than this share of the text is hidden less often, or "the" would be most of the lesson.
_COMMON = 0.012


def hiding_chances(news: Packed, highest: float) -> Tensor:
    """Give each word of the news its chance of being hidden."""
    uses = torch.bincount(news.tokens[:, 0])
    chances = highest * (_COMMON * uses.sum() / uses).pow(0.4).clamp(max=1)
    chances[: UNKNOWN + 1] = 0
    return chances


def hide_words(batch: Packed, chances: Tensor) -> tuple[Packed, Tensor]:
    """Return the batch with some words blanked, and the places drawn. A few of those stay in sight."""
    tokens, device = batch.tokens.clone(), batch.tokens.device
    hidden = (torch.rand(len(tokens), device=device) < chances[tokens[:, 0]]).nonzero()[:, 0]
    tokens[hidden[torch.rand(len(hidden), device=device) >= _LEFT_IN_SIGHT]] = PADDING
    return replace(batch, tokens=tokens), hidden


def with_gaps[Taught: Examples](chances: Tensor, examples: Taught, config: TrainingConfig) -> Iterator[Taught]:
    """Yield shuffled batches, each with some words hidden."""
    chances = chances.to(examples.label.device)
    for batch in shuffled_batches(examples, config):
        yield replace(batch, packed=hide_words(batch.packed, chances)[0])
