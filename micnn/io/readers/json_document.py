"""JSON: a list of articles, one article, an object that wraps a list, or what pandas writes."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from micnn.errors import MicnnError
from micnn.io.columns import named_columns
from micnn.io.decoding import decode
from micnn.io.readers.json_values import DECODER, entry, mended
from micnn.io.readers.table import Table, known_names, unique_names
from micnn.io.sources import Source

_GAP = re.compile(r"[\s,]*")


def _values(text: str) -> Iterator[Any]:
    """Parse one value, or several in a row."""
    position = 0
    while (position := _GAP.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, position = DECODER.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise MicnnError(
                f"The JSON is broken at line {error.lineno}, column {error.colno} ({error.msg}). Mend it there."
            ) from error
        yield value


def _is_article(value: dict[str, Any], wanted: Collection[str]) -> bool:
    return any(isinstance(value.get(name), str) for name in [*named_columns(value, "text"), *wanted])


def _wrapped(value: dict[str, Any], wanted: Collection[str]) -> list[Any]:
    """Find the longest list of objects in a wrapper such as {"response": {"docs": […]}}, by known fields first."""
    inner = (_wrapped(item, wanted) if isinstance(item, dict) else item for item in value.values())
    lists = [item for item in inner if isinstance(item, list) and item and isinstance(item[0], dict)]
    return max(lists, key=lambda items: (known_names(list(items[0]), wanted), len(items)), default=[])


def _articles(value: Any, wanted: Collection[str]) -> list[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(unique_names(value["columns"]), cells, strict=False)) for cells in value["data"]]
    wrapped = _wrapped(value, wanted)
    if wrapped and _is_article(wrapped[0], wanted) and not named_columns(value, "text"):
        return wrapped
    if _is_article(value, wanted) or not value:
        return [value]
    if all(isinstance(item, dict) for item in value.values()):
        if known_names(list(value), wanted):
            keys = dict.fromkeys(key for column in value.values() for key in column)
            return [{name: column.get(key) for name, column in value.items()} for key in keys]
        if not wrapped:
            return [item if named_columns(item, "id") else {"id": key} | item for key, item in value.items()]
    if wrapped:
        return wrapped
    if all(isinstance(item, list) for item in value.values()) and len(set(map(len, value.values()))) == 1:
        return [dict(zip(value, cells, strict=True)) for cells in zip(*value.values(), strict=True)]
    return [value]


def read(source: Source, wanted: Collection[str]) -> Iterator[Table]:
    values = list(_values(mended(decode(source.read()))))
    articles = _articles(values[0], wanted) if len(values) == 1 else values
    yield Table(entry(item, f"item {number}", number / len(articles)) for number, item in enumerate(articles, start=1))
