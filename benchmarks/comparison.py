"""One measured line of the speed table."""

import time
from collections.abc import Callable
from typing import Literal, NamedTuple


class Comparison(NamedTuple):
    """`ours / peer` must be at least, or at most, `target`. A line without a target is only reported."""

    work: str
    against: str
    ours: float
    peer: float
    unit: str
    bound: Literal["≥", "≤"]
    target: float | None

    @property
    def ratio(self) -> float:
        return self.ours / self.peer

    @property
    def is_met(self) -> bool:
        return self.target is None or (self.ratio >= self.target if self.bound == "≥" else self.ratio <= self.target)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
