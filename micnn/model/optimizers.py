"""Optimisers that touch only the embedding rows of the batch."""

import torch
from torch import Tensor, nn
from torch.optim import Optimizer
from torch.optim.lr_scheduler import LambdaLR

from micnn.model.config import TrainingConfig

# Zeiler's (2012) values, which the paper cites.
RHO, EPSILON = 0.95, 1e-6
_WEIGHT_DECAY, _WARM_UP = 0.05, 0.06
_SMALLEST_MATRIX = 16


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


def _muon(weights: list[nn.Parameter], rate: float) -> Optimizer:
    """Muon (Jordan et al., 2024) takes matrices, so each convolution's filters are shown to it as one."""
    matrices = [weight.detach().flatten(1) for weight in weights]

    def hand_over_gradients(*_: object) -> None:
        for matrix, weight in zip(matrices, weights, strict=True):
            matrix.grad = None if weight.grad is None else weight.grad.flatten(1)

    muon = torch.optim.Muon(matrices, rate, _WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw")
    muon.register_step_pre_hook(hand_over_gradients)
    return muon


def _is_matrix(weight: nn.Parameter) -> bool:
    return weight.ndim > 1 and min(weight.shape[:2]) >= _SMALLEST_MATRIX


def _optimizers(network: nn.Module, config: TrainingConfig) -> list[Optimizer]:
    """Return optimisers for the embedding tables and for all other weights."""
    tables = [weight for name, weight in network.named_parameters() if name.endswith("embedding.weight")]
    others = [weight for name, weight in network.named_parameters() if not name.endswith("embedding.weight")]
    rate, table_rate = config.learning_rate, config.learning_rate * config.embedding_rate
    if config.optimizer == "adadelta":
        return [
            *(SparseAdadelta(table, table_rate) for table in tables),
            torch.optim.Adadelta(others, rate, RHO, EPSILON),
        ]
    optimizers: list[Optimizer] = [torch.optim.SparseAdam(tables, table_rate)]
    if config.optimizer == "muon":
        optimizers.append(_muon(list(filter(_is_matrix, others)), rate))
        others = [weight for weight in others if not _is_matrix(weight)]
    return [*optimizers, torch.optim.AdamW(others, rate, weight_decay=_WEIGHT_DECAY)]


class Descent:
    """A network's optimisers, and their learning rates over a run of `steps`."""

    def __init__(self, network: nn.Module, config: TrainingConfig, steps: int) -> None:
        def share_of_rate(step: int) -> float:
            return min((step + 1) / (_WARM_UP * steps), 1 - step / steps) if config.decay else 1

        self.network = network
        self.schedules = [LambdaLR(optimizer, share_of_rate) for optimizer in _optimizers(network, config)]

    def step(self, loss: Tensor) -> None:
        self.network.zero_grad()
        loss.backward()
        for schedule in self.schedules:
            schedule.optimizer.step()
            schedule.step()
