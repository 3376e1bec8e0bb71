"""Check the shipped subevents: `python -m benchmarks.subevents concrete`, or `... filters CORPUS PARSES`."""

import hashlib
from pathlib import Path

import pandas as pd
import typer

from micnn.extraction.subevents.lexicon import SHIPPED_SUBEVENTS
from micnn.extraction.subevents.results import read_results

LABELS = SHIPPED_SUBEVENTS / "concrete-labels.csv"
# Change it whenever labels that are already here have guided a change of the method.
SEED = 1
app = typer.Typer(add_completion=False)


def draw(phrases: pd.DataFrame, size: int) -> pd.DataFrame:
    """Draw the phrases with the lowest seeded hashes: at random, yet much the same ones from a rebuilt lexicon."""
    names = f"{SEED} " + phrases.language + " " + phrases.phrase
    return phrases.loc[names.map(lambda name: hashlib.sha256(name.encode()).hexdigest()).sort_values().index[:size]]


@app.command()
def concrete() -> None:
    """Print the share of concrete physical acts among random phrases, or else those that lack a label."""
    results, labels = read_results(SHIPPED_SUBEVENTS), pd.read_csv(LABELS)
    samples = {"shipped": draw(results.phrases, 100), "the paper's method alone": draw(results.strict, 50)}
    samples |= {f"step {step}": draw(part, 25) for step, part in results.phrases.groupby("step") if step != "seed"}
    samples |= {f"language {code}": draw(part, 40) for code, part in results.phrases.groupby("language")}
    labelled = pd.concat(samples, names=["sample"]).reset_index().merge(labels, how="left", on=["language", "phrase"])
    if len(missing := labelled[labelled.concrete.isna()].drop_duplicates(["language", "phrase"])):
        print(missing[["language", "phrase"]].to_csv(index=False, header=False))
        raise SystemExit(f"Add these {len(missing)} phrases to {LABELS}, with 1 for a concrete physical act or else 0.")
    print(labelled.groupby("sample", sort=False).concrete.agg(["size", "sum", "mean"]).round(2))


@app.command()
def filters(corpus: Path, cache: Path) -> None:
    """Score both corpus filters on validation articles that neither the model nor the dictionaries learned from."""
    from micnn.analyzer import THRESHOLD
    from micnn.evaluation.metrics import Confusion
    from micnn.extraction.subevents.comparison import learn_all_dictionaries
    from micnn.extraction.subevents.corpus import facet_filter, model_filter
    from micnn.model.examples import documents_of
    from micnn.model.storage import load_model
    from micnn.teacher.corpus import read_corpus_folder

    articles, train = read_corpus_folder(corpus).validation, pd.read_parquet(corpus / "train.parquet")
    dictionaries = learn_all_dictionaries(train[~train.id.isin(articles.id)], cache)
    documents = documents_of(articles)
    choices = {"facets": facet_filter(dictionaries), "model": model_filter(load_model(None), THRESHOLD)}
    print(f"{len(articles)} articles, {articles.label.sum()} protests")
    print(
        pd.DataFrame({name: Confusion.of(articles.label, keep(documents)).scores() for name, keep in choices.items()}).T
    )


if __name__ == "__main__":
    app()
