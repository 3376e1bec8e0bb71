"""What JSON and JSON Lines share: one value becomes one entry."""

import json
import re
from typing import Any

from micnn.io.readers.table import Entry

# Not strict, so that a raw tab or line break inside a text is read as one.
DECODER = json.JSONDecoder(strict=False)
# Half of an emoji, left by a program that cut a text short. It could not be saved again.
_LONE_SURROGATE = re.compile(r"\\(?:\\|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(u[dD][89a-fA-F]\w\w))")


def mended(text: str) -> str:
    """Replace each escaped half of a surrogate pair that lacks its other half."""
    if "\\ud" not in text and "\\uD" not in text:
        return text
    return _LONE_SURROGATE.sub(lambda escape: "\\ufffd" if escape[1] else escape[0], text)


def _flat(values: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in values.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{name}.")
        else:
            flat[prefix + name] = value
    return flat


def entry(value: Any, place: str, done: float) -> Entry:
    """Take an object's fields for columns ("source.name" for a nested one), and a bare string for a text."""
    if isinstance(value, dict):
        return Entry(place, _flat(value), done)
    if isinstance(value, str):
        return Entry(place, {"text": value}, done)
    return Entry(place, {}, done, 'Expected an object like {"text": "…"}, or a string.')
