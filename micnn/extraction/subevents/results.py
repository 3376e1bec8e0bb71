"""A mined folder: the phrases, what the paper's method alone found, and a report of the run."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from micnn.errors import MicnnError
from micnn.extraction.subevents.lexicon import PHRASES_FILE, SHIPPED_SUBEVENTS
from micnn.extraction.subevents.recogniser import Dictionaries
from micnn.io import csv_bytes
from micnn.languages import LANGUAGES

FORMAT_VERSION = 1
REPORT_FILE, _STRICT_FILE, _DICTIONARIES_FILE = "subevents.json", "strict.csv", "dictionaries.json"
STRICT_COLUMNS = {"language": "str", "phrase": "str", "count": "int64"}
PHRASE_COLUMNS = STRICT_COLUMNS | {"step": "str", "concreteness": "float64", "association": "float64"}
# Each step of mining, and its name for a reader.
STEPS = {"strict": "Lists of three", "pairs": "Pairs", "feedback": "Fed back as seeds", "association": "Association"}
_LANGUAGE_KEYS = {"articles", "chosen", "sentences", "seeds", "rounds", "feedback_rounds", "steps"}


class Results(NamedTuple):
    """`report` has `languages` and, if the phrases were tested, `comparison`."""

    phrases: pd.DataFrame
    strict: pd.DataFrame
    report: dict[str, Any]

    def wordings(self, language: str) -> list[str]:
        return self.phrases.phrase[self.phrases.language == language].tolist()

    def notes(self) -> list[str]:
        """Say where the corpus was too small for the whole method."""
        notes = []
        for language, part in self.report["languages"].items():
            name, rounds = LANGUAGES[language], part["rounds"]
            if not rounds:
                notes.append(f"{name} was not mined: no seed occurs in its {part['chosen']:,} chosen articles.")
            elif len(rounds) == 1:
                notes.append(
                    f"{name}: sentences with a seed are too few ({rounds[0]['positives']:,}) to learn what they "
                    "look like. More seeds or more articles would find more."
                )
        return notes


def table_of(rows: list[tuple[Any, ...]], columns: dict[str, str]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=list(columns)).astype(columns)
    return table.sort_values(["count", "language", "phrase"], ascending=[False, True, True], ignore_index=True)


def check_destination(folder: Path) -> None:
    """Refuse, before any work is done, a place where the results would replace something else."""
    if folder.is_file():
        raise MicnnError(f"{folder} is a file. Give a folder for the results.")
    if not (folder / REPORT_FILE).exists():
        for name in (PHRASES_FILE, _STRICT_FILE, _DICTIONARIES_FILE):
            if (folder / name).exists():
                raise MicnnError(f"{folder} has a {name} that would be replaced. Give another folder.")


def write_results(results: Results, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / PHRASES_FILE).write_bytes(csv_bytes(results.phrases.round(2)))
    (folder / _STRICT_FILE).write_bytes(csv_bytes(results.strict))
    report = {"format_version": FORMAT_VERSION, **results.report}
    (folder / REPORT_FILE).write_text(json.dumps(report, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def write_dictionaries(dictionaries: Mapping[str, Dictionaries], folder: Path) -> None:
    listed = {language: learned._asdict() for language, learned in dictionaries.items()}
    (folder / _DICTIONARIES_FILE).write_text(json.dumps(listed, ensure_ascii=False) + "\n", encoding="utf-8")


def shipped_dictionaries() -> dict[str, Dictionaries]:
    listed = json.loads((SHIPPED_SUBEVENTS / _DICTIONARIES_FILE).read_bytes())
    return {language: Dictionaries(**learned) for language, learned in listed.items()}


def _read_table(path: Path, columns: dict[str, str]) -> pd.DataFrame:
    table = pd.read_csv(path, usecols=list(columns), dtype=columns, keep_default_na=False, na_values=[""])
    return table[table.language.isin(LANGUAGES) & table.phrase.str.contains(r"\w", na=False)].reset_index(drop=True)


def read_results(folder: Path) -> Results:
    """Read a folder that `micnn subevents` wrote, or raise MicnnError."""
    try:
        report = json.loads((folder / REPORT_FILE).read_bytes())
        if report["format_version"] > FORMAT_VERSION:
            raise MicnnError(
                f"{folder} has format {report['format_version']}, and this micnn reads up to {FORMAT_VERSION}. "
                "Upgrade micnn."
            )
        languages = report["languages"]
        if not languages or not all(
            code in LANGUAGES and set(part) >= _LANGUAGE_KEYS for code, part in languages.items()
        ):
            raise ValueError(f"{REPORT_FILE} is incomplete")
        tables = _read_table(folder / PHRASES_FILE, PHRASE_COLUMNS), _read_table(folder / _STRICT_FILE, STRICT_COLUMNS)
        return Results(*tables, report)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise MicnnError(
            f"{folder} has no {Path(error.filename).name}. Give the folder that `micnn subevents` wrote."
        ) from error
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise MicnnError(f"The phrases in {folder} cannot be read ({error}). Mine them again.") from error
