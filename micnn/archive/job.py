"""One run of `micnn analyze`: files in, one output out."""

import hashlib
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from micnn.archive.inputs import check_files, check_output, gather, identity
from micnn.archive.lines import Line, Notify, Settings, record_of
from micnn.archive.output import Journal
from micnn.archive.processes import local_lines
from micnn.errors import MicnnError
from micnn.io import Columns, Row, Source, read_articles
from micnn.io.export import FORMATS, export
from micnn.text.language import language_code

# Part of a run's fingerprint: raise it when the lines change, and older unfinished work is not taken up.
LINES_VERSION = 1
_EXAMPLES = 5
_OTHER_NAMES = {"ndjson": "jsonl", "json": "jsonl", "htm": "html", "": "jsonl"}


def output_format(output: Path | None, asked: str | None) -> str:
    """Take the format that was asked for, or else the one that the output's suffix names."""
    name = (asked or (output.suffix if output else "")).lower().lstrip(".")
    kind = _OTHER_NAMES.get(name, name)
    if kind not in FORMATS:
        raise MicnnError(f"micnn does not write '{name}'. Use a suffix or a --format from: {', '.join(FORMATS)}.")
    return kind


@dataclass
class Tally:
    """How a run is going. `errors` and `warnings` hold the first few messages."""

    articles: int = 0
    protests: int = 0
    failed: int = 0
    warned: int = 0
    resumed: int = 0
    done: float = 0.0
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, line: Line) -> None:
        self.articles += 1
        self.protests += line.is_protest
        self.done = line.done
        if line.error:
            self.failed += 1
            self.errors += [line.error][: _EXAMPLES - len(self.errors)]
        elif line.warning:
            self.warned += 1
            self.warnings += [line.warning][: _EXAMPLES - len(self.warnings)]


@dataclass
class Job:
    """What to read, how to analyse it and where. No `output` means standard output."""

    inputs: Sequence[str]
    output: Path | None
    kind: str
    settings: Settings
    columns: Columns = field(default_factory=dict)
    day_first: bool | None = None
    language: str | None = None
    stdin_format: str | None = None
    workers: int | None = None
    scheduler: str | None = None
    resume: bool = True

    @cached_property
    def _model_version(self) -> str:
        from micnn.model.storage import load_model

        return load_model(self.settings.model).version

    def _fingerprint(self, sources: Sequence[Source], scratch: Path) -> str:
        model = [hashlib.sha256(path.read_bytes()).digest() for path in sorted(self.settings.model.glob("*.*"))]
        options = (self.settings[1:], self.columns, self.day_first, self.language)
        parts = (LINES_VERSION, version("micnn"), model, options, [identity(source, scratch) for source in sources])
        return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]

    def _rows(self, sources: Sequence[Source]) -> Iterator[Row]:
        rows = read_articles(sources, self.columns, self.day_first)
        if self.language is None:
            return rows
        code = language_code(self.language)
        return (row._replace(article=row.article._replace(language=code)) for row in rows)

    def _lines(self, sources: Sequence[Source], skip: int, notify: Notify) -> Iterator[Line]:
        rows = islice(self._rows(sources), skip, None)
        if not self.scheduler:
            return local_lines(rows, sum(source.size for source in sources), self.settings, self.workers, notify)
        from micnn.archive.cluster import cluster_lines

        return cluster_lines(rows, self.settings, self.scheduler, notify)

    def _export(self, lines: Iterable[bytes], file: IO[bytes]) -> None:
        export((record_of(json, self._model_version) for json in lines), self.kind, file, reviewed=False)

    def run(self, tally: Tally, progress: Callable[[], object], notify: Notify) -> None:
        """Analyse every row. `tally` is kept up to date, so that it also tells how far a failed run came."""

        def analysed(sources: Sequence[Source]) -> Iterator[bytes]:
            for line in self._lines(sources, tally.resumed, notify):
                tally.add(line)
                progress()
                yield line.json

        with TemporaryDirectory() as folder:
            sources = gather(self.inputs, self.stdin_format, Path(folder))
            if self.output:
                check_output(self.output, self.inputs, sources)
            is_file = self.output is not None and self.output.is_file()
            check_files(sources, self.columns, self.day_first, would_replace=is_file)
            if self.output is None or (self.output.exists() and not is_file):
                self._write_through(analysed(sources))
                return
            self.output.parent.mkdir(parents=True, exist_ok=True)
            journal = Journal(self.output.resolve(), self._fingerprint(sources, Path(folder)))
            with journal.locked():
                self._take_up(journal, tally, notify)
                with journal.open() as file:
                    file.writelines(analysed(sources))
                journal.finish(None if self.kind == "jsonl" else self._export)

    def _write_through(self, lines: Iterable[bytes]) -> None:
        """Write to standard output, a pipe or a device, which cannot be resumed."""
        with self.output.open("wb") if self.output else nullcontext(sys.stdout.buffer) as file:
            if self.kind == "jsonl":
                file.writelines(lines)
            else:
                self._export(lines, file)
            file.flush()

    def _take_up(self, journal: Journal, tally: Tally, notify: Notify) -> None:
        if not self.resume:
            journal.path.unlink(missing_ok=True)
        for line in journal.saved():
            tally.add(line)
        tally.resumed = tally.articles
        if tally.resumed:
            notify(f"Resuming after article {tally.resumed:,}.")
        elif journal.others():
            notify("Starting from the first article: the unfinished run had other inputs, options or model.")
