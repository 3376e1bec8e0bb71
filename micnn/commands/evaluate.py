"""`micnn evaluate`: the paper's experiments on a labelled table."""

from pathlib import Path
from typing import Annotated

import typer

from micnn.commands.progress import progress_bar
from micnn.errors import MicnnError
from micnn.evaluation.catalogue import CHOOSERS, METHODS, STEPS, steps_named

Names = list[str] | None


def evaluate(
    corpus: Annotated[Path, typer.Argument(help="A table with a text and a label column.", show_default=False)],
    output: Annotated[Path, typer.Option("--output", "-o", help="The report folder: a new one, or one to resume.")],
    methods: Annotated[
        Names, typer.Option("--methods", "--only", metavar="NAMES", help=f"Run only some of: {', '.join(STEPS)}.")
    ] = None,
    skip: Annotated[Names, typer.Option(metavar="NAMES", help="Leave these out. table-5 holds article text.")] = None,
    again: Annotated[bool, typer.Option("--again", help="Redo the chosen steps even if they are done.")] = False,
    held_out: Annotated[
        list[Path] | None,
        typer.Option(help="A labelled table to score --model on; its key sentences answer Figure 4. Repeatable."),
    ] = None,
    model: Annotated[Path | None, typer.Option(help="The model for --held-out. Default: the shipped one.")] = None,
    added: Annotated[Path | None, typer.Option(help="More articles for population and type to learn from.")] = None,
    text_column: Annotated[str | None, typer.Option(help="Default: found by its name.")] = None,
    label_column: Annotated[str | None, typer.Option(help="Default: found by its name.")] = None,
    language: Annotated[str | None, typer.Option(help="es, en or pt. Default: each article's own.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Decides the folds and the training.")] = 0,
    work: Annotated[Path | None, typer.Option(help="Where to keep lemmas and networks. Default: OUTPUT/work.")] = None,
) -> None:
    """Compare the MI-CNN with other methods by 5-fold cross-validation, and write a report for the dashboard."""
    left_out = steps_named(skip or [])
    steps = [step for step in steps_named(methods or []) or STEPS if step not in left_out]
    sets = {path.stem: path for path in held_out or []}
    if len(sets) < len(held_out or []):
        raise MicnnError("Two --held-out files have the same name, and the report knows them by name. Rename one.")
    if model and not sets:
        raise MicnnError("--model is scored only on --held-out files; cross-validation trains its own. Add one.")

    from micnn.evaluation.experiment import Experiment
    from micnn.io.corpus import read_corpus

    columns = {role: name for role, name in (("text", text_column), ("label", label_column)) if name}
    experiment = Experiment(
        read_corpus(corpus, columns, language),
        output,
        name=corpus.name,
        seed=seed,
        held_out={name: read_corpus(path, columns, language) for name, path in sets.items()},
        model=model,
        added=read_corpus(added, columns, language) if added else None,
        work=work,
        notify=lambda message: typer.echo(message, err=True),
    )
    with progress_bar() as progress:
        experiment.run(steps, again, progress)
    _print_summary(output)


def _print_summary(folder: Path) -> None:
    from micnn.evaluation.report import read_report
    from micnn.evaluation.summaries import MEASURES, paper_table

    report = read_report(folder)
    for title, names in (("Whole articles (Table 3)", METHODS), ("Key sentences only (Table 4)", CHOOSERS)):
        if len(table := paper_table(report, names)):
            typer.echo(f"{title}\n{table[['Method', *MEASURES.values()]].to_string(index=False)}\n")
    if len(report.held_out):
        scores = report.held_out[["set", "method", *MEASURES]]
        typer.echo(f"Held-out sets\n{scores.to_string(index=False, float_format='{:.3f}'.format)}\n")
    typer.echo(f"The report is in {folder}. To browse it, choose it on the dashboard's Model page.")
