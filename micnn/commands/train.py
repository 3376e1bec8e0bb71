"""`micnn train`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from micnn.commands.progress import progress_bar


def train(
    corpus: Annotated[Path, typer.Argument(help="A table with a text column and a label column.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for the model.")],
    config: Annotated[
        Literal["standard", "paper"] | None,
        typer.Option(help="'standard' (the default), or 'paper' for Table 2 of Wang et al. (2016)."),
    ] = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="MODEL", help="Go on from 'shipped', or from a model's folder.")
    ] = None,
    aggregation: Annotated[
        Literal["top-k", "max", "average", "learned"] | None,
        typer.Option(help="How sentence scores become the article's."),
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="The most passes over the articles.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Fixes the validation split and all chance.")] = 0,
    text_column: Annotated[str | None, typer.Option(help="The text's column, if its name is unusual.")] = None,
    label_column: Annotated[str | None, typer.Option(help="The label's column, if its name is unusual.")] = None,
    language: Annotated[str | None, typer.Option(help="es, en or pt for every article; default: detect.")] = None,
) -> None:
    """Train a model on your own labelled articles."""
    if start and (config or aggregation):
        raise typer.BadParameter("--from keeps that model's network, so --config and --aggregation cannot go with it.")

    from micnn.io.corpus import read_corpus
    from micnn.model.config import CONFIGS, FINE_TUNING, Config
    from micnn.model.storage import check_destination, load_model, save_model
    from micnn.model.training import train_model

    check_destination(output)
    first = load_model(None if start == "shipped" else start) if start else None
    named = FINE_TUNING if start else CONFIGS[config or "standard"]
    settings = Config(
        replace(named.network, aggregation=aggregation or named.network.aggregation),
        # The paper's loss leaves probabilities too low for a verdict at one half, so every saved model is calibrated.
        replace(named.training, epochs=epochs or named.training.epochs, calibrate=True),
    )
    columns = {role: name for role, name in (("text", text_column), ("label", label_column)) if name}
    articles = read_corpus(corpus, columns=columns, language=language)
    with progress_bar() as progress:
        model = train_model(articles, settings, start=first, seed=seed, progress=progress)
    save_model(model, output)
    typer.echo(
        f"Trained on {len(articles):,} articles and kept epoch {model.about['epochs']} "
        f"(validation average precision {model.about['validation_average_precision']:.3f}). Saved in {output}."
    )
