"""One measured line of the speed table."""

import time
from collections.abc import Callable
from typing import Literal, NamedTuple

# Targets are for articles of up to this many characters.
SHORT = 5_000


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


def rate(work: Callable[[list[str]], object], texts: list[str], warm_up: int = 32) -> float:
    """Articles a second, once `work` has loaded what it needs on the first few, which are not counted."""
    work(texts[:warm_up])
    return len(texts[warm_up:]) / seconds(lambda: work(texts[warm_up:]))
