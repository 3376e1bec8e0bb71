"""`micnn terms`: the paper's Table 6 for a labelled table."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from micnn.codebook import CLASSES
from micnn.commands.progress import progress_bar
from micnn.errors import MicnnError
from micnn.languages import LANGUAGES

if TYPE_CHECKING:
    from micnn.extraction.terms.table import TermTable

# The share of the time that finding key sentences takes; lemmas take the rest.
_SCORING = 0.2


def terms(
    corpus: Annotated[Path, typer.Argument(help="A table with a text and a label column.", show_default=False)],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder, or one with term tables to replace.")],
    model: Annotated[Path | None, typer.Option(help="The model that picks key sentences. Default: shipped.")] = None,
    text_column: Annotated[str | None, typer.Option(help="Default: found by its name.")] = None,
    label_column: Annotated[str | None, typer.Option(help="Default: found by its name.")] = None,
    language: Annotated[str | None, typer.Option(help="es, en or pt. Default: each article's own.")] = None,
) -> None:
    """Rank the terms of each population and type over the key sentences of a corpus's protests."""
    from micnn.analyzer import Analyzer
    from micnn.extraction.terms.corpus import build_tables, protests_of
    from micnn.extraction.terms.storage import TOP_TERMS, CorpusTerms, check_destination, save_terms
    from micnn.extraction.terms.table import FEWEST_ARTICLES
    from micnn.extraction.terms.words import key_sentences
    from micnn.io.corpus import read_corpus
    from micnn.records import Article

    check_destination(output)
    # The labels say that these are protests, so each gets key sentences whatever the model's verdict.
    analyzer = Analyzer(model, threshold=0.0)
    columns = {role: name for role, name in (("text", text_column), ("label", label_column)) if name}
    protests = protests_of(read_corpus(corpus, columns, language))
    predicted = [coding for coding in CLASSES if coding not in protests]
    if len(predicted) == len(CLASSES) and not analyzer.model.coders:
        raise MicnnError(f"{corpus} has no population or event_type column, and the model predicts neither. Add one.")
    for coding in predicted:
        typer.echo(f"{corpus.name} has no {coding} column, so the model's classes are used.", err=True)
    articles = (Article(text, language=code) for text, code in zip(protests.text, protests.language, strict=True))
    with progress_bar() as progress:
        found: dict[str, list[object]] = {column: [] for column in ("sentences", *predicted)}
        for done, analysis in enumerate(analyzer.stream(articles, detect_only=True)):
            for column, values in found.items():
                values.append(analysis.get(column) if column in CLASSES else key_sentences(analysis))
            progress(_SCORING * done / len(protests), "Finding key sentences")
        tables = build_tables(
            protests.assign(**found), lambda done: progress(_SCORING + (1 - _SCORING) * done, "Finding lemmas")
        )
    about = {"corpus": corpus.name, "model": analyzer.model.version, "predicted": predicted}
    save_terms(CorpusTerms(about, tables), output)
    _print_summary(tables)
    typer.echo(f"A class needs {FEWEST_ARTICLES} articles in a language to be ranked.")
    typer.echo(f"The rankings are in {output / TOP_TERMS}. To browse them, open {output} on the Terms page.")


def _print_summary(tables: dict[tuple[str, str], TermTable]) -> None:
    for (language, coding), table in tables.items():
        typer.echo(f"{LANGUAGES[language]}, by {coding.replace('_', ' ')}")
        for name, size in table.sizes.items():
            reason = table.why_empty(name)
            typer.echo(f"  {name}: {reason}" if reason else f"  {name} ({size:,}): {', '.join(table.top_terms(name))}")
        typer.echo()
