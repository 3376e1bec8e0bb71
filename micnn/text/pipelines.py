"""spaCy pipelines: the installed one, or one fetched once into the user's cache."""

import asyncio
import importlib.util
import os
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from micnn.errors import MicnnError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

PIPELINES = {"es": "es_core_news_md", "en": "en_core_web_md", "pt": "pt_core_news_md"}
VERSION = "3.8.0"


class PipelineError(MicnnError):
    """A spaCy pipeline is neither installed nor to be fetched."""


def _cached_folder(name: str) -> Path:
    return Path(os.environ.get("MICNN_CACHE") or platformdirs.user_cache_dir("micnn")) / f"{name}-{VERSION}"


async def _fetch(name: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        found = await Gateway(Path(scratch) / "index").query(
            ["conda-forge"], ["noarch"], [f"spacy-model-{name} =={VERSION}"], recursive=False
        )
        record = found[0][0]
        await download_and_extract(Client(), record.url, Path(scratch) / "package", record.sha256)
        (Path(scratch) / "package" / "site-packages" / name / folder.name).rename(folder)


def ensure_pipeline(language: str, notify: Callable[[str], object] = print) -> str | Path:
    """Return the name or folder of a language's pipeline, fetching it if need be."""
    name = PIPELINES[language]
    if importlib.util.find_spec(name):
        return name
    folder = _cached_folder(name)
    if not folder.is_dir():
        notify(f"Fetching the spaCy pipeline {name}, once.")
        asyncio.run(_fetch(name, folder))
    return folder


@cache
def load_pipeline(language: str) -> "Language":
    import spacy

    return spacy.load(ensure_pipeline(language))


def parse(
    texts: Iterable[str], language: str, *, without: Collection[str] = (), notify: Callable[[str], object] = print
) -> Iterator["Doc"]:
    """Yield one Doc a text, in order. `without` may name "parser", "ner" and "lemmatizer"."""
    ensure_pipeline(language, notify)
    return load_pipeline(language).pipe(texts, disable=list(without), batch_size=64)
