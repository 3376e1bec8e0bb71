"""Second readers: more networks on the same word vectors, asked only about the articles that the first is unsure of."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from micnn.model.network import MICNN
from micnn.model.packing import Packed
from micnn.model.precision import in_half_precision

SHARED_WEIGHT = "encoder.embedding.weight"
# Past these logits, of a protest and of a planned one, second readers seldom change the answer.
_SURE, _SURE_OF_PLANNED = 4.0, 1.5


class Logits(NamedTuple):
    article: Tensor
    planned: Tensor | None
    sentence: Tensor


def share_embeddings(networks: Sequence[MICNN]) -> None:
    """Give all the mean of their tables. That costs little if they were trained from the same one."""
    mean = torch.stack([network.encoder.embedding.weight.detach() for network in networks]).mean(0)
    for network in networks:
        network.encoder.embedding.weight.data = mean


def _read(network: MICNN, packed: Packed) -> Logits:
    # Nearly all the arithmetic is in the word convolutions; the few steps after them keep full precision.
    with in_half_precision(packed.tokens.device):
        local = network.encoder.local(packed)
    return Logits(*network.judge(network.in_context(local.float(), packed.articles), packed.articles)[:3])


@torch.no_grad()
def read_together(first: MICNN, second_readers: Sequence[MICNN], packed: Packed) -> Logits:
    """Return the first network's logits, or where it is unsure, the mean of everyone's."""
    logits = _read(first, packed)
    is_unsure = logits.article.abs() < _SURE
    if logits.planned is not None:
        is_unsure |= logits.planned.abs() < _SURE_OF_PLANNED
    if second_readers and is_unsure.any():
        unsure = is_unsure.nonzero()[:, 0]
        articles, rows = packed.articles.select(unsure)
        again = packed.regroup(articles, rows)
        opinions = [_read(reader, again) for reader in second_readers]
        for places, own, *others in zip((unsure, unsure, rows), logits, *opinions, strict=True):
            if own is not None:
                own[places] = torch.stack([own[places], *others]).mean(0)
    return logits
