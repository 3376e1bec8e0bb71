"""Rebuild the shipped files from a corpus folder: `python -m micnn.teacher --help`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from micnn.commands.progress import progress_bar
from micnn.errors import MicnnError
from micnn.model.storage import check_destination, save_model
from micnn.model.vectors import train_skip_gram
from micnn.teacher.corpus import read_labels, read_unlabelled
from micnn.teacher.rebuild import Recipe

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
CorpusFolder = Annotated[Path, typer.Argument(help="The folder with train.parquet and unlabelled-*.parquet.")]
Output = Annotated[Path, typer.Option("--output", "-o")]


@app.command()
def model(
    corpus: CorpusFolder,
    output: Output,
    work: Annotated[Path, typer.Option(help="Keeps finished stages, so that a run can resume.")] = Path("build"),
) -> None:
    """Build the shipped model."""
    check_destination(output)
    with progress_bar() as progress:
        save_model(Recipe(corpus, work, progress).finished(), output)


@app.command()
def vectors(corpus: CorpusFolder, output: Output) -> None:
    """Train the skip-gram vectors on the unlabelled news."""
    train_skip_gram(read_unlabelled(corpus).text.sample(frac=1, random_state=0)).save(output)


@app.command()
def added(corpus: CorpusFolder, output: Output) -> None:
    """Write the model-labelled articles that have a population and a type, as Parquet, for `micnn evaluate --added`."""
    coded = read_labels().dropna(subset="population")[["id", "label", "status", "population", "event_type"]]
    read_unlabelled(corpus).merge(coded, on="id").to_parquet(output)


if __name__ == "__main__":
    try:
        app()
    except (MicnnError, OSError) as error:
        sys.exit(f"micnn: {error}")
