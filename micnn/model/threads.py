"""Run batches side by side, a thread a core, so that one's Python overlaps another's convolutions."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

import torch

_starting = threading.Lock()


def _keep_to_one_core() -> None:
    with _starting:
        cores = torch.get_num_threads()
        torch.set_num_threads(1)
        # That call also sets the default for threads yet to start; another thread puts it back.
        restore = threading.Thread(target=torch.set_num_threads, args=(cores,))
        restore.start()
        restore.join()


@cache
def _pool(process: int) -> tuple[ThreadPoolExecutor, int]:
    """One pool a process: a forked child does not inherit its parent's threads."""
    with _starting:
        cores = torch.get_num_threads()
    return ThreadPoolExecutor(cores, "micnn", _keep_to_one_core), cores


def map_on_all_cores[Item, Result](work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, and as lazy but for a few items that are worked on ahead."""
    pool, cores = _pool(os.getpid())
    running: deque[Future[Result]] = deque()
    for item in items:
        running.append(pool.submit(work, item))
        if len(running) > 2 * cores:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
