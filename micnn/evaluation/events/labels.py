"""Join the labelled offsets to the articles that they point into."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from micnn.errors import MicnnError
from micnn.evaluation.events.scoring import stems
from micnn.paths import ASSETS
from micnn.records import Article
from micnn.text.sentences import Span


class Labelled(NamedTuple):
    """An article and, for each role, each value's mentions."""

    article: Article
    values: dict[str, list[list[Span]]]

    def words(self, role: str) -> list[set[str]]:
        """List the words of each of a role's values."""
        text = self.article.text
        return [stems(" ".join(text[start:end] for start, end in spans)) for spans in self.values[role]]


def read_table(data: Path, name: str) -> pd.DataFrame:
    """Read one of the data folder's tables."""
    path = data / f"{name}.parquet"
    if not path.is_file():
        raise MicnnError(f"{path} does not exist. Name the folder that holds corpus/ and human/.")
    return pd.read_parquet(path)


def articles_of(table: pd.DataFrame) -> list[Article]:
    """Turn a table's rows into articles."""
    dates = pd.to_datetime(table.get("date", pd.Series(None, table.index)), errors="coerce", format="ISO8601")
    return [
        Article(text, article_id, None if pd.isna(date) else date.date(), language)
        for text, article_id, date, language in zip(table["text"], table["id"], dates, table["language"], strict=True)
    ]


def read_labelled(data: Path, part: str) -> list[Labelled]:
    """Read the labelled articles of "train" or "dev"."""
    labels = pd.read_csv(ASSETS / "events" / f"{part}-labels.csv", dtype={"id": str})
    table = read_table(data, f"corpus/{part}").set_index("id", drop=False).loc[labels["id"].unique()]
    labelled = {article.id: Labelled(article, defaultdict(list)) for article in articles_of(table)}
    for (article_id, role, _), mentions in labels.groupby(["id", "role", "value"]):
        labelled[article_id].values[role].append(list(zip(mentions["start"], mentions["end"], strict=True)))
    return list(labelled.values())
