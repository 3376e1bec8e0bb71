"""The parcels of rows that are sent to workers, and what a worker does with one."""

import threading
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from micnn.archive.lines import Line, Notify, Settings, analysed_lines
from micnn.batches import batched_by_size
from micnn.io import Row

if TYPE_CHECKING:
    from micnn.analyzer import Analyzer

_CHUNK_CHARACTERS = 1_000_000
_ROW_OVERHEAD = 1000


class Parcel(NamedTuple):
    """A chunk's lines, and what the worker has had to tell the user so far."""

    lines: list[Line]
    messages: list[str]

    def unpack(self, notify: Notify) -> list[Line]:
        for message in self.messages:
            notify(message)
        return self.lines


def in_chunks(rows: Iterable[Row]) -> Iterator[list[Row]]:
    return batched_by_size(rows, lambda row: len(row.article.text) + _ROW_OVERHEAD, _CHUNK_CHARACTERS)


class Worker:
    """Analyse chunks with a model that is loaded once, when the first one comes.

    Without `notify`, messages for the user travel back in the parcels.
    """

    def __init__(self, settings: Settings, notify: Notify | None = None) -> None:
        self.settings = settings
        self._messages: list[str] = []
        self._notify = notify or self._messages.append
        self._loading = threading.Lock()

    @cached_property
    def _analyzer(self) -> Analyzer:
        return self.settings.analyzer(self._notify)

    def analyse(self, rows: list[Row]) -> Parcel:
        with self._loading:
            analyzer = self._analyzer
        return Parcel(list(analysed_lines(rows, analyzer, self.settings)), list(dict.fromkeys(self._messages)))
