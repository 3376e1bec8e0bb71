"""Split a corpus so that no method can learn from the articles that it is judged on."""

from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold

from micnn.errors import MicnnError
from micnn.evaluation.catalogue import FOLDS
from micnn.evaluation.metrics import best_threshold
from micnn.model.training import FEWEST_PER_CLASS, check_classes, hold_out
from micnn.text.duplicates import group_near_duplicates

# Four fifths of this, give or take a story, are enough to train on.
FEWEST_TO_EVALUATE = FEWEST_PER_CLASS * 3 // 2
_NO_TARGETS = ["id", "text", "language", "group", "document", "lemmas"]


@dataclass(frozen=True)
class Split:
    """What a method may see: article labels to learn from and to tune on, and test articles without labels."""

    known: pd.DataFrame
    training: pd.DataFrame
    validation: pd.DataFrame
    test: pd.DataFrame
    seed: int

    @classmethod
    def of(cls, known: pd.DataFrame, test: pd.DataFrame, seed: int) -> Split:
        """Set aside the same validation part as `train_model` does, so that every method learns from the same rows."""
        known = known.filter([*_NO_TARGETS, "label"])
        return cls(known, *hold_out(known, seed), test.filter(_NO_TARGETS), seed)

    @property
    def parts(self) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
        return self.training, self.validation, self.test


@dataclass(frozen=True)
class Outcome:
    """A method's probabilities for the validation and test articles, and what it chose on the former."""

    validation: np.ndarray
    test: np.ndarray
    setting: str = ""

    def threshold(self, split: Split) -> float:
        return best_threshold(split.validation.label, self.validation)


class Fold(NamedTuple):
    """`known` and `test` keep all their columns, for measuring; methods get only `split`."""

    number: int
    known: pd.DataFrame
    test: pd.DataFrame
    split: Split


def assign_folds(corpus: pd.DataFrame, seed: int) -> np.ndarray:
    """Number each article's fold from 1, stratified by label, with each `group` of near-duplicates in one fold."""
    check_classes(corpus, FEWEST_TO_EVALUATE)
    numbers = np.zeros(len(corpus), int)
    splits = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=seed).split(corpus, corpus.label, corpus["group"])
    for number, (_, test) in enumerate(splits, start=1):
        numbers[test] = number
    return numbers


def make_fold(corpus: pd.DataFrame, number: int, seed: int) -> Fold:
    known, test = corpus[corpus.fold != number], corpus[corpus.fold == number]
    split = Split.of(known, test, seed)
    if min(part.label.nunique() for part in (split.training, split.validation, test)) < 2:
        raise MicnnError(
            f"With near-duplicates kept together, part of fold {number} has only one label. "
            "Label more articles, or try another --seed."
        )
    return Fold(number, known, test, split)


def copies_of(articles: pd.DataFrame, others: pd.DataFrame) -> np.ndarray:
    """Tell which articles have a near-duplicate among the others."""
    return group_near_duplicates([*others.text, *articles.text])[len(others) :] < len(others)


def fingerprint(*tables: pd.DataFrame) -> str:
    """Identify the content of tables."""
    digest = sha256()
    for table in tables:
        for name in table:
            for value in table[name].tolist():
                digest.update(f"{value}\0".encode(errors="replace"))
    return digest.hexdigest()[:12]
