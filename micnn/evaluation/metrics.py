"""Measures of verdicts and probabilities. Only NumPy and pandas, so that a page loads them at once."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

BINS = 10


class Confusion(NamedTuple):
    found: int
    false_alarms: int
    missed: int
    passed_over: int

    @classmethod
    def of(cls, labels: ArrayLike, verdicts: ArrayLike) -> Confusion:
        truth, said = np.asarray(labels, bool), np.asarray(verdicts, bool)
        return cls(*(int(cell.sum()) for cell in (truth & said, ~truth & said, truth & ~said, ~truth & ~said)))

    def scores(self) -> dict[str, float]:
        """Precision, recall and F1 of the positive class; 0 where nothing was found."""
        return {
            "precision": self.found / max(1, self.found + self.false_alarms),
            "recall": self.found / max(1, self.found + self.missed),
            "f1": 2 * self.found / max(1, 2 * self.found + self.false_alarms + self.missed),
        }


def precision_recall(labels: ArrayLike, probabilities: ArrayLike) -> pd.DataFrame:
    """Give precision and recall from each distinct probability up, highest first."""
    thresholds, places = np.unique(np.asarray(probabilities, float), return_inverse=True)
    found = np.bincount(places, np.asarray(labels, float))[::-1].cumsum()
    flagged = np.bincount(places)[::-1].cumsum()
    return pd.DataFrame(
        {"threshold": thresholds[::-1], "precision": found / flagged, "recall": found / max(1, found[-1])}
    )


def average_precision(labels: ArrayLike, probabilities: ArrayLike) -> float:
    curve = precision_recall(labels, probabilities)
    return float(np.diff(curve.recall, prepend=0) @ curve.precision.to_numpy())


def best_threshold(labels: ArrayLike, probabilities: ArrayLike) -> float:
    """Find the cut with the best F1, halfway between the last article that it takes and the first that it leaves."""
    curve = precision_recall(labels, probabilities)
    best = int((curve.precision * curve.recall / (curve.precision + curve.recall).clip(lower=1e-9)).argmax())
    return float(np.append(curve.threshold, 0.0)[best : best + 2].mean())


def calibration(labels: ArrayLike, probabilities: ArrayLike) -> pd.DataFrame:
    """In each tenth of the probability scale: the articles, their mean probability and the share that are positive."""
    rows = pd.DataFrame({"label": np.asarray(labels, float), "probability": np.asarray(probabilities, float)})
    tenths = rows.groupby(np.minimum(rows.probability.to_numpy() * BINS, BINS - 1).astype(int))
    return tenths.agg(articles=("label", "size"), predicted=("probability", "mean"), observed=("label", "mean"))


def calibration_error(labels: ArrayLike, probabilities: ArrayLike) -> float:
    bins = calibration(labels, probabilities)
    return float(np.average((bins.predicted - bins.observed).abs(), weights=bins.articles))


def detection_scores(labels: ArrayLike, probabilities: ArrayLike, verdicts: ArrayLike) -> dict[str, float]:
    return Confusion.of(labels, verdicts).scores() | {
        "average_precision": average_precision(labels, probabilities),
        "calibration_error": calibration_error(labels, probabilities),
    }
