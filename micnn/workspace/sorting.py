"""Put a collection's articles in the order of one of their columns."""

from collections.abc import Sequence

import numpy as np

from micnn.codebook import CLASSES
from micnn.languages import LANGUAGES
from micnn.workspace.index import STATES, Index


def _alphabetical(codes: np.ndarray, names: Sequence[str]) -> np.ndarray:
    return np.append(np.argsort(np.argsort(names)), np.nan)[codes]


def _values(index: Index, column: str, grouped: bool) -> np.ndarray:
    """Give each article a number to sort by, or NaN where its column is empty."""
    match column:
        case "date":
            return (index.date - np.datetime64(0, "D")) / np.timedelta64(1, "D")
        case "state":
            return _alphabetical(index.states(grouped), STATES)
        case "language":
            return _alphabetical(index.language, list(LANGUAGES))
        case "probability" | "reports":
            return getattr(index, column)
    return _alphabetical(index.classes(column, grouped), CLASSES[column])


def sort_positions(index: Index, positions: np.ndarray, column: str, descending: bool, grouped: bool) -> np.ndarray:
    """Empty values come last either way, and ties stay in the order given."""
    values = _values(index, column, grouped)[positions]
    return positions[np.argsort(-values if descending else values, kind="stable")]
