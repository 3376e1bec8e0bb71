"""The model and report in use. All tabs share them, and the model is loaded once, behind the first page."""

import threading
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from micnn.errors import MicnnError
from micnn.paths import SHIPPED_REPORT
from micnn.settings import choose_folder, chosen_folder

if TYPE_CHECKING:
    from micnn.analyzer import Analyzer

_loading = threading.Lock()


@lru_cache(maxsize=2)
def _load(folder: Path | None, _written: tuple[float, ...]) -> Analyzer:
    from micnn.analyzer import Analyzer

    return Analyzer(folder)


def _shared_analyzer(folder: Path | None) -> Analyzer:
    # A folder that was trained into again is another model.
    written = tuple(file.stat().st_mtime for file in folder.glob("*.json")) if folder else ()
    with _loading:
        return _load(folder, written)


def _warm_up() -> None:
    # A model that cannot be loaded is reported by the page that needs it.
    with suppress(MicnnError):
        _shared_analyzer(current_model_folder()).analyze("This loads the language detector.", detect_only=True)


@cache
def load_in_background() -> None:
    """Start loading the model, once, so that it is there by the time an article is pasted."""
    threading.Thread(target=_warm_up, daemon=True).start()


def current_model_folder() -> Path | None:
    """Return the folder of the user's model, or None while the shipped one is in use."""
    return chosen_folder("model")


def current_analyzer() -> Analyzer:
    """Return the shared analyzer. Do not change it: for other settings, make `Analyzer(shared.model, ...)`."""
    if _load.cache_info().currsize:
        return _shared_analyzer(current_model_folder())
    with st.spinner("Loading the model…"):
        return _shared_analyzer(current_model_folder())


def current_report() -> Path:
    return chosen_folder("report") or SHIPPED_REPORT


def use_model(folder: Path | None) -> None:
    """Switch to a saved model, or back to the shipped one. Raise MicnnError, and keep the old one, if it is bad."""
    folder = folder and folder.expanduser().resolve()
    _shared_analyzer(folder)
    choose_folder("model", folder)


def use_report(folder: Path | None) -> None:
    """Switch to a report of `micnn evaluate`, or back to the shipped one."""
    choose_folder("report", folder and folder.expanduser().resolve())
