"""Optimisers that touch only the embedding rows of the batch."""

import torch
from torch import nn
from torch.optim import Optimizer

from micnn.model.config import TrainingConfig

# Zeiler's (2012) values, which the paper cites.
RHO, EPSILON = 0.95, 1e-6


class SparseAdadelta(Optimizer):
    """Exactly Adadelta: a row's averages only decay while it is absent, so that is caught up when it returns."""

    def __init__(self, table: nn.Parameter, lr: float) -> None:
        super().__init__([table], {"lr": lr})
        self.table = table
        self.averages = table.new_zeros(len(table), 2, table.shape[1])
        self.last_seen = table.new_zeros(len(table))
        self.steps = 0

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        assert self.table.grad is not None
        sparse = self.table.grad.coalesce()
        rows, gradient = sparse.indices()[0], sparse.values()
        averages = self.averages.index_select(0, rows) * (RHO ** (self.steps - self.last_seen[rows]))[:, None, None]
        squared_gradient, squared_update = averages.unbind(1)
        squared_gradient.lerp_(gradient.square(), 1 - RHO)
        update = gradient * ((squared_update + EPSILON) / (squared_gradient + EPSILON)).sqrt()
        squared_update.lerp_(update.square(), 1 - RHO)
        self.table.index_add_(0, rows, update, alpha=-self.param_groups[0]["lr"])
        self.steps += 1
        self.averages.index_copy_(0, rows, averages)
        self.last_seen[rows] = self.steps


def make_optimizers(network: nn.Module, config: TrainingConfig) -> list[Optimizer]:
    """Return one optimiser for the embedding table and one for all other weights."""
    (table,) = (weight for name, weight in network.named_parameters() if name.endswith("embedding.weight"))
    others = [weight for weight in network.parameters() if weight is not table]
    rate, table_rate = config.learning_rate, config.learning_rate * config.embedding_rate
    if config.optimizer == "adadelta":
        return [SparseAdadelta(table, table_rate), torch.optim.Adadelta(others, rate, RHO, EPSILON)]
    return [torch.optim.SparseAdam([table], table_rate), torch.optim.AdamW(others, rate, weight_decay=0.05)]
