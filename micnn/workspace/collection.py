"""Read one collection."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

from micnn.errors import MicnnError
from micnn.workspace.database import transaction
from micnn.workspace.entries import Entry, read_entry, to_json

CHUNK = 256


def in_chunks[Item](items: Iterable[Item], size: int = CHUNK) -> Iterator[list[Item]]:
    return map(list, batched(items, size, strict=False))


@dataclass(frozen=True)
class Collection:
    """A handle on one collection. It holds no data, so it is cheap to keep and safe to share between threads."""

    path: Path
    key: int
    name: str
    created_at: str

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        with transaction(self.path, write=write) as connection:
            if not connection.execute("SELECT 1 FROM collections WHERE key = ?", (self.key,)).fetchone():
                raise MicnnError("This collection has been deleted, perhaps in another tab. Choose another one.")
            yield connection

    def revision(self) -> int:
        """Return a number that rises whenever articles or their scores change: a key for caches."""
        with self.transaction() as connection:
            return connection.execute("SELECT revision FROM collections WHERE key = ?", (self.key,)).fetchone()[0]

    def mark_changed(self, connection: sqlite3.Connection) -> None:
        connection.execute("UPDATE collections SET revision = revision + 1 WHERE key = ?", (self.key,))

    def article_keys(self) -> list[int]:
        """List every row in the order of import, the failed ones too."""
        with self.transaction() as connection:
            found = connection.execute("SELECT key FROM articles WHERE collection = ? ORDER BY key", (self.key,))
            return [key for (key,) in found]

    def entries(self, keys: Iterable[int] | None = None) -> Iterator[Entry]:
        """Yield the given articles, or else every row, holding only a few in memory. A failed row has an `error`."""
        for chunk in in_chunks(self.article_keys() if keys is None else keys):
            # The transaction ends before the caller's work begins, which would keep other tabs from saving.
            with self.transaction() as connection:
                entries = [read_entry(connection, int(key)) for key in chunk]
            yield from filter(None, entries)

    def entry(self, key: int) -> Entry:
        for entry in self.entries([key]):
            return entry
        raise MicnnError("This article has been deleted, perhaps in another tab. Reload the page.")

    def keywords(self) -> list[str]:
        """Return the words that the analyst wants marked."""
        with self.transaction() as connection:
            stored = connection.execute("SELECT keywords FROM collections WHERE key = ?", (self.key,)).fetchone()
        return json.loads(stored[0])

    def set_keywords(self, keywords: Iterable[str]) -> None:
        words = [word for word in map(str.strip, keywords) if word]
        with self.transaction(write=True) as connection:
            connection.execute("UPDATE collections SET keywords = ? WHERE key = ?", (to_json(words), self.key))
