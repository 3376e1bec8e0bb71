"""The `micnn` command. Each subcommand imports its heavy libraries only when it runs."""

import sys

import typer

from micnn.commands import analyze, dashboard, evaluate, subevents, terms, train, tuples
from micnn.errors import MicnnError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    dashboard.dashboard,
    analyze.analyze,
    tuples.tuples,
    train.train,
    evaluate.evaluate,
    terms.terms,
    subevents.subevents,
):
    app.command()(command)


@app.callback()
def micnn() -> None:
    """Find protest events in Spanish, English and Portuguese news."""


def main() -> None:
    try:
        app()
    except (MicnnError, OSError) as error:
        sys.exit(f"micnn: {error}")
