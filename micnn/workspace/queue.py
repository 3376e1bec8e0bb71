"""The order in which one tab reads a collection, and the steps that it can take back."""

from dataclasses import dataclass, field

import numpy as np

from micnn.workspace.decisions import Change
from micnn.workspace.index import Filter, Index
from micnn.workspace.summaries import LIKELY


@dataclass
class Queue:
    """`current` is the article on screen, `passed` are those before it, and `ahead` those that Back has left."""

    within: Filter = field(default_factory=Filter)
    current: int | None = None
    passed: list[int] = field(default_factory=list)
    ahead: list[int] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

    def upcoming(self, index: Index, positions: np.ndarray, uncertain_first: bool, count: int) -> list[int]:
        """List the next few keys among `positions`, leaving out those that this tab has shown."""
        positions = positions[~np.isin(index.keys[positions], [*self.passed, self.current or 0])]
        if uncertain_first:
            positions = positions[np.abs(index.probability[positions] - LIKELY).argsort(kind="stable")]
        return index.keys[positions[:count]].tolist()

    def forward(self) -> None:
        if self.current is not None:
            self.passed.append(self.current)
        self.current = self.ahead.pop() if self.ahead else None

    def back(self) -> None:
        if self.passed:
            self.ahead += filter(None, [self.current])
            self.current = self.passed.pop()

    def restart(self, key: int | None = None) -> None:
        """Start from the top, or from one article. What was changed can still be undone."""
        self.current, self.passed, self.ahead = key, [], []

    def return_to(self, key: int) -> None:
        self.current, self.ahead = key, []
        self.passed = [other for other in self.passed if other != key]

    def widen(self) -> None:
        self.within = Filter()
        self.restart()
