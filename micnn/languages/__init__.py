"""Language facts: a folder a language, a TOML file a topic."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = {"es": "Spanish", "en": "English", "pt": "Portuguese"}


@cache
def facts(language: str, topic: str) -> dict[str, Any]:
    """Load what one language says on one topic."""
    return tomllib.loads((Path(__file__).parent / language / f"{topic}.toml").read_text(encoding="utf-8"))
