"""A folder of term tables. It holds single terms, names and counts, and no sentence."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from micnn.errors import MicnnError
from micnn.extraction.terms.scores import SCORES
from micnn.extraction.terms.table import FEWEST_HOLDING, TermTable
from micnn.io.spreadsheet import csv_bytes
from micnn.paths import ASSETS

FORMAT_VERSION = 1
SHIPPED_TERMS = ASSETS / "terms"
DESCRIPTION, _COUNTS, TOP_TERMS = "terms.json", "counts.parquet", "top-terms.csv"
_TOP = 20


class CorpusTerms(NamedTuple):
    """`tables` has a table for each language and coding. `about` names the corpus and the model."""

    about: dict[str, Any]
    tables: dict[tuple[str, str], TermTable]


def check_destination(folder: Path) -> None:
    """Refuse a folder that holds anything but term tables."""
    if folder.exists() and not (folder / DESCRIPTION).is_file() and (not folder.is_dir() or any(folder.iterdir())):
        raise MicnnError(f"{folder} already exists and holds other files than term tables. Choose a new folder.")


def save_terms(terms: CorpusTerms, folder: Path) -> None:
    """Write the counts that the dashboard reads, and each class's best terms as a spreadsheet."""
    check_destination(folder)
    folder.mkdir(parents=True, exist_ok=True)
    counts, rankings = [], []
    sizes: dict[str, dict[str, dict[str, int]]] = {}
    for (language, coding), table in terms.tables.items():
        sizes.setdefault(language, {})[coding] = table.sizes
        is_repeated = table.counts.groupby("term").articles.transform("sum") >= FEWEST_HOLDING
        counts.append(table.counts[is_repeated].assign(language=language, coding=coding))
        for score in SCORES:
            ranked = (name for name in table.sizes if not table.why_empty(name, score))
            place = {"language": language, "coding": coding, "ranked_by": score}
            rankings += [
                place | row for name in ranked for row in table.ranking(name, score, count=_TOP).to_dict("records")
            ]
    pd.concat(counts).sort_values(["language", "term"], kind="stable").to_parquet(
        folder / _COUNTS, index=False, compression="zstd"
    )
    (folder / TOP_TERMS).write_bytes(csv_bytes(pd.DataFrame(rankings)))
    description = {"format_version": FORMAT_VERSION, "about": terms.about, "articles": sizes}
    (folder / DESCRIPTION).write_text(json.dumps(description, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def _read(folder: Path) -> CorpusTerms:
    description = json.loads((folder / DESCRIPTION).read_bytes())
    if description["format_version"] > FORMAT_VERSION:
        raise MicnnError(
            f"The term tables in {folder} have format {description['format_version']}, "
            f"and this micnn reads up to {FORMAT_VERSION}. Upgrade micnn."
        )
    counts = pd.read_parquet(folder / _COUNTS)
    tables = {
        (language, coding): TermTable(counts[(counts["language"] == language) & (counts["coding"] == coding)], sizes)
        for language, codings in description["articles"].items()
        for coding, sizes in codings.items()
    }
    return CorpusTerms({key: description["about"][key] for key in ("corpus", "model", "predicted")}, tables)


def load_terms(folder: Path = SHIPPED_TERMS) -> CorpusTerms:
    """Read what `micnn terms` wrote; by default, the tables of the training corpus."""
    try:
        if not (folder / DESCRIPTION).is_file():
            raise MicnnError(f"{folder} has no {DESCRIPTION}. Give a folder that `micnn terms` wrote.")
        return _read(folder)
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise MicnnError(f"The term tables in {folder} are damaged ({error}). Run `micnn terms` again.") from error
