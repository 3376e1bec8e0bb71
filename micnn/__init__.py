"""Find protest articles in Spanish, English and Portuguese news, and the sentences that say so."""

from typing import TYPE_CHECKING

from micnn.errors import MicnnError
from micnn.records import Analysis, Article

if TYPE_CHECKING:
    from micnn.analyzer import Analyzer

__all__ = ["Analysis", "Analyzer", "Article", "MicnnError"]


def __getattr__(name: str) -> object:
    # Importing torch takes a second, which `micnn --help` and the first page should not wait for.
    if name == "Analyzer":
        from micnn.analyzer import Analyzer

        return Analyzer
    raise AttributeError(f"module 'micnn' has no attribute {name!r}")
