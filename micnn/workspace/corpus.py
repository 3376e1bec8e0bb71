"""Turn decisions into a corpus to train on."""

import numpy as np
import pandas as pd

from micnn.codebook import CLASSES
from micnn.workspace.collection import Collection
from micnn.workspace.decisions import NOT_PROTEST, PROTEST
from micnn.workspace.index import Filter, load_index


def decisions_corpus(collection: Collection) -> pd.DataFrame:
    """List the articles that the analyst called protest or not protest, with the columns of `read_corpus`.

    Reports of one story share a `group`, which differs from that of any other collection's stories.
    """
    index = load_index(collection)
    positions = index.select(Filter(states=(PROTEST, NOT_PROTEST), grouped=False))
    keys = np.sort(index.keys[positions]).tolist()
    first_reports = pd.Series(index.keys).groupby(index.story).transform("min").set_axis(index.positions)
    rows = [
        (
            entry.row.article.id or str(entry.key),
            entry.row.article.text,
            entry.analysis["language"],
            int(is_protest := entry.decision.verdict == PROTEST),
            first_reports[entry.key],
            *(entry.decision.coding.get(name) if is_protest else None for name in CLASSES),
        )
        for entry in collection.entries(keys)
    ]
    return pd.DataFrame(rows, columns=["id", "text", "language", "label", "group", *CLASSES])
