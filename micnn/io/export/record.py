"""What is exported about one article."""

from typing import NamedTuple, TypedDict

from micnn.io.rows import Row
from micnn.records import Analysis


class Decision(TypedDict, total=False):
    """What the analyst decided. `event` holds only the roles that they corrected; an empty one was cleared."""

    verdict: str | None  # "protest", "not protest" or "unsure"
    population: str | None
    event_type: str | None
    event: dict[str, str | list[str]]
    note: str | None
    decided_at: str | None
    model_version: str | None


class Record(NamedTuple):
    """An article, the model's analysis and the analyst's decision. Near-duplicates share a `story`."""

    row: Row
    analysis: Analysis
    model_version: str
    decision: Decision | None = None
    story: str | int | None = None
