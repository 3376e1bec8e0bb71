"""The list of collections."""

import sqlite3
from pathlib import Path

from micnn.errors import MicnnError
from micnn.settings import data_folder
from micnn.workspace.collection import Collection
from micnn.workspace.database import FILE_NAME, now, transaction

MAX_NAME = 100


def _free_name(connection: sqlite3.Connection, name: str, owner: int | None = None) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        raise MicnnError(f"Give the collection a name of 1 to {MAX_NAME} characters.")
    others = connection.execute("SELECT name FROM collections WHERE key IS NOT ?", (owner,))
    if any(other.casefold() == name.casefold() for (other,) in others):
        raise MicnnError(f"There is already a collection called '{name}'. Choose another name.")
    return name


class Workspace:
    """The collections in one folder: by default the one that MICNN_HOME names, or else the user's data folder."""

    def __init__(self, folder: Path | str | None = None) -> None:
        self.path = Path(folder or data_folder()).expanduser().absolute() / FILE_NAME

    def collections(self) -> list[Collection]:
        """List the collections, newest first."""
        with transaction(self.path) as connection:
            rows = connection.execute("SELECT key, name, created_at FROM collections ORDER BY key DESC").fetchall()
        return [Collection(self.path, *row) for row in rows]

    def find(self, name: str) -> Collection | None:
        """Return the collection with this name, in any letter case."""
        wanted = " ".join(name.split()).casefold()
        return next((collection for collection in self.collections() if collection.name.casefold() == wanted), None)

    def create(self, name: str) -> Collection:
        """Start an empty collection."""
        with transaction(self.path, write=True) as connection:
            values = (_free_name(connection, name), now())
            key = connection.execute("INSERT INTO collections (name, created_at) VALUES (?, ?)", values).lastrowid
        assert key is not None
        return Collection(self.path, key, *values)

    def rename(self, collection: Collection, name: str) -> None:
        with transaction(self.path, write=True) as connection:
            name = _free_name(connection, name, collection.key)
            connection.execute("UPDATE collections SET name = ? WHERE key = ?", (name, collection.key))

    def delete(self, collection: Collection) -> None:
        """Delete a collection with its articles and decisions, for good."""
        with transaction(self.path, write=True) as connection:
            connection.execute("DELETE FROM collections WHERE key = ?", (collection.key,))
            # Until it is merged, the search index still holds the deleted words.
            connection.execute("INSERT INTO words (words) VALUES ('optimize')")
