"""Build the term tables of a labelled corpus."""

from collections.abc import Callable, Sequence

import pandas as pd

from micnn.codebook import CLASSES
from micnn.errors import MicnnError
from micnn.extraction.terms.counting import Mentions
from micnn.extraction.terms.table import TermTable, tabulate
from micnn.extraction.terms.words import find_words
from micnn.languages import LANGUAGES


def protests_of(corpus: pd.DataFrame) -> pd.DataFrame:
    """Keep the articles that have a population and a type to be coded: reported and planned protests."""
    is_planned = corpus["status"].isin(["planned"]) if "status" in corpus else False
    protests = corpus[(corpus.label == 1) | is_planned]
    if protests.empty:
        raise MicnnError(f"None of the {len(corpus):,} articles is labelled yes, so there are no terms to count.")
    return protests


def _classes_to_list(labels: pd.Series, codebook: Sequence[str]) -> Sequence[str]:
    """A corpus with classes of its own is not told that it lacks the codebook's."""
    found = sorted(labels.dropna().unique())
    return codebook if set(found) <= set(codebook) else found


def build_tables(
    protests: pd.DataFrame, progress: Callable[[float], object] = lambda done: None
) -> dict[tuple[str, str], TermTable]:
    """Count by `language`, `population` and `event_type`. `sentences` holds each article's key sentences."""
    tables, done = {}, 0
    for language in (code for code in LANGUAGES if (protests.language == code).any()):
        rows, articles = protests[protests.language == language], []
        for words in find_words(rows.sentences.tolist(), language):
            articles.append(words)
            progress((done := done + 1) / len(protests))
        mentions = Mentions(articles)
        for coding, codebook in CLASSES.items():
            classes = rows[coding].tolist()
            known = _classes_to_list(protests[coding], codebook)
            tables[language, coding] = tabulate(mentions.count(classes), classes, known)
    return tables
