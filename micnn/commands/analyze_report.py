"""What `micnn analyze` says on standard error: progress, and how the run ended."""

import atexit
import gc
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from micnn.archive.job import Job, Tally
from micnn.commands.progress import progress_bar
from micnn.errors import MicnnError
from micnn.io import AmbiguousDateError

_BAR_SECONDS, _LOG_SECONDS = 0.2, 5.0
_INTERRUPTED = 130
_ALLOCATIONS_PER_COLLECTION = 50_000
# Messages quote file names and cells, which could hold a terminal's control codes.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def _say(message: str) -> None:
    print(_CONTROL.sub("\ufffd", message), file=sys.stderr)


def _counts(tally: Tally) -> str:
    articles = f"{tally.articles:,} article{'' if tally.articles == 1 else 's'}"
    return f"{articles}, {tally.protests:,} with a protest, {tally.failed:,} failed"


@contextmanager
def _display(job: Job) -> Iterator[tuple[Callable[[float, str], None], float]]:
    """Give a way to show progress, and how often: a bar in a terminal, a line now and then in a log."""
    uses_terminal = (job.output is None and sys.stdout.isatty()) or ("-" in job.inputs and sys.stdin.isatty())
    if sys.stderr.isatty() and not uses_terminal:
        with progress_bar() as show:
            yield show, _BAR_SECONDS
    else:
        yield (lambda share, message: _say(f"{share:.0%}: {message}")), _LOG_SECONDS


def _run(job: Job, tally: Tally) -> None:
    with _display(job) as (show, interval):
        due = 0.0

        def progress() -> None:
            nonlocal due
            if (now := time.monotonic()) > due:
                if due:  # a short run is over before its first report
                    show(tally.done, _counts(tally))
                due = now + interval

        job.run(tally, progress, cache(_say))
        if interval == _BAR_SECONDS:
            show(1.0, "")


def _list(messages: list[str], count: int, what: str) -> None:
    for message in messages:
        _say(message)
    if count > len(messages):
        _say(f"… and {count - len(messages):,} more {what}.")


def run_and_report(job: Job) -> None:
    tally = Tally()
    if job.output is None and job.kind in ("xlsx", "parquet") and sys.stdout.isatty():
        raise MicnnError(f"{job.kind} cannot be shown in a terminal. Name a file with -o.")
    if "-" in job.inputs and sys.stdin.isatty():
        _say("Paste the article, then press Ctrl+D (on Windows, Ctrl+Z and Enter).")
    # Results hold no cycles, and each search for some walks all of torch's objects.
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    atexit.register(gc.freeze)
    try:
        _run(job, tally)
    except AmbiguousDateError as error:
        raise MicnnError(f"{error} Add --day-first or --month-first.") from error
    except (KeyboardInterrupt, MicnnError, OSError) as error:
        if job.output and tally.articles:
            _say(f"Stopped before {job.output} was written. Run the same command again to resume.")
        if isinstance(error, KeyboardInterrupt):
            raise SystemExit(_INTERRUPTED) from None
        raise
    _list(tally.warnings, tally.warned, "warnings")
    _list(tally.errors, tally.failed, "failures, each with its reason in the output's `error`")
    _say(f"{_counts(tally)}." + (f" Wrote {job.output}." if job.output else ""))
