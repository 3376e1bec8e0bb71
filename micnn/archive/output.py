"""Write an output so that it is whole or absent, and so that an interrupted run can go on."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import orjson
from filelock import FileLock, Timeout

from micnn.archive.lines import Line, saved_line
from micnn.errors import MicnnError

_BUFFER = 2**18
_UNFINISHED = re.compile(r"(.+)\.(?:[0-9a-f]{12}|lock|new)\.partial")


def unfinished_output(name: str) -> str | None:
    """Tell which output a file of work in progress is for, or None for any other file."""
    match = _UNFINISHED.fullmatch(name)
    return match and match[1]


class Journal:
    """The lines written so far. Its name holds the run's fingerprint, so only the same run takes it up."""

    def __init__(self, output: Path, fingerprint: str) -> None:
        self.output = output
        self.path = self._beside(fingerprint)

    def _beside(self, word: str) -> Path:
        return self.output.with_name(f"{self.output.name}.{word}.partial")

    def others(self) -> list[Path]:
        """List what runs with other inputs, options or models left unfinished for this output."""
        own = (self.path, self._beside("lock"))
        beside = self.output.parent.iterdir()
        return [path for path in beside if unfinished_output(path.name) == self.output.name and path not in own]

    @contextmanager
    def locked(self) -> Iterator[None]:
        lock = FileLock(self._beside("lock"), blocking=False)
        try:
            lock.acquire()
        except Timeout as error:
            raise MicnnError(f"Another run is writing {self.output}. Wait for it, or choose another name.") from error
        try:
            yield
        finally:
            lock.release()
            self._beside("lock").unlink(missing_ok=True)
            if self.path.exists() and not self.path.stat().st_size:
                self.path.unlink()

    def saved(self) -> Iterator[Line]:
        """Give the whole lines of an earlier run, then cut off what follows them."""
        if not self.path.exists():
            return
        size = 0
        with self.path.open("rb") as file:
            for json in file:
                try:
                    line = saved_line(json)
                except orjson.JSONDecodeError:
                    break
                if json.endswith(b"\n"):
                    size += len(json)
                    yield line
        os.truncate(self.path, size)

    def open(self) -> IO[bytes]:
        return self.path.open("ab", _BUFFER)

    def finish(self, convert: Callable[[IO[bytes], IO[bytes]], None] | None) -> None:
        """Put the output in place in one step: the lines as they are, or what `convert` writes from them."""
        whole = self.path
        if convert:
            whole = self._beside("new")
            with self.path.open("rb") as lines, whole.open("wb") as file:
                convert(lines, file)
        with whole.open("ab") as file:
            os.fsync(file.fileno())
        if self.output.exists():
            whole.chmod(self.output.stat().st_mode)
        try:
            whole.replace(self.output)
        except PermissionError as error:
            raise MicnnError(f"{self.output} cannot be replaced. Close it in other programs.") from error
        for path in (self.path, *self.others()):
            path.unlink(missing_ok=True)
