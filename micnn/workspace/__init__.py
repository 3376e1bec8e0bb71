"""The analyst's collections and decisions, kept in one SQLite file."""

from micnn.workspace.collection import Collection
from micnn.workspace.corpus import decisions_corpus
from micnn.workspace.decisions import decide, undo
from micnn.workspace.entries import Entry
from micnn.workspace.importing import add_article, import_rows
from micnn.workspace.index import Filter, load_index
from micnn.workspace.workspace import Workspace

__all__ = [
    "Collection",
    "Entry",
    "Filter",
    "Workspace",
    "add_article",
    "decide",
    "decisions_corpus",
    "import_rows",
    "load_index",
    "undo",
]
