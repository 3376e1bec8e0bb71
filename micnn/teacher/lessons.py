"""The loss by which the shipped model's networks learn."""

from dataclasses import dataclass, replace
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from micnn.model.config import Config
from micnn.model.examples import Examples
from micnn.model.layers import segment_max
from micnn.model.loss import sum_where_known, total_loss
from micnn.model.network import MICNN, Scores
from micnn.model.packing import Packed
from micnn.teacher.sentence_grades import GRADE_COLUMNS

_HINT_WEIGHT, _EVIDENCE_WEIGHT, _KIND_WEIGHT = 0.5, 1.5, 0.75


@dataclass(frozen=True)
class Lesson(Examples):
    """Examples with a row of grades for each sentence."""

    grades: Tensor

    def select(self, chosen: Tensor, max_sentences: int | None = None, max_words: int | None = None) -> Self:
        _, rows = self.packed.articles.select(chosen, max_sentences)
        return replace(super().select(chosen, max_sentences, max_words), grades=self.grades[rows])


class Hinted(nn.Module):
    """A network with two side tasks, without which a past protest and the weather would teach it the same thing: "no".

    It must find the sentence that announces a protest and the one that mentions any, and grade each sentence alone.
    """

    def __init__(self, network: MICNN) -> None:
        super().__init__()
        size = network.config.hidden
        self.network, self.hints = network, nn.Linear(size, 2)
        self.grader = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(network.encoder.local_size, size), nn.ReLU(), nn.Linear(size, GRADE_COLUMNS)
        )

    def forward(self, batch: Packed) -> Scores:
        """Score as the network does, but with the logits of the two hints and of the grades as `vectors`."""
        local = self.network.encoder.local(batch)
        scores = self.network.judge(self.network.in_context(local, batch.articles), batch.articles)
        return scores._replace(vectors=torch.cat([self.hints(scores.vectors), self.grader(local)], 1).float())

    @staticmethod
    def loss(scores: Scores, batch: Lesson, config: Config) -> Tensor:
        hints, evidence, kinds = scores.vectors.tensor_split([2, 3], 1)
        # An article that reports one protest may well announce the next.
        hinted = torch.stack([batch.planned.where(batch.label == 0, torch.nan), batch.mentions], 1)
        side_tasks = (
            _HINT_WEIGHT * sum_where_known(segment_max(hints, batch.packed.articles), hinted)
            + _EVIDENCE_WEIGHT * sum_where_known(evidence, batch.grades[:, :1])
            + _KIND_WEIGHT * functional.cross_entropy(kinds, batch.grades[:, 1:].nan_to_num(), reduction="sum")
        )
        return total_loss(scores, batch, config) + side_tasks / len(batch)
