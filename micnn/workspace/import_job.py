"""An import that runs in a thread, so that a click or a closed tab does not cut it short."""

import threading
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from micnn.errors import MicnnError
from micnn.io import AmbiguousDateError, Columns, Row, Source, read_articles
from micnn.workspace.collection import Collection
from micnn.workspace.importing import Imported, import_rows

if TYPE_CHECKING:
    from micnn.analyzer import Analyzer


class Reading(NamedTuple):
    """A file and how to read it."""

    source: Source
    columns: Columns | None = None
    day_first: bool | None = None


class ImportJob(threading.Thread):
    """`imported` is the count so far. An `error` ends the import; an `ambiguous` date ends only its own file."""

    def __init__(self, collection: Collection, readings: Sequence[Reading], analyzer: Analyzer) -> None:
        super().__init__(daemon=True)
        self.collection, self._readings, self._analyzer = collection, readings, analyzer
        self.imported = Imported()
        self.ambiguous: dict[str, AmbiguousDateError] = {}
        self.error: str | None = None
        self.stopping = threading.Event()

    @property
    def is_complete(self) -> bool:
        return not (self.is_alive() or self.error or self.ambiguous or self.stopping.is_set())

    def _rows(self) -> Iterator[Row]:
        total, before = sum(reading.source.size for reading in self._readings) or 1, 0
        for source, columns, day_first in self._readings:
            try:
                for row in read_articles(source, columns, day_first):
                    if self.stopping.is_set():
                        return
                    yield row._replace(done=(before + row.done * source.size) / total)
            except AmbiguousDateError as error:
                self.ambiguous[source.name] = error
            before += source.size

    def run(self) -> None:
        try:
            import_rows(self.collection, self._rows(), self._analyzer, lambda count: setattr(self, "imported", count))
        except Exception as error:
            # Whatever it was, the page must not report a finished import.
            self.error = str(error) or type(error).__name__
            if not isinstance(error, MicnnError):
                raise
        finally:
            self._readings = ()
