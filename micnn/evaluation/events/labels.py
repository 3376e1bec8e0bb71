"""Join the labelled offsets to the articles that they point into."""

import re
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from micnn.errors import MicnnError
from micnn.evaluation.events.scoring import stems
from micnn.languages import LANGUAGES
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


def read_labels(part: str) -> pd.DataFrame:
    """Read the labels of "train" or "dev": a row an article, and in each role's column `0-8/31-40;52-60`.

    Those are character offsets. A semicolon parts values, and a slash the mentions of one value.
    """
    return pd.read_csv(ASSETS / "events" / f"{part}-labels.csv", dtype=str, index_col="id", keep_default_na=False)


def _values(cell: str) -> list[list[Span]]:
    values = (re.findall(r"(\d+)-(\d+)", value) for value in cell.split(";") if value)
    return [[(int(start), int(end)) for start, end in mentions] for mentions in values]


def read_labelled(data: Path, part: str) -> list[Labelled]:
    """Read the labelled articles of "train" or "dev"."""
    labels = read_labels(part)
    names = [part, *(f"unlabelled-{language}" for language in LANGUAGES if part == "train")]
    table = pd.concat(read_table(data, f"corpus/{name}") for name in names).set_index("id", drop=False)
    return [
        Labelled(article, {role: _values(cell) for role, cell in cells.items()})
        for article, cells in zip(articles_of(table.loc[labels.index]), labels.to_dict("records"), strict=True)
    ]
