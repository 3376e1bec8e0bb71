"""The invented articles that the Analyze page offers."""

import datetime
import tomllib
from functools import cache
from typing import NamedTuple

from micnn.languages import LANGUAGES
from micnn.paths import ASSETS


class Sample(NamedTuple):
    language: str
    title: str
    date: datetime.date
    is_protest: bool
    text: str


@cache
def load_samples() -> list[Sample]:
    return [
        Sample(language, **sample)
        for language in LANGUAGES
        for sample in tomllib.loads((ASSETS / "samples" / f"{language}.toml").read_text(encoding="utf-8"))["sample"]
    ]
