"""Analyse on a Dask cluster. This process reads and writes the files, so the workers need no shared disk."""

import logging
import uuid
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from micnn.archive.chunks import Parcel, Worker, in_chunks
from micnn.archive.lines import Line, Notify, Settings
from micnn.errors import MicnnError
from micnn.io import Row

try:
    import distributed
except ImportError as error:
    raise MicnnError('--scheduler needs Dask. Install it with: pip install "dask[distributed]"') from error

_CONNECT_SECONDS = 10
_QUEUED = 3
_RECOUNT_EVERY = 16


class _ModelPlugin(distributed.WorkerPlugin):
    """Carry the model to every worker, also to one that joins or restarts later."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.files = {path.name: path.read_bytes() for path in settings.model.iterdir() if path.is_file()}
        self.version = version("micnn")

    def setup(self, worker: Any) -> None:
        self.folder = TemporaryDirectory(dir=worker.local_directory)
        for name, content in self.files.items():
            (Path(self.folder.name) / name).write_bytes(content)
        self.worker = Worker(self.settings._replace(model=Path(self.folder.name)))

    def teardown(self, worker: Any) -> None:
        self.folder.cleanup()


def _analyse(plugin_name: str, rows: list[Row]) -> Parcel:
    plugin: Any = distributed.get_worker().plugins[plugin_name]
    if (installed := version("micnn")) != plugin.version:
        raise MicnnError(f"A worker has micnn {installed}. Install {plugin.version} on every worker.")
    return plugin.worker.analyse(rows)


class _Chunk(list[Row]):
    """A type that Dask passes on whole, where it would search a plain list for tasks."""


def _parcels(client: distributed.Client, plugin_name: str, rows: Iterable[Row]) -> Iterator[Parcel]:
    pending: deque[distributed.Future] = deque()
    for number, chunk in enumerate(in_chunks(rows)):
        if number % _RECOUNT_EVERY == 0:
            threads = sum(client.nthreads().values())
        pending.append(client.submit(_analyse, plugin_name, _Chunk(chunk), pure=False))
        while pending and (pending[0].done() or len(pending) > _QUEUED * threads):
            yield pending.popleft().result()
    yield from (future.result() for future in pending)


def cluster_lines(rows: Iterable[Row], settings: Settings, address: str, notify: Notify) -> Iterator[Line]:
    """Give one line a row, in order. The scheduler hands a lost worker's chunks to another."""
    for logger in ("distributed", "distributed.client"):  # they log a traceback for each error that is explained below
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise MicnnError(f"No Dask scheduler answers at '{address}'. Start one with `dask scheduler`.") from error
    name = f"micnn-{uuid.uuid4().hex}"
    with client:
        try:
            if not client.nthreads():
                notify(f"Waiting for a worker. Start one with `dask worker {address}`.")
            client.register_plugin(_ModelPlugin(settings), name)
            for parcel in _parcels(client, name, rows):
                yield from parcel.unpack(notify)
        except ImportError as error:
            raise MicnnError(f"Install micnn for the scheduler and every worker ({error}).") from error
        except distributed.KilledWorker as error:
            raise MicnnError("Workers keep dying on the same articles. Give them more memory.") from error
        except (distributed.CancelledError, distributed.comm.CommClosedError) as error:
            raise MicnnError(f"The scheduler at '{address}' was lost. Start it again.") from error
        finally:
            if client.status == "running":
                with suppress(OSError, KeyError, ValueError):
                    client.unregister_worker_plugin(name)
