"""Tables made from a report, for the command line and the pages."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from micnn.evaluation.catalogue import METHODS, PAPER_FIGURES
from micnn.evaluation.metrics import Confusion, precision_recall
from micnn.evaluation.report import Report

MEASURES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
_CURVE_POINTS = 200


class Difference(NamedTuple):
    """One method's score minus another's in each fold, and the 95% interval of their mean."""

    folds: pd.Series
    low: float
    high: float


def with_deviation(values: pd.Series) -> str:
    return f"{values.mean():.3f}" + (f" ± {values.std():.3f}" if len(values) > 1 else "")


def paper_table(report: Report, names: dict[str, str]) -> pd.DataFrame:
    """Lay out Table 3 or 4: the mean and deviation over folds, beside the paper's."""
    return pd.DataFrame(
        {"Method": name}
        | {title: with_deviation(folds[measure]) for measure, title in MEASURES.items()}
        | {"Folds": len(folds)}
        | {
            f"Paper's {title}": f"{mean:.3f} ± {deviation:.3f}"
            for title, (mean, deviation) in zip(MEASURES.values(), PAPER_FIGURES.get(method, ()), strict=False)
        }
        for method, name in names.items()
        if len(folds := report.metrics[report.metrics.method == method])
    ).fillna("")


def paired_difference(report: Report, first: str, second: str, measure: str) -> Difference:
    """Compare two methods on the folds that both have finished. With fewer than two, the interval is NaN."""
    scores = report.metrics.pivot(index="fold", columns="method", values=measure)
    folds = (scores[first] - scores[second]).dropna()
    if len(folds) < 2:
        return Difference(folds, np.nan, np.nan)
    # Folds share most of their training articles, so the plain t interval is too narrow (Nadeau and Bengio 2003).
    error = folds.std() * (1 / len(folds) + 1 / (report.about["folds"] - 1)) ** 0.5
    margin = stdtrit(len(folds) - 1, 0.975) * error
    return Difference(folds, folds.mean() - margin, folds.mean() + margin)


def scores_by_language(report: Report) -> pd.DataFrame:
    """Measure each method in each language and fold that has a positive article."""
    keys = ["method", "language", "fold"]
    return pd.DataFrame(
        (
            (*key, len(rows), *Confusion.of(rows.label, rows.verdict).scores().values())
            for key, rows in report.probabilities.groupby(keys)
            if rows.label.any()
        ),
        columns=[*keys, "articles", *MEASURES],
    )


def curves(report: Report) -> pd.DataFrame:
    """Give each method's precision-recall curve over all its folds, thinned to what a chart can show."""
    thinned = []
    for method, rows in report.probabilities.groupby("method"):
        curve = precision_recall(rows.label, rows.probability)
        steps = np.ceil(curve.recall * _CURVE_POINTS)
        thinned.append(curve[~steps.duplicated()].assign(method=method))
    return pd.concat(thinned, ignore_index=True)


def tuning_table(report: Report) -> pd.DataFrame:
    """Show what each method chose in each fold, and what that cost."""
    rows = report.metrics.merge(report.timings.rename(columns={"step": "method"}), on=["method", "fold"])
    return pd.DataFrame(
        {
            "Method": name,
            "CPU seconds a fold": f"{folds.cpu_seconds.mean():,.1f}",
            "Thresholds": ", ".join(f"{threshold:.2f}" for threshold in folds.threshold),
            "Settings": ", ".join(filter(None, folds.settings)),
        }
        for method, name in METHODS.items()
        if len(folds := rows[rows.method == method].sort_values("fold"))
    )
