"""A collection's columns in memory, so that a filter is a few array operations at any size."""

import datetime
import re
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from micnn.codebook import CLASSES
from micnn.languages import LANGUAGES
from micnn.text.duplicates import group_signatures
from micnn.workspace.collection import Collection
from micnn.workspace.decisions import VERDICTS
from micnn.workspace.entries import to_decision

UNREAD = "unread"
STATES = (*VERDICTS, UNREAD)
_DECIDED = {"verdict": VERDICTS, **CLASSES}
_TERM = re.compile(r'["“«]([^"”»]+)["”»]|(\S+)')
# A shorter word is the start of too many others.
_SHORTEST_STEM = 4


@dataclass(frozen=True)
class Filter:
    """Which articles to list. An empty choice lets all through. If `grouped`, a story's reports count as one."""

    probability: tuple[float, float] = (0.0, 1.0)
    languages: tuple[str, ...] = ()
    populations: tuple[str, ...] = ()
    event_types: tuple[str, ...] = ()
    since: datetime.date | None = None
    until: datetime.date | None = None
    states: tuple[str, ...] = ()
    words: str = ""
    grouped: bool = True


def search_terms(words: str) -> list[str]:
    """Split what was typed into words and quoted phrases."""
    return [term for phrase, word in _TERM.findall(words) if any(map(str.isalnum, term := phrase or word))]


@lru_cache(8)
def _matching(collection: Collection, revision: int, words: str) -> np.ndarray:
    # Every term is quoted, so nothing that is typed is taken for search syntax.
    terms = [" ".join(re.findall(r"[\w\u0300-\u036f]+", term)) for term in search_terms(words)]
    query = " ".join(f'"{term}"*' if len(term) >= _SHORTEST_STEM and " " not in term else f'"{term}"' for term in terms)
    with collection.transaction() as connection:
        found = connection.execute("SELECT group_concat(rowid) FROM words WHERE words MATCH ?", (query,)).fetchone()
    return np.fromstring(found[0] or "", np.int64, sep=",")


def _codes(values: Iterable[str | None], names: Sequence[str]) -> np.ndarray:
    """Give each value its place among the names, or -1."""
    places = {name: place for place, name in enumerate(names)}
    return np.array([places.get(value or "", -1) for value in values], np.int8)


def _among(codes: np.ndarray, names: Sequence[str], chosen: Sequence[str]) -> np.ndarray:
    return np.array([name in chosen for name in names] + [False])[codes]


class Index:
    """Arrays with a position for each article that was analysed, most likely first. Get one from `load_index`."""

    def __init__(self, collection: Collection, revision: int) -> None:
        self.collection, self.revision = collection, revision
        with collection.transaction() as connection:
            connection.row_factory = None
            rows = connection.execute(
                "SELECT key, date, signature, probability, analyses.language, population, event_type, model_version "
                "FROM articles JOIN analyses ON article = key WHERE collection = ? ORDER BY key",
                (collection.key,),
            )
            table = pd.DataFrame(rows.fetchall(), columns=[column[0] for column in rows.description], dtype=object)
        self.failed: list[int] = table["key"][table["probability"].isna()].tolist()
        table = table.dropna(subset="probability").astype({"key": "int64", "probability": "float64"})
        table["story"] = np.unique(group_signatures(table.pop("signature")), return_inverse=True)[1] + 1
        table = table.sort_values("probability", ascending=False, kind="stable")
        self.keys, self.probability, self.story = (table[name].to_numpy() for name in ("key", "probability", "story"))
        self.positions = pd.Index(self.keys)
        self.reports = np.bincount(self.story)[self.story]
        self.date = table["date"].to_numpy().astype("datetime64[D]")
        self.language = _codes(table["language"], list(LANGUAGES))
        self.model_versions = set(table["model_version"])
        self._predicted = {name: _codes(table[name], classes) for name, classes in CLASSES.items()}
        self._decided = {name: np.full(len(table), -1, np.int8) for name in _DECIDED}
        self._read_up_to = 0
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self.keys)

    def read_new_decisions(self) -> None:
        """Catch up with the decisions that any tab or process has saved."""
        with self._lock, self.collection.transaction() as connection:
            rows = connection.execute("SELECT * FROM decisions WHERE key > ? ORDER BY key", (self._read_up_to,))
            latest = {}
            for row in rows:
                latest[row["article"]], self._read_up_to = to_decision(row), row["key"]
            positions = self.positions.get_indexer(list(latest))
            said = [decision.coding | {"verdict": decision.verdict} for decision in latest.values()]
            for name, names in _DECIDED.items():
                codes = _codes((parts.get(name) for parts in said), names)
                self._decided[name][positions[positions >= 0]] = codes[positions >= 0]

    def deciders(self, grouped: bool = True) -> np.ndarray:
        """For each article, the one whose decision counts: itself, or else a report of its story that was read."""
        own = np.arange(len(self))
        if not grouped:
            return own
        is_read = self._decided["verdict"] >= 0
        read = own[is_read][::-1]
        of_story = np.full(len(self) + 1, -1)
        of_story[self.story[read]] = read
        other = of_story[self.story]
        return np.where(is_read | (other < 0), own, other)

    def states(self, grouped: bool = True) -> np.ndarray:
        """Give each article its place in STATES."""
        verdicts = self._decided["verdict"][self.deciders(grouped)]
        return np.where(verdicts < 0, STATES.index(UNREAD), verdicts)

    def classes(self, name: str, grouped: bool = True) -> np.ndarray:
        """Give each article its place in CLASSES[name]: the analyst's choice, or else the model's, or else -1."""
        decided = self._decided[name][self.deciders(grouped)]
        return np.where(decided >= 0, decided, self._predicted[name])

    def select(self, chosen: Filter, every_report: bool = False) -> np.ndarray:
        """Return the positions of the articles that pass a filter, most likely first."""
        passes = (self.probability >= chosen.probability[0]) & (self.probability <= chosen.probability[1])
        if chosen.languages:
            passes &= _among(self.language, list(LANGUAGES), chosen.languages)
        for name, classes in (("population", chosen.populations), ("event_type", chosen.event_types)):
            if classes:
                passes &= _among(self.classes(name, chosen.grouped), CLASSES[name], classes)
        if chosen.since:
            passes &= self.date >= np.datetime64(chosen.since)
        if chosen.until:
            passes &= self.date <= np.datetime64(chosen.until)
        if chosen.states:
            passes &= _among(self.states(chosen.grouped), STATES, chosen.states)
        if search_terms(chosen.words):
            passes &= np.isin(self.keys, _matching(self.collection, self.revision, chosen.words))
        positions = np.flatnonzero(passes)
        return self._one_a_story(positions) if chosen.grouped and not every_report else positions

    def _one_a_story(self, positions: np.ndarray) -> np.ndarray:
        """Keep the report that was read, or else the most likely."""
        shown = np.full(len(self) + 1, -1)
        for candidates in (positions, positions[self._decided["verdict"][positions] >= 0]):
            # Of several values for one place, NumPy keeps the last.
            shown[self.story[candidates[::-1]]] = candidates[::-1]
        return positions[shown[self.story[positions]] == positions]

    def other_reports(self, key: int) -> list[int]:
        """List the keys of an article's near-duplicates."""
        same = self.keys[self.story == self.story[self.positions.get_loc(key)]]
        return same[same != key].tolist()


_cached_index = lru_cache(4)(Index)


def load_index(collection: Collection) -> Index:
    """Return the collection as it stands. Only a change to its articles makes it be read whole again."""
    index = _cached_index(collection, collection.revision())
    index.read_new_decisions()
    return index
