"""The labelled articles that a retraining is given."""

from collections.abc import Sequence

import pandas as pd

from micnn.errors import MicnnError
from micnn.text.duplicates import group_near_duplicates
from micnn.workspace import Collection, decisions_corpus

# A fifth is held out, and training needs ten of the rest.
FEWEST_STORIES = 15
HELD_OUT_PARTS = 5


def from_decisions(collections: Sequence[Collection]) -> pd.DataFrame:
    """Join the decisions of several collections, among which one story can appear again."""
    corpus = pd.concat(map(decisions_corpus, collections), ignore_index=True)
    return corpus.assign(group=group_near_duplicates(corpus.text.tolist()))


def one_a_story(corpus: pd.DataFrame) -> pd.DataFrame:
    return corpus.drop_duplicates("group")


def check_enough(corpus: pd.DataFrame) -> None:
    """Refuse labels that are too few to train on some and compare on the rest."""
    labels = one_a_story(corpus).label
    yes, no = int(labels.sum()), int((labels == 0).sum())
    if min(yes, no) < FEWEST_STORIES:
        copies = ", counting near-duplicates once" if len(labels) < len(corpus) else ""
        raise MicnnError(
            f"Retraining needs {FEWEST_STORIES} protest articles and {FEWEST_STORIES} others. "
            f"There are {yes:,} and {no:,}{copies}. Label more articles."
        )
