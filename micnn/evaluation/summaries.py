"""Tables made from a report, for the command line and the pages."""

import pandas as pd

from micnn.evaluation.catalogue import PAPER_FIGURES
from micnn.evaluation.report import Report

MEASURES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}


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
