"""A report folder: a description and a few tables, each replaced whole so that an interruption damages nothing."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from micnn.errors import MicnnError

FORMAT_VERSION = 1
_DESCRIPTION = "report.json"
_ABOUT = ("corpus", "articles", "positive", "stories", "languages", "folds", "seed", "fingerprint")
_TEXT = ("set", "model", "inputs", "settings")
# Each table's file, and the columns without which it cannot be shown.
_TABLES = {
    "metrics": ("metrics.csv", "method fold precision recall f1 average_precision threshold settings"),
    "probabilities": ("probabilities.parquet", "method fold id language label probability verdict"),
    "picks": ("picks.csv", "set chooser fold articles first_pick any_pick all_picks"),
    "sentences": ("sentences.parquet", "fold end id label sentence score keywords start_end"),
    "coding": ("coding.csv", "fold coding method accuracy macro_f1"),
    "held_out": ("held-out.csv", "set method model articles positive copies_in_corpus precision recall f1"),
    "held_out_probabilities": ("held-out-probabilities.parquet", "set id language label probability"),
    "timings": ("timings.csv", "step fold cpu_seconds inputs"),
}


@dataclass(frozen=True)
class Report:
    """A table is empty until its step has run."""

    about: dict[str, Any]
    metrics: pd.DataFrame
    probabilities: pd.DataFrame
    picks: pd.DataFrame
    sentences: pd.DataFrame
    coding: pd.DataFrame
    held_out: pd.DataFrame
    held_out_probabilities: pd.DataFrame
    timings: pd.DataFrame


def read_description(folder: Path) -> dict[str, Any]:
    if not (folder / _DESCRIPTION).is_file():
        raise MicnnError(
            f"{folder} is not a report: it has no {_DESCRIPTION}. Give a folder that `micnn evaluate` wrote."
        )
    try:
        about = json.loads((folder / _DESCRIPTION).read_text(encoding="utf-8"))
        if about["format_version"] > FORMAT_VERSION:
            raise MicnnError(
                f"The report in {folder} has format {about['format_version']}, "
                f"and this micnn reads up to {FORMAT_VERSION}. Upgrade micnn."
            )
        return {key: about[key] for key in _ABOUT}
    except (ValueError, KeyError, TypeError) as error:
        raise MicnnError(f"{folder / _DESCRIPTION} is damaged ({error}). Evaluate again into a new folder.") from error


def read_table(folder: Path, name: str) -> pd.DataFrame:
    file, columns = _TABLES[name]
    path = folder / file
    if not path.is_file():
        return pd.DataFrame(columns=columns.split())
    try:
        if path.suffix == ".csv":
            table = pd.read_csv(path, dtype=dict.fromkeys(_TEXT, str)).fillna(dict.fromkeys(_TEXT, ""))
        else:
            table = pd.read_parquet(path)
    except (ValueError, OSError) as error:
        raise MicnnError(f"{path} is damaged ({error}). Evaluate again into a new folder.") from error
    if missing := set(columns.split()) - set(table):
        raise MicnnError(f"{path} is damaged: it lacks {', '.join(sorted(missing))}. Evaluate again into a new folder.")
    return table


def read_report(folder: Path) -> Report:
    """Read a finished or partial report."""
    return Report(read_description(folder), **{name: read_table(folder, name) for name in _TABLES})


def last_change(folder: Path) -> int:
    """Tell when the report last changed, for those who cache it."""
    paths = (folder / file for file in (_DESCRIPTION, *(file for file, _ in _TABLES.values())))
    return max((path.stat().st_mtime_ns for path in paths if path.is_file()), default=0)


def open_report(folder: Path, about: dict[str, Any]) -> None:
    """Start a report in a new or empty folder, or check that the one there is of the same corpus and seed."""
    if (folder / _DESCRIPTION).is_file():
        found = read_description(folder)
        if found["fingerprint"] != about["fingerprint"]:
            raise MicnnError(
                f"{folder} holds the report of other articles, labels or another seed ({found['corpus']}, "
                f"seed {found['seed']}), so it cannot be resumed. Choose a new folder, or delete it first."
            )
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise MicnnError(f"{folder} already exists and is not a report. Choose a new folder.")
    else:
        folder.mkdir(parents=True, exist_ok=True)
        description = json.dumps({"format_version": FORMAT_VERSION, **about}, indent=2)
        (folder / _DESCRIPTION).write_text(description + "\n", encoding="utf-8")


def store_rows(folder: Path, name: str, rows: pd.DataFrame, keys: list[str]) -> None:
    """Add rows to a table, in place of any that agree with them on `keys`."""
    stored = read_table(folder, name)
    if len(stored):
        replaced = pd.MultiIndex.from_frame(stored[keys]).isin(pd.MultiIndex.from_frame(rows[keys].drop_duplicates()))
        rows = pd.concat([stored[~replaced], rows], ignore_index=True)
    path = folder / _TABLES[name][0]
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    if path.suffix == ".csv":
        rows.round(4).to_csv(unfinished, index=False)
    else:
        rows.round(4).to_parquet(unfinished, index=False, compression="zstd")
    unfinished.replace(path)
