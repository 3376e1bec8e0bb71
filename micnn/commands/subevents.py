"""`micnn subevents`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from micnn.commands.progress import progress_bar

if TYPE_CHECKING:
    from micnn.extraction.subevents.results import Results


def _summarise(results: Results, output: Path) -> None:
    from micnn.languages import LANGUAGES

    for language, part in results.report["languages"].items():
        strict = (results.strict.language == language).sum()
        typer.echo(
            f"{LANGUAGES[language]}: {len(results.wordings(language)):,} phrases from {part['chosen']:,} of "
            f"{part['articles']:,} articles (the paper's method alone: {strict:,})."
        )
    if comparison := results.report.get("comparison"):
        for name, row in (("without", comparison["rows"][0]), ("with", comparison["rows"][-1])):
            typer.echo(
                f"The recogniser {name} subevents: "
                f"precision {row['precision']:.3f}, recall {row['recall']:.3f}, F1 {row['f1']:.3f}."
            )
        typer.echo(f"{comparison['new_phrases']:,} of the phrases were new to its dictionaries.")
    for note in results.notes():
        typer.echo(note, err=True)
    typer.echo(f"Saved in {output}.")


def subevents(
    corpus: Annotated[list[Path], typer.Argument(help="Files, folders or ZIPs of articles. No labels are needed.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the phrases and the report.")],
    seeds: Annotated[
        Path | None, typer.Option(help="A text file of phrases like 'burned tires', one a line; default: the paper's.")
    ] = None,
    article_filter: Annotated[
        Literal["model", "facets", "none"],
        typer.Option("--filter", help="Mine what the model accepts, what the paper's keywords and facets do, or all."),
    ] = "model",
    model: Annotated[Path | None, typer.Option(help="A model's folder, for the filter; default: shipped.")] = None,
    train: Annotated[
        Path | None,
        typer.Option(help="A labelled table to learn the recogniser's dictionaries from; default: shipped."),
    ] = None,
    test: Annotated[
        Path | None, typer.Option(help="A labelled table on which to score the recogniser, with and without subevents.")
    ] = None,
    cache: Annotated[
        Path | None, typer.Option(help="The folder that keeps the parses; default: OUTPUT/parses.")
    ] = None,
    text_column: Annotated[str | None, typer.Option(help="The text's column, if its name is unusual.")] = None,
) -> None:
    """Mine subevent phrases, like "burned tires", from articles. Run it again to resume."""
    from micnn.analyzer import THRESHOLD
    from micnn.extraction.subevents import comparison, mining, results
    from micnn.extraction.subevents import corpus as articles
    from micnn.extraction.subevents.seeds import read_seeds
    from micnn.io import read_articles
    from micnn.io.corpus import read_corpus
    from micnn.io.decoding import decode
    from micnn.model.examples import documents_of
    from micnn.model.storage import load_model

    own_seeds = read_seeds(decode(seeds.read_bytes())) if seeds else None
    training, testing = (read_corpus(path) if path else None for path in (train, test))
    results.check_destination(output)
    keep = articles.model_filter(load_model(model), THRESHOLD) if article_filter == "model" else articles.no_filter
    cache = cache or output / "parses"
    with progress_bar() as progress:
        progress(0.0, "Reading the articles")
        columns = {"date": None} | ({"text": text_column} if text_column else {})
        documents, problems = articles.read_documents(read_articles(corpus, columns))
        held_out = [] if testing is None else documents_of(testing)
        if training is None:
            dictionaries = results.shipped_dictionaries()
        else:
            progress(0.0, "Learning the recogniser's dictionaries")
            dictionaries = comparison.learn_all_dictionaries(training, cache)
        if article_filter == "facets":
            keep = articles.facet_filter(dictionaries)
        mined = mining.mine(articles.distinct_stories(documents, held_out), keep, cache, own_seeds, progress)
        if testing is not None:
            mined.report["comparison"] = comparison.compare(mined, dictionaries, held_out, testing.label.tolist())
    results.write_results(mined, output)
    if training is not None:
        results.write_dictionaries(dictionaries, output)
    if problems:
        typer.echo(f"Articles that could not be read: {len(problems):,}. The first: {problems[0]}", err=True)
    _summarise(mined, output)
