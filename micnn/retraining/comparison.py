"""The old and the new model on articles that the new one never saw."""

import math
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from micnn.codebook import CLASSES
from micnn.errors import MicnnError
from micnn.evaluation.metrics import Confusion, average_precision
from micnn.retraining.files import read_record, write_record

SHIPPED, IN_USE, NEW = "shipped", "in_use", "new"
_THRESHOLD = 0.5
_SIGNIFICANCE = 0.05


class Balance(NamedTuple):
    """Of the articles on which the two models disagree, those that the new one gets right and wrong."""

    gained: int
    lost: int

    @property
    def chance(self) -> float:
        """How often equally good models would split at least so unevenly (McNemar's exact test)."""
        differing = self.gained + self.lost
        return min(1.0, 2 * sum(math.comb(differing, count) for count in range(min(self) + 1)) / 2**differing)

    @property
    def is_clear(self) -> bool:
        return self.chance < _SIGNIFICANCE


class Comparison(NamedTuple):
    """`articles` has the held-out labels, and a column of probabilities a model. `in_use` names a third model."""

    source: str
    trained_on: int
    in_use: str | None
    articles: pd.DataFrame

    @property
    def models(self) -> list[str]:
        return [name for name in (SHIPPED, IN_USE, NEW) if name in self.articles]

    def _is_right(self, model: str) -> pd.Series:
        return (self.articles[model] >= _THRESHOLD) == self.articles.label.astype(bool)

    def balance(self) -> Balance:
        """Weigh the new model against the shipped one."""
        old, new = self._is_right(SHIPPED), self._is_right(NEW)
        return Balance(int((new & ~old).sum()), int((old & ~new).sum()))

    def most_changed(self) -> pd.DataFrame:
        """List the articles, those whose probability moved most first."""
        return self.articles.iloc[(-(self.articles[NEW] - self.articles[SHIPPED]).abs()).argsort(kind="stable")]

    def scores(self) -> pd.DataFrame:
        """Give a row a model: its counts, its scores, and how many labelled classes it gets right."""
        rows, articles = {}, self.articles
        for model in self.models:
            counts = Confusion.of(articles.label, articles[model] >= _THRESHOLD)
            ranking = {"average_precision": average_precision(articles.label, articles[model])}
            codings = {
                f"{coding}_right": int(
                    (articles[coding].notna() & (articles[f"{model}_{coding}"] == articles[coding])).sum()
                )
                for coding in CLASSES
                if coding in articles
            }
            rows[model] = counts._asdict() | counts.scores() | ranking | codings
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("model")

    def save(self, path: Path) -> None:
        write_record(path, **self._asdict() | {"articles": self.articles.to_dict("list")})


def load_comparison(path: Path) -> Comparison | None:
    """Return None for a model that has none, as one that was copied into the folder."""
    if not (fields := read_record(path)):
        return None
    try:
        return Comparison(**fields | {"articles": pd.DataFrame(fields["articles"])})
    except (ValueError, KeyError, TypeError) as error:
        raise MicnnError(f"{path} is damaged ({error}). Delete it.") from error
