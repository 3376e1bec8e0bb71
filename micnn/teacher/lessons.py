"""The loss by which the shipped model's networks learn."""

import torch
from torch import Tensor, nn

from micnn.model.config import Config
from micnn.model.examples import Examples
from micnn.model.layers import segment_max
from micnn.model.loss import sum_where_known, total_loss
from micnn.model.network import MICNN, Scores
from micnn.model.packing import Packed

_HINT_WEIGHT = 0.5


class Hinted(nn.Module):
    """A network that must also find the sentence that announces a protest, and the one that mentions any.

    Otherwise a past protest and the weather would teach it the same thing: "no".
    """

    def __init__(self, network: MICNN) -> None:
        super().__init__()
        self.network, self.hints = network, nn.Linear(network.config.hidden, 2)

    def forward(self, batch: Packed) -> Scores:
        return self.network(batch)

    def loss(self, scores: Scores, batch: Examples, config: Config) -> Tensor:
        best = segment_max(self.hints(scores.vectors.float()), batch.packed.articles)
        # An article that reports one protest may well announce the next.
        targets = torch.stack([batch.planned.where(batch.label == 0, torch.nan), batch.mentions], 1)
        return total_loss(scores, batch, config) + _HINT_WEIGHT * sum_where_known(best, targets) / len(batch)
