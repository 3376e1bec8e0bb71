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
# How far, in log-odds, the model's probabilities may be expected to be off on news that it has not met.
_SHIFT_SPREAD = 0.5
_NINE_IN_TEN = 1.645


class Expected(NamedTuple):
    """A count, and the range that holds it nine times in ten if the model errs alike at all probabilities."""

    mean: float
    low: float
    high: float


def _chances(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits))


def expected_protests(index: Index, unread: np.ndarray, grouped: bool = True) -> Expected:
    """Add up the probabilities at some positions, shifted as far as the analyst's verdicts show them to be off."""
    read = index.select(Filter(states=(PROTEST, NOT_PROTEST), grouped=grouped))
    confirmed = (index.states(grouped)[read] == STATES.index(PROTEST)).sum()
    read_logits, unread_logits = (
        np.log((chances := index.probability[positions].clip(1e-4, 1 - 1e-4)) / (1 - chances))
        for positions in (read, unread)
    )
    shift = 0.0
    for _ in range(20):  # Newton's method, in steps short enough not to overshoot
        chances = _chances(read_logits + shift)
        precision = chances @ (1 - chances) + _SHIFT_SPREAD**-2
        step = (confirmed - chances.sum() - shift * _SHIFT_SPREAD**-2) / precision
        shift += np.clip(step, -1, 1)
        if abs(step) < 1e-3:
            break
    chances = _chances(unread_logits + shift)
    count, variance = chances.sum(), chances @ (1 - chances)
    margin = _NINE_IN_TEN * np.sqrt(variance + variance**2 / precision)
    return Expected(count, max(0.0, count - margin), min(len(unread), count + margin))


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
    lead = 3 if period == "week" else 0
    starts = (days + lead).astype(f"datetime64[{_PERIODS[period][0]}]").astype("datetime64[D]") - lead
    starts, rows = np.unique(starts, return_inverse=True)
    names = (*CLASSES[by], NOT_CODED)
    cells = rows * len(names) + index.classes(by, grouped)[dated] % len(names)
    counts = np.bincount(cells, minlength=len(starts) * len(names)).reshape(-1, len(names))
    table = pd.DataFrame(counts, pd.Index(starts.astype(str), name=f"{period} from"), names)
    return Timeline(table.loc[:, counts.any(0)], period, len(events) - len(dated))
