"""Read a labelled table to train or evaluate on."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import pandas as pd

from micnn.codebook import CLASSES, STATUSES
from micnn.errors import ArticleError, MicnnError, to_standard_error
from micnn.io.cells import as_text, filled
from micnn.io.columns import Columns, listed, name_key
from micnn.io.file_reader import FileReader
from micnn.io.rows import Row
from micnn.io.sources import Input, Source, list_sources
from micnn.io.vocabulary import words
from micnn.text.document import read_document
from micnn.text.duplicates import group_near_duplicates
from micnn.text.folding import fold
from micnn.text.language import language_code

_OPTIONAL = ("status", "population", "event_type", "key_sentences")
_ROLES = ("text", "title", "id", "language", "label", *_OPTIONAL)
_OFFSETS = re.compile(r"(?:[\d\s\[\](),;:–-]|array)*")
_SKIPPED_SHOWN = 5


@cache
def _labels() -> dict[str, int]:
    return dict.fromkeys(words("values", "no"), 0) | dict.fromkeys(words("values", "yes"), 1)


def _label(value: Any, place: str) -> int:
    spelled = filled(value)
    if spelled is None or fold(spelled) == "unsure":
        raise ArticleError("The article has no label.")
    label = _labels().get(re.sub(r"[.,]0+$", "", fold(spelled)))
    if label is None:
        raise MicnnError(f"{place}: the label '{spelled[:40]}' is not 1/0, yes/no, sí/no, sim/não or true/false.")
    return label


def _key_spans(value: Any, row: Row) -> list[list[int]]:
    """Read [start, end] offsets into the text column, or the sentences themselves, one a line."""
    spelled, text = filled(value) or "", row.article.text
    if _OFFSETS.fullmatch(spelled):
        offsets = [int(number) + row.text_start for number in re.findall(r"\d+", spelled)]
        spans = [offsets[index : index + 2] for index in range(0, len(offsets), 2)]
    else:
        sentences = filter(None, map(str.strip, spelled.splitlines()))
        spans = [[start := text.find(sentence), start + len(sentence)] for sentence in sentences]
    if not all(len(span) == 2 and 0 <= span[0] < span[1] <= len(text) for span in spans):
        raise MicnnError(
            f"{row.place}: the key sentences '{spelled[:60]}' are not in the text. "
            "Give [start, end] character offsets, or the sentences as they stand, one a line."
        )
    return spans


def _example(row: Row, columns: Columns, language: str | None) -> dict[str, Any]:
    if row.error:
        raise ArticleError(row.error)
    cells = {role: row.carried.get(name) for role in ("label", *_OPTIONAL) if (name := columns.get(role))}
    example: dict[str, Any] = {"id": row.article.id, "text": row.article.text}
    example["label"] = _label(cells.pop("label"), row.place)
    example["language"] = read_document(row.article.text, language or row.article.language).language
    if "key_sentences" in cells:
        example["key_sentences"] = _key_spans(cells.pop("key_sentences"), row)
    if "status" in cells:
        example["status"] = as_text(cells.pop("status")).strip().lower() or None
    return example | {role: filled(value) for role, value in cells.items()}


def _file_examples(source: Source, columns: Columns, language: str | None, skipped: list[str]) -> list[dict[str, Any]]:
    reader, examples = FileReader(source, columns, roles=_ROLES), []
    for row in reader.rows():
        if not reader.count:
            raise MicnnError(f"{row.place}: {row.error}")
        if not reader.columns.get("label"):
            found = f" among {listed(reader.header)}" if reader.header else ""
            raise MicnnError(f"{source.name} has no label column{found}. Add one named 'label', with 1 or 0.")
        try:
            examples.append(_example(row, reader.columns, language))
        except ArticleError as error:
            skipped.append(f"{row.place}: {error}")
    return examples


def _one_spelling(values: pd.Series, known: Sequence[str]) -> pd.Series:
    """Spell a class as the codebook does, or else as its first row does."""
    spellings = {name_key(name): name for name in known}
    return values.map(lambda name: spellings.setdefault(name_key(name) or name, name), na_action="ignore")


def read_corpus(
    inputs: Input | Iterable[Input],
    columns: Columns | None = None,
    language: str | None = None,
    notify: Callable[[str], object] = to_standard_error,
) -> pd.DataFrame:
    """Read id, text, language, label and `group` (near-duplicates share one), and the optional columns present.

    Those are status, population, event_type and key_sentences. `notify` is told which rows were left out.
    """
    skipped: list[str] = []
    chosen = {role: name for role, name in (columns or {}).items() if role in _ROLES}
    code = language_code(language) if language else None
    examples = [example for source in list_sources(inputs) for example in _file_examples(source, chosen, code, skipped)]
    if not examples:
        raise MicnnError(" ".join(["No row can be used.", *skipped[:1]]))
    if skipped:
        more = [f"and {len(skipped) - _SKIPPED_SHOWN:,} more."] if len(skipped) > _SKIPPED_SHOWN else []
        heading = f"Left out {len(skipped):,} of {len(skipped) + len(examples):,} rows:"
        notify("\n".join([heading, *skipped[:_SKIPPED_SHOWN], *more]))
    corpus = pd.DataFrame(examples)
    if "status" in corpus and (unknown := set(corpus.status.dropna()) - set(STATUSES)):
        notify(f"The status column is not used: it holds {listed(sorted(unknown))}, not only {listed(STATUSES)}.")
        del corpus["status"]
    for role in CLASSES.keys() & corpus.columns:
        corpus[role] = _one_spelling(corpus[role], CLASSES[role])
    corpus["group"] = group_near_duplicates(corpus.text.tolist())
    present = [role for role in _OPTIONAL if role in corpus and corpus[role].notna().any()]
    return corpus[["id", "text", "language", "label", "group", *present]]
