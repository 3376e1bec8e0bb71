"""List a run's files, and refuse at once what would go wrong hours later."""

import hashlib
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from micnn.archive.output import unfinished_output
from micnn.errors import MicnnError
from micnn.io import Columns, Source, is_table, list_sources, preview
from micnn.io.sources import file_source

STANDARD_INPUT = "-"


def _spooled(stream: IO[bytes], path: Path, name: str) -> Source:
    """Copy a pipe to disk, since a file may have to be read twice."""
    with path.open("wb") as file:
        shutil.copyfileobj(stream, file)
    return file_source(path, name)


def gather(inputs: Sequence[str], stdin_format: str | None, scratch: Path) -> list[Source]:
    """List the files of paths, pipes and standard input."""
    suffix = f".{stdin_format.lower().lstrip('.')}" if stdin_format else ""
    given: list[Path | Source] = []
    for number, name in enumerate(inputs):
        path = Path(name)
        if name == STANDARD_INPUT:
            given.append(_spooled(sys.stdin.buffer, scratch / str(number), f"stdin{suffix}"))
        elif path.is_fifo():
            with path.open("rb") as pipe:
                given.append(_spooled(pipe, scratch / str(number), path.name + suffix))
        else:
            given.append(path)
    return [source for source in list_sources(given) if not unfinished_output(source.name)]


def identity(source: Source, scratch: Path) -> object:
    """Give what changes when a file does. Hashing an archive would take as long as reading it."""
    if source.path is None:
        return source.name, source.size, source.checksum
    if source.path.parent == scratch:
        with source.path.open("rb") as file:
            return source.name, hashlib.file_digest(file, "sha256").hexdigest()
    return source.name, str(source.path.resolve()), source.size, source.path.stat().st_mtime_ns


def check_output(output: Path, inputs: Sequence[str], sources: Sequence[Source]) -> None:
    if output.is_dir():
        raise MicnnError(f"{output} is a folder. Give the output a file name, such as {output / 'results.jsonl'}.")
    paths = [*map(Path, inputs), *(source.path for source in sources if source.path)]
    if output.is_file() and any(path.exists() and path.samefile(output) for path in paths):
        raise MicnnError(f"{output} is also an input, and would be overwritten. Write the output somewhere else.")


def check_files(sources: Sequence[Source], columns: Columns, day_first: bool | None, would_replace: bool) -> None:
    """Ask about ambiguous dates now. Stop if no table has a text column, or if nothing good would replace a file."""
    unread, any_readable = [], False
    for source in sources:
        if any_readable and not is_table(source):
            continue
        shown = preview(source, columns, day_first)
        if shown.ambiguous:
            raise shown.ambiguous
        if shown.is_readable:
            any_readable = True
        else:
            unread.append(shown)
    if any_readable or not unread:
        return
    lacking = next((shown.rows[0] for shown in unread if shown.header), None)
    if lacking:
        raise MicnnError(f"{lacking.place}: {lacking.error} The option for the text's column is --text-column.")
    if would_replace:
        raise MicnnError(f"{unread[0].rows[0].place}: {unread[0].rows[0].error} The output is left as it was.")
