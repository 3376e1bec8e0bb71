"""What goes into an analysis and what comes out. Results are plain dictionaries, ready for JSON."""

import datetime
from typing import NamedTuple, NotRequired, TypedDict

ROLES = ("participants", "actions", "places", "date", "demands", "targets", "size", "outcomes")


class Article(NamedTuple):
    """A text, with what is known about it. `date` resolves words like "ayer"; `language` overrides detection."""

    text: str
    id: str | None = None
    date: datetime.date | None = None
    language: str | None = None


class Sentence(TypedDict):
    start: int
    end: int
    text: str
    probability: float
    key: bool


class RelationTuple(TypedDict):
    sentence: int
    arg1: str
    relation: str
    arg2: str


class EventValue(TypedDict):
    text: str
    start: int
    end: int
    value: str | int | None


class Subevent(TypedDict):
    sentence: int
    phrase: str
    start: int
    end: int


# Every role in ROLES is a key.
EventRecord = dict[str, list[EventValue]]


class Analysis(TypedDict):
    """One article's result. With `error`, there is no verdict: the other values are None or empty."""

    id: str | None
    language: str | None
    probability: float | None
    is_protest: bool | None
    planned_probability: float | None
    population: str | None
    event_type: str | None
    population_probabilities: dict[str, float]
    event_type_probabilities: dict[str, float]
    sentences: list[Sentence]
    tuples: NotRequired[list[RelationTuple]]
    event: NotRequired[EventRecord]
    subevents: NotRequired[list[Subevent]]
    error: NotRequired[str]


def failed_analysis(article_id: str | None, reason: str) -> Analysis:
    """Build the result of an article that could not be analysed."""
    return {
        "id": article_id,
        "language": None,
        "probability": None,
        "is_protest": None,
        "planned_probability": None,
        "population": None,
        "event_type": None,
        "population_probabilities": {},
        "event_type_probabilities": {},
        "sentences": [],
        "error": reason,
    }
