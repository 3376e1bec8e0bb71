"""Measure every line of the speed table: `python -m benchmarks ARTICLES...`."""

import os
import platform
import random
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.comparison import SHORT, Comparison
from micnn.io import read_articles

GROUPS = ("detection", "full_analysis", "training", "pages", "collection", "command_line")


def _row(line: Comparison) -> str:
    target = "" if line.target is None else f"{line.bound} {line.target:g}×{'' if line.is_met else ', missed'}"
    ours, peer = (f"{value:,.0f}" if value >= 100 else f"{value:.3g}" for value in (line.ours, line.peer))
    return f"| {line.work} | {line.against} | {ours} and {peer} {line.unit} | {line.ratio:.3g}× | {target} |"


def _texts(files: list[Path]) -> list[str]:
    texts = [row.article.text for row in read_articles(files, columns={"date": None}) if not row.error]
    random.Random(0).shuffle(texts)
    return texts


def main(
    articles: Annotated[list[Path], typer.Argument(help="Files of real articles, in any format that micnn reads.")],
    full: Annotated[
        Path | None, typer.Option(help="Other articles for the full analysis, such as dev.parquet.")
    ] = None,
    only: Annotated[list[str] | None, typer.Option(help=f"Run just this group: {', '.join(GROUPS)}.")] = None,
) -> None:
    """Print each measurement beside its peer's, as a Markdown table."""
    if unknown := set(only or ()) - set(GROUPS):
        raise typer.BadParameter(f"There is no group {unknown.pop()}. Use {', '.join(GROUPS)}.")
    texts = _texts(articles)
    short = [text for text in texts if len(text) <= SHORT]
    given = {"detection": texts, "full_analysis": _texts([full]) if full else short[:1000]}
    print(f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}, Python {platform.python_version()}\n")
    print("| Work | Against | Measured | Ratio | Target |\n|---|---|---|---|---|")
    for group in only or GROUPS:
        for line in import_module(f"benchmarks.{group}").measure(given.get(group, short)):
            print(_row(line), flush=True)


if __name__ == "__main__":
    typer.run(main)
