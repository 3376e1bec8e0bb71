"""Share a long job among this machine's cores. Parsing holds Python's lock, so threads would not do."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice

from micnn.archive.chunks import Parcel, Worker, in_chunks
from micnn.archive.lines import Line, Notify, Settings, analysed_lines
from micnn.errors import MicnnError
from micnn.io import Row

# A worker takes some seconds to load its libraries, and this much memory with all three spaCy pipelines.
_WORTH_SECONDS = 20
_WORKER_BYTES = 1500 * 2**20
# Half of detection holds Python's lock, so one process fills two cores. Each further process takes up to 1 GB.
_CORES_FOR_TWO = 4
_WORTH_BYTES = 10 * 2**20
_QUEUED = 2
_FINISHED_AHEAD = 8

_worker: Worker


def _cores() -> int:
    from joblib import cpu_count  # it knows a container's quota

    return cpu_count()


def _leave_with_parent() -> None:
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    os._exit(1)


def _start_worker(settings: Settings, threads: int) -> None:
    global _worker
    os.environ["OMP_NUM_THREADS"] = str(threads)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _worker = Worker(settings)


def _analyse(rows: list[Row]) -> Parcel:
    return _worker.analyse(rows)


def _shared(chunks: Iterable[list[Row]], own: Worker, helpers: int) -> Iterator[Parcel]:
    """Keep the helpers' queue full, and meanwhile work on chunks here."""
    threads = max(_cores() // (helpers + 1), 1)
    pool = ProcessPoolExecutor(helpers, multiprocessing.get_context("spawn"), _start_worker, (own.settings, threads))
    pending: deque[Future[Parcel]] = deque()
    try:
        for chunk in chunks:
            if sum(not future.done() for future in pending) < _QUEUED * helpers:
                pending.append(pool.submit(_analyse, chunk))
            else:
                pending.append(Future())
                pending[-1].set_result(own.analyse(chunk))
            while pending and (pending[0].done() or len(pending) > _FINISHED_AHEAD * (helpers + 1)):
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
    except BrokenProcessPool as error:
        raise MicnnError(
            "A worker process died, perhaps for lack of memory. Run again with fewer --workers."
        ) from error
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for child in multiprocessing.active_children():
            child.terminate()


def _while_short(chunks: Iterator[list[Row]], own: Worker) -> Iterator[Parcel]:
    """Work alone until the pace shows that the rest is worth sharing. The first chunk's time is mostly loading."""
    before = None
    for chunk in chunks:
        start = time.perf_counter()
        parcel = own.analyse(chunk)
        seconds, done = time.perf_counter() - start, chunk[-1].done
        yield parcel
        if before is not None and seconds * (1 - done) > _WORTH_SECONDS * (done - before):
            return
        before = done


def _affordable_workers() -> int:
    import psutil

    return min(_cores(), 1 + psutil.virtual_memory().available // _WORKER_BYTES)


def _parcels(chunks: Iterator[list[Row]], own: Worker, workers: int | None) -> Iterator[Parcel]:
    if workers is None:
        yield from _while_short(chunks, own)
    if following := list(islice(chunks, 1)):
        helpers, rest = (workers or _affordable_workers()) - 1, chain(following, chunks)
        yield from _shared(rest, own, helpers) if helpers else map(own.analyse, rest)


def local_lines(
    rows: Iterable[Row], input_bytes: int, settings: Settings, workers: int | None, notify: Notify
) -> Iterator[Line]:
    """Analyse on `workers` processes, this one included. By default, others join only a long job."""
    if workers is None and settings.detect_only:
        workers = 2 if input_bytes > _WORTH_BYTES and _cores() >= _CORES_FOR_TWO else 1
    if workers == 1:
        return analysed_lines(rows, settings.analyzer(notify), settings)
    parcels = _parcels(in_chunks(rows), Worker(settings, notify), workers)
    return chain.from_iterable(parcel.unpack(notify) for parcel in parcels)
