"""`micnn analyze`: files in, an analysis an article out."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option


def _column(role: str) -> object:
    return Option(metavar="NAME", help=f"The {role} column. [default: by its name]")


def analyze(
    inputs: Annotated[
        list[str], typer.Argument(metavar="INPUT", help="Files, folders or ZIPs of articles; - is standard input.")
    ],
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="A .jsonl, .csv, .xlsx, .parquet or .html file. [default: standard output]"),
    ] = None,
    detect_only: Annotated[
        bool, Option("--detect-only", help="Leave out tuples, the event record and subevents. Much faster.")
    ] = False,
    model: Annotated[Path | None, Option(metavar="DIR", help="A folder that `micnn train` wrote.")] = None,
    language: Annotated[str | None, Option(metavar="es|en|pt", help="Read every article as this language.")] = None,
    threshold: Annotated[
        float | None, Option(min=0, max=1, metavar="P", help="An article is a protest from this probability.")
    ] = None,
    highlight: Annotated[
        float | None, Option(min=0, max=1, metavar="P", help="A protest's sentence is key from this probability.")
    ] = None,
    tuple_style: Annotated[str | None, Option(metavar="extrhech|full", help="How tuples are found.")] = None,
    all_sentences: Annotated[
        bool, Option("--all-sentences", help="Take tuples from every sentence, not only from key ones.")
    ] = False,
    text_column: Annotated[str | None, _column("text")] = None,
    title_column: Annotated[str | None, _column("title")] = None,
    date_column: Annotated[str | None, _column("date")] = None,
    id_column: Annotated[str | None, _column("id")] = None,
    url_column: Annotated[str | None, _column("URL")] = None,
    language_column: Annotated[str | None, _column("language")] = None,
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 01/02/2024, if the file does not tell.")
    ] = None,
    format_name: Annotated[
        str | None, Option("--format", metavar="FORMAT", help="jsonl, csv, xlsx, parquet or html, whatever the suffix.")
    ] = None,
    stdin_format: Annotated[
        str | None, Option(metavar="FORMAT", help="What standard input holds, such as csv. [default: by its content]")
    ] = None,
    resume: Annotated[bool, Option("--resume/--restart", help="Go on where the same run was interrupted.")] = True,
    workers: Annotated[
        int | None, Option(min=1, metavar="N", help="Processes to use. [default: by the job, cores and memory]")
    ] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Analyse on this Dask cluster.")] = None,
) -> None:
    """Analyse articles: verdict, key sentences, tuples, event record and subevents."""
    from micnn.archive.job import Job, output_format
    from micnn.archive.lines import Settings
    from micnn.commands.analyze_report import run_and_report
    from micnn.paths import SHIPPED_MODEL

    named = {
        "text": text_column,
        "title": title_column,
        "date": date_column,
        "id": id_column,
        "url": url_column,
        "language": language_column,
    }
    columns = {role: name or None for role, name in named.items() if name is not None}
    given = {"threshold": threshold, "highlight": highlight, "tuple_style": tuple_style, "all_sentences": all_sentences}
    options = {name: value for name, value in given.items() if value is not None}
    output = None if output is None or str(output) == "-" else output.expanduser()
    kind = output_format(output, format_name)
    settings = Settings((model or SHIPPED_MODEL).expanduser(), options, detect_only, whole_rows=kind != "jsonl")
    run_and_report(
        Job(inputs, output, kind, settings, columns, day_first, language, stdin_format, workers, scheduler, resume)
    )
