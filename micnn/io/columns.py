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


def _text_column(free: Sequence[str], sample: Sequence[Mapping[str, Any]]) -> str | None:
    """Go by name, unless that column holds numbers or codes ("Nota": 7); then take the one column of prose."""
    length = {name: _mean_words(sample, name) for name in free}
    named = named_columns(free, "text")
    phrases = [name for name in named if length[name] > 1]
    empty = [name for name in named if not length[name]]
    prose = [name for name in free if length[name] >= _PROSE_WORDS]
    return next(iter([*phrases, *empty, *(prose if len(prose) == 1 else []), *named]), None)


def choose_columns(
    header: Sequence[str], sample: Sequence[Mapping[str, Any]], chosen: Columns, roles: Sequence[str] = COLUMN_ROLES
) -> dict[str, str | None]:
    """Complete the user's choice of columns from their names and first values."""
    columns = {role: name and _chosen(header, name, role) for role, name in chosen.items()}
    for role in sorted(roles, key="text".__eq__):
        if role not in columns:
            free = [name for name in header if name not in columns.values()]
            found = _text_column(free, sample) if role == "text" else next(iter(named_columns(free, role)), None)
            columns[role] = found
    return {role: columns[role] for role in roles}
