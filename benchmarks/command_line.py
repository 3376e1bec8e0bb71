"""Time the `micnn` command: its start, its rate beside analyze_many, and how it grows with its input."""

import re
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.comparison import Comparison, seconds
from micnn import Analyzer
from micnn.batches import batched_by_size
from micnn.text.document import MAX_CHARACTERS

_MICNN = str(Path(sys.executable).with_name("micnn"))
_ROW_GROUP = 5000
_STARTS = 15
_GIGABYTE = 1e9


class Run(NamedTuple):
    seconds: float
    gigabytes: float


def _analyze(path: Path, *options: str) -> Run:
    """Run the command from start to exit, watching the memory of all its processes."""
    output, peak, start = path.with_name("out.jsonl"), 0, time.perf_counter()
    command = [_MICNN, "analyze", str(path), "-o", str(output), *options]
    with path.with_name("log").open("w+") as log:
        process = psutil.Popen(command, stderr=log)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))
            time.sleep(0.05)
        elapsed = time.perf_counter() - start
        log.seek(0)
        messages = log.read()
    counts = re.search(r"([\d,]+) articles?, .* ([\d,]+) failed\. Wrote", messages)
    if process.returncode or not counts or counts[1] == counts[2]:
        raise RuntimeError(f"{' '.join(command)} failed:\n{messages}")
    output.unlink()
    return Run(elapsed, peak / _GIGABYTE)


def _table(texts: list[str], count: int, folder: Path) -> Path:
    """Write `count` articles, starting over when the texts run out."""
    path, repeated = folder / "articles.parquet", cycle(texts)
    schema = pa.schema({"id": pa.string(), "text": pa.string()})
    with pq.ParquetWriter(path, schema, use_dictionary=False) as writer:
        for start in range(0, count, _ROW_GROUP):
            ids = [str(number) for number in range(start, min(start + _ROW_GROUP, count))]
            writer.write_table(pa.table([ids, list(islice(repeated, len(ids)))], schema=schema))
    return path


def _start() -> Comparison:
    def timed(*command: str) -> float:
        return seconds(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))

    pairs = [(timed(_MICNN, "--help"), timed(sys.executable, "-c", "import typer")) for _ in range(_STARTS)]
    ours, peer = map(median, zip(*pairs, strict=True))
    return Comparison("`micnn --help`", '`python -c "import typer"`', ours, peer, "s", "≤", 3)


def _rate(texts: list[str], count: int, folder: Path) -> Comparison:
    """Compare the whole command, with its start, reading and writing, to a loaded Analyzer on a list in memory."""
    articles, analyzer = list(islice(cycle(texts), count)), Analyzer()
    peer = seconds(lambda: analyzer.analyze_many(articles, detect_only=True))
    ours = _analyze(_table(texts, count, folder), "--detect-only").seconds
    work = f"`micnn analyze --detect-only`, {count:,} articles"
    return Comparison(work, "`analyze_many`", count / ours, count / peer, "articles/s", "≥", 0.8)


def _growth(texts: list[str], count: int, folder: Path) -> list[Comparison]:
    small, large = (_analyze(_table(texts, size, folder), "--detect-only") for size in (count // 10, count))
    work, tenth = f"`micnn analyze --detect-only`, {count:,} articles", f"the same on {count // 10:,}"
    return [
        Comparison(f"{work}: time", tenth, large.seconds, small.seconds, "s", "≤", 11),
        Comparison(f"{work}: peak memory", tenth, large.gigabytes, small.gigabytes, "GB", "≤", 1.2),
        Comparison(f"{work}: peak memory", "the limit", large.gigabytes, 1.5, "GB", "≤", 1),
    ]


def _long_article(text: str, kind: str, folder: Path) -> list[Comparison]:
    """Analyse one article in full. Threshold 0 makes it a protest, so that its key sentences are parsed."""
    path, runs = folder / "article.txt", []
    for length in (len(text) // 10, len(text)):
        path.write_bytes(text[:length].encode())
        runs.append(_analyze(path, "--threshold", "0"))
    short, long = runs
    work = f"`micnn analyze`, one article of {len(text):,} characters {kind}"
    return [
        Comparison(f"{work}: time", "its first tenth", long.seconds, short.seconds, "s", "≤", 11),
        Comparison(f"{work}: peak memory", "the limit", long.gigabytes, 2, "GB", "≤", 1),
    ]


def measure(texts: list[str], scale: float = 1.0) -> list[Comparison]:
    """Measure on real articles. A `scale` below 1 makes every input smaller, for a quick trial."""
    length = int(MAX_CHARACTERS * scale)
    joined = "\n\n".join(next(batched_by_size(cycle(texts), len, length + 1)))[:length]
    with TemporaryDirectory() as name:
        folder = Path(name)
        return [
            _start(),
            _rate(texts, int(50_000 * scale), folder),
            *_growth(texts, int(200_000 * scale), folder),
            *_long_article(joined, "with full stops", folder),
            *_long_article(re.sub(r"[.!?…\n\r\f\u2028\u2029]", " ", joined), "without any", folder),
        ]
