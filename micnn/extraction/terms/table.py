"""One language's terms by population or by type: ranked, compared and searched."""

import difflib
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from micnn.extraction.terms.counting import FORM_SEPARATOR
from micnn.extraction.terms.scores import log_odds, paper_score
from micnn.text.folding import fold

FEWEST_ARTICLES = 10
# What one article says is that story's subject, not its class's.
FEWEST_HOLDING = 2
_MOST_MATCHES = 12


class TermTable:
    """`counts` comes from `Mentions.count`. `sizes` has every class's number of articles, which may be 0."""

    def __init__(self, counts: pd.DataFrame, sizes: Mapping[str, int]) -> None:
        self.counts, self.sizes = counts, dict(sizes)
        self._rows = {name: row for row, name in enumerate(sizes)}
        self.terms, first, columns = np.unique(counts.term.to_numpy(object), return_index=True, return_inverse=True)
        self._forms = counts.forms.to_numpy(object)[first]
        self._is_name = np.array([term != term.lower() for term in self.terms], bool)
        self._mentions, self._articles = np.zeros((2, len(sizes), len(self.terms)), np.int64)
        rows = counts["class"].map(self._rows).to_numpy(np.int64)
        self._mentions[rows, columns], self._articles[rows, columns] = counts.mentions, counts.articles
        size, holding = np.array(list(sizes.values()), np.int64)[:, None], self._articles
        self._scores = {
            "paper": paper_score(self._mentions, holding, size),
            "log_odds": log_odds(holding, size, holding.sum(axis=0) - holding, size.sum() - size),
        }

    def _best(self, scores: np.ndarray, row: int, names: bool) -> np.ndarray:
        """Return the columns of a class's terms, best first. Ties are in alphabetical order."""
        columns = np.flatnonzero((self._articles[row] >= FEWEST_HOLDING) & (scores > 0) & (names | ~self._is_name))
        return columns[np.argsort(-scores[columns], kind="stable")]

    def _ranking(self, name: str, score: str, names: bool) -> np.ndarray:
        return self._best(self._scores[score][self._rows[name]], self._rows[name], names)

    def why_empty(
        self, name: str, score: str = "paper", names: bool = False, fewest: int = FEWEST_ARTICLES
    ) -> str | None:
        """Say why a class has no ranking, or return None if it has one."""
        size = self.sizes[name]
        if not size:
            return "no articles"
        if size < fewest:
            return f"only {size} {'article' if size == 1 else 'articles'}"
        if score == "log_odds" and size == sum(self.sizes.values()):
            return "no other class to set it apart from"
        return None if len(self._ranking(name, score, names)) else "no term that stands out in two of its articles"

    def top_terms(self, name: str, score: str = "paper", names: bool = False, count: int = 10) -> list[str]:
        """List a class's best terms by one of SCORES. `names` lets people, places and organisations in."""
        return list(self.top_scores(name, score, names, count))

    def top_scores(self, name: str, score: str, names: bool, count: int) -> dict[str, float]:
        columns = self._ranking(name, score, names)[:count]
        return dict(zip(self.terms[columns], self._scores[score][self._rows[name], columns].tolist(), strict=True))

    def ranking(self, name: str, score: str = "paper", names: bool = False, count: int = 10) -> pd.DataFrame:
        """List a class's best terms with their counts and both scores."""
        row, columns = self._rows[name], self._ranking(name, score, names)[:count]
        return pd.DataFrame(
            {
                "class": name,
                "rank": np.arange(len(columns)) + 1,
                "term": self.terms[columns],
                **{key: scores[row, columns].round(2) for key, scores in self._scores.items()},
                "mentions": self._mentions[row, columns],
                "articles": self._articles[row, columns],
                "class_articles": self.sizes[name],
            }
        )

    def compare(self, first: str, second: str, names: bool = False, count: int = 10) -> pd.DataFrame:
        """List the terms that most set each of two classes apart from the other, from `first`'s to `second`'s."""
        one, other = (self._articles[self._rows[name]] for name in (first, second))
        scores = log_odds(one, np.array(self.sizes[first]), other, np.array(self.sizes[second]))
        ends = self._best(scores, self._rows[first], names), self._best(-scores, self._rows[second], names)
        columns = np.concatenate([ends[0][:count], ends[1][:count][::-1]])
        return pd.DataFrame(
            {
                "term": self.terms[columns],
                "leans_to": np.where(scores[columns] > 0, first, second),
                "log_odds": scores[columns].round(2),
                "first_class": first,
                "first_share": (one[columns] / self.sizes[first]).round(4),
                "second_class": second,
                "second_share": (other[columns] / self.sizes[second]).round(4),
            }
        )

    def _column(self, term: str) -> int:
        return int(np.searchsorted(self.terms, term))

    def forms(self, term: str) -> list[str]:
        """List the ways in which a term is written, in lower case."""
        return self._forms[self._column(term)].split(FORM_SEPARATOR)

    def profile(self, term: str, score: str, names: bool, ranked: Sequence[str]) -> pd.DataFrame:
        """Give a term's counts in each class that has articles, and its rank in those that are `ranked`."""
        column, rows = self._column(term), []
        for name, size in self.sizes.items():
            if size:
                row = self._rows[name]
                place = np.flatnonzero(self._ranking(name, score, names or self._is_name[column]) == column)
                rank = int(place[0]) + 1 if len(place) and name in ranked else None
                holding = self._articles[row, column]
                rows.append((term, name, self._mentions[row, column], holding, size, round(holding / size, 4), rank))
        columns = ["term", "class", "mentions", "articles", "class_articles", "share", "rank"]
        return pd.DataFrame(rows, columns=columns).astype({"rank": "Int64"})

    @cached_property
    def _spellings(self) -> list[tuple[str, str]]:
        """Each term, commonest first, with its lemma and its forms folded and set between separators."""
        order = np.argsort(-self._articles.sum(axis=0), kind="stable")
        return [(self.terms[at], fold(FORM_SEPARATOR.join(["", self.terms[at], self._forms[at], ""]))) for at in order]

    def search(self, typed: str) -> list[str]:
        """Find the terms that are written so, whatever the case, accents and inflection; then those that start so."""
        typed = " ".join(typed.replace(FORM_SEPARATOR, " ").split()).strip("\"'“”«»*,;")
        if not (wanted := fold(typed)):
            return []
        holders = [(term, spellings) for term, spellings in self._spellings if wanted in spellings]
        patterns = (f"{FORM_SEPARATOR}{wanted}{FORM_SEPARATOR}", f"{FORM_SEPARATOR}{wanted}", f" {wanted}")
        found = [term for pattern in patterns for term, spellings in holders if pattern in spellings]
        found.sort(key=lambda term: (term != typed, fold(term) != wanted))
        return list(dict.fromkeys(found))[:_MOST_MATCHES]

    def similar(self, typed: str) -> list[str]:
        """Suggest terms for a search that found none."""
        wanted = fold(typed.strip())
        alike = {
            fold(term): term for term, spellings in self._spellings if f"{FORM_SEPARATOR}{wanted[:1]}" in spellings
        }
        return [alike[match] for match in difflib.get_close_matches(wanted, alike, cutoff=0.75)]


def tabulate(counts: pd.DataFrame, classes: Sequence[str | None], known: Sequence[str] = ()) -> TermTable:
    """Make the table of articles with these classes. Classes that are `known` are listed even without articles."""
    sizes = pd.Series(classes, dtype=object).value_counts()
    return TermTable(counts, dict.fromkeys(known, 0) | {str(name): int(size) for name, size in sizes.items()})
