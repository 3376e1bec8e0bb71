"""The two scores. Arrays have a row a class and a column a term."""

import numpy as np

SCORES = {"paper": "The paper's score", "log_odds": "Log-odds"}
# Added to every count, so that a term of every article, or of none, has finite odds.
_SMOOTHING = 0.5


def paper_score(mentions: np.ndarray, articles: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Compute f · ln(N / n): a class's mentions of a term, times how rare the term is among all articles."""
    return mentions * np.log(sizes.sum() / articles.sum(axis=0))


def log_odds(holding: np.ndarray, size: np.ndarray, others_holding: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Compute the log of the odds ratio that an article holds a term, over its standard error.

    Each side starts from the counts of both, which keeps a rare term from standing out by chance. Articles are
    counted, not mentions, so that one story which repeats a word cannot lift it.
    """
    lacking, others_lacking = size - holding, others - others_holding
    a, c = (count + holding + others_holding + _SMOOTHING for count in (holding, others_holding))
    b, d = (count + lacking + others_lacking + _SMOOTHING for count in (lacking, others_lacking))
    return np.log(a * d / (b * c)) / np.sqrt(1 / a + 1 / b + 1 / c + 1 / d)
