"""What a collection adds up to: its probabilities, its events over time, and the protests still to be found."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from micnn.codebook import CLASSES
from micnn.workspace.decisions import NOT_PROTEST, PROTEST
from micnn.workspace.index import STATES, UNREAD, Filter, Index

LIKELY = 0.5
NOT_CODED = "Not coded"
_BINS = 20
_MOST_PERIODS = 62
_PERIODS = {"day": ("D", 1), "week": ("W", 7), "month": ("M", 30), "year": ("Y", 365)}
# On other news the model's log-odds may be shifted by about 1, as when protests are rarer, and stretched by a quarter.
_PRIOR_PRECISION = np.diag([1.0**-2, 0.25**-2])
_NINE_IN_TEN = 1.645


class Expected(NamedTuple):
    """A count and its approximate 90% interval."""

    mean: float
    low: float
    high: float


def _terms(probabilities: np.ndarray) -> np.ndarray:
    probabilities = probabilities.clip(1e-4, 1 - 1e-4)
    return np.stack([np.ones(len(probabilities)), np.log(probabilities / (1 - probabilities))])


def _chances(terms: np.ndarray, correction: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-terms[1] - correction @ terms))


def expected_protests(index: Index, unread: np.ndarray, grouped: bool = True) -> Expected:
    """Add up the probabilities at some positions, corrected as far as the analyst's verdicts show them to be off."""
    read = index.select(Filter(states=(PROTEST, NOT_PROTEST), grouped=grouped))
    is_protest = index.states(grouped)[read] == STATES.index(PROTEST)
    terms, correction = _terms(index.probability[read]), np.zeros(2)
    for _ in range(30):  # Newton's method, in steps short enough not to overshoot
        chances = _chances(terms, correction)
        precision = terms * (chances * (1 - chances)) @ terms.T + _PRIOR_PRECISION
        step = np.linalg.solve(precision, terms @ (is_protest - chances) - _PRIOR_PRECISION @ correction)
        correction += step / max(1.0, 2 * np.abs(step).max())
        if np.abs(step).max() < 1e-3:
            break
    terms = _terms(index.probability[unread])
    chances = _chances(terms, correction)
    # By chance alone, and by what is still unknown of the correction.
    variance, sensitivity = chances @ (1 - chances), terms @ (chances * (1 - chances))
    margin = _NINE_IN_TEN * np.sqrt(variance + sensitivity @ np.linalg.solve(precision, sensitivity))
    mean = chances.sum()
    return Expected(mean, max(0.0, mean - margin), min(len(unread), mean + margin))


def probability_histogram(index: Index, positions: np.ndarray, grouped: bool = True) -> pd.DataFrame:
    """Count articles by review state in steps of probability; a row is named by the start of its step."""
    steps = np.minimum((index.probability[positions] * _BINS + 1e-9).astype(int), _BINS - 1)
    counts = np.bincount(steps * len(STATES) + index.states(grouped)[positions], minlength=_BINS * len(STATES))
    starts = pd.Index(np.arange(_BINS) / _BINS, name="probability from")
    return pd.DataFrame(counts.reshape(_BINS, -1), starts, STATES)


class Timeline(NamedTuple):
    """`counts` has a row for the first day of each `period` with events, and a column for each class with events."""

    counts: pd.DataFrame
    period: str
    undated: int


def events_over_time(index: Index, positions: np.ndarray, by: str, grouped: bool = True) -> Timeline:
    """Count confirmed protests, and likely ones that are unread, by the article's date and one of CLASSES."""
    states = index.states(grouped)[positions]
    is_likely = (states == STATES.index(UNREAD)) & (index.probability[positions] >= LIKELY)
    events = positions[is_likely | (states == STATES.index(PROTEST))]
    dated = events[~np.isnat(index.date[events])]
    days = index.date[dated]
    span = int((days.max() - days.min()).astype(int)) if len(days) else 0
    period = next((name for name, (_, length) in _PERIODS.items() if span < _MOST_PERIODS * length), "year")
    # NumPy's weeks start on Thursday.
    lead = np.timedelta64(3 if period == "week" else 0, "D")
    starts = (days + lead).astype(f"datetime64[{_PERIODS[period][0]}]").astype("datetime64[D]") - lead
    starts, rows = np.unique(starts, return_inverse=True)
    names = (*CLASSES[by], NOT_CODED)
    cells = rows * len(names) + index.classes(by, grouped)[dated] % len(names)
    counts = np.bincount(cells, minlength=len(starts) * len(names)).reshape(-1, len(names))
    table = pd.DataFrame(counts, pd.Index(starts.astype(str), name=f"{period} from"), names)
    return Timeline(table.loc[:, counts.any(0)], period, len(events) - len(dated))
