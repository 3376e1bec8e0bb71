"""The commands of docs/events.md."""

from pathlib import Path
from typing import Annotated

import typer

from micnn.errors import MicnnError
from micnn.evaluation.events.examples import prepare
from micnn.evaluation.events.fitting import train
from micnn.evaluation.events.labels import read_labelled
from micnn.evaluation.events.measuring import Scores, score_held_out, score_labelled, score_people_labelled

Data = Annotated[Path, typer.Argument(help="The folder that holds corpus/ and human/.")]
app = typer.Typer(add_completion=False)


def _print_table(scores: Scores) -> None:
    rows = dict.fromkeys(row for row, _ in scores)
    others = [column for column in dict.fromkeys(column for _, column in scores) if column != "all"]
    header = ["Role", "Values", "Precision", "Recall", "F1", *(f"F1, {column}" for column in others)]
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        tally = scores[row, "all"]
        figures = [tally.precision, tally.recall, tally.f1, *(scores[row, column].f1 for column in others)]
        print(f"| {row} | {tally.labelled} | {' | '.join(f'{figure:.2f}' for figure in figures)} |")
    print()


@app.command()
def fit(data: Data) -> None:
    """Rebuild the network in assets/events from all the labelled training articles."""
    train(prepare(read_labelled(data, "train"))).ship()


@app.command()
def validate(data: Data) -> None:
    """Score a fifth of the training articles with a network that learns from the rest. Nothing is written."""
    _print_table(score_held_out(prepare(read_labelled(data, "train"))))


@app.command()
def measure(data: Data) -> None:
    """Score event records on the labelled dev articles, then on voa-en and ucr-es."""
    _print_table(score_labelled(read_labelled(data, "dev")))
    _print_table(score_people_labelled(data))


try:
    app()
except MicnnError as error:
    raise SystemExit(str(error)) from None
