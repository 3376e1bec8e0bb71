"""Find which column holds what."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from micnn.errors import MicnnError
from micnn.io.cells import as_text
from micnn.io.vocabulary import words
from micnn.text.folding import fold

COLUMN_ROLES = ("text", "title", "date", "id", "url", "language")
# A role that is absent is detected; None means that no column plays it.
Columns = Mapping[str, str | None]

_PUNCTUATION = re.compile(r"[\W_]+")
_PROSE_WORDS = 12
_NAMES_SHOWN = 20


class ColumnError(MicnnError):
    """A table lacks a column that is needed."""


def name_key(name: str) -> str:
    """Reduce a name, so that "Fecha de publicación" and "fecha_de_publicacion" are the same."""
    return _PUNCTUATION.sub("", fold(name))


@cache
def usual_names(role: str) -> tuple[str, ...]:
    return tuple(map(name_key, words("columns", role)))


def named_columns(header: Iterable[str], role: str) -> list[str]:
    """List the columns that have one of a role's usual names, likeliest first."""
    usual = usual_names(role)
    return sorted((name for name in header if name_key(name) in usual), key=lambda name: usual.index(name_key(name)))


def listed(header: Collection[str]) -> str:
    names = ", ".join(f"'{name[:40]}'" for name in list(header)[:_NAMES_SHOWN])
    return f"{names} and more" if len(header) > _NAMES_SHOWN else names


def _chosen(header: Sequence[str], name: str, role: str) -> str:
    matches = [name] if name in header else [column for column in header if name_key(column) == name_key(name)]
    if not matches:
        raise ColumnError(f"There is no column '{name}' to take the {role} from. The columns are {listed(header)}.")
    return matches[0]


def _mean_words(sample: Sequence[Mapping[str, Any]], name: str) -> float:
    counts = [text.count(" ") + 1 for values in sample if (text := as_text(values.get(name))[:2000].strip())]
    return sum(counts) / max(len(counts), 1)


def _text_column(free: Sequence[str], sample: Sequence[Mapping[str, Any]], title: str | None) -> str | None:
    """Go by name, unless that column holds numbers or codes ("Nota": 7); then by what is plainly the prose."""
    length = {name: _mean_words(sample, name) for name in free}
    named = named_columns(free, "text")
    if by_name := [name for name in named if length[name] > 1] or [name for name in named if not length[name]]:
        return by_name[0]
    # "Texto de la pieza", "fields.body"
    hinted = [name for name in free if named_columns(_PUNCTUATION.split(name), "text") and length[name] > 3]
    summaries = named_columns(free, "summary")
    prose = [name for name in free if length[name] >= _PROSE_WORDS or name in hinted or name in summaries]
    prose.sort(key=length.__getitem__, reverse=True)
    if len(prose) == 1 or (prose and length[prose[0]] > 2 * length[prose[1]]):
        return prose[0]
    if likely := hinted or summaries or named:
        return max(likely, key=length.__getitem__)
    is_list_of_headlines = title and not prose and max(length.values(), default=0) < _mean_words(sample, title)
    return title if is_list_of_headlines else None


def choose_columns(
    header: Sequence[str], sample: Sequence[Mapping[str, Any]], chosen: Columns, roles: Sequence[str] = COLUMN_ROLES
) -> dict[str, str | None]:
    """Complete the user's choice of columns from their names and first values."""
    columns = {role: name and _chosen(header, name, role) for role, name in chosen.items()}

    def free() -> list[str]:
        return [name for name in header if name not in columns.values()]

    for role in roles:
        if role != "text" and role not in columns:
            columns[role] = next(iter(named_columns(free(), role)), None)
    if "text" not in columns:
        columns["text"] = _text_column(free(), sample, columns["title"])
    if columns["title"] == columns["text"]:
        columns["title"] = None
    return {role: columns[role] for role in roles}
