"""Train a detector for another kind of event on 80% of a table, and score it on the rest, for each fifth in turn.

python -m benchmarks.other_event DATA/human/arrests-en.parquet arrest
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import typer

from micnn.analyzer import Analyzer
from micnn.evaluation.catalogue import FOLDS
from micnn.evaluation.folds import Fold, assign_folds, make_fold
from micnn.evaluation.held_out import model_answers, score_answers, svm_answers, with_word_highlights
from micnn.evaluation.lemma_cache import sentence_lemmas
from micnn.io.corpus import read_corpus
from micnn.model.config import FINE_TUNING, STANDARD
from micnn.model.examples import documents_of
from micnn.model.storage import load_model
from micnn.model.training import train_model
from micnn.text.folding import fold as folded

MEASURES = ["precision", "recall", "f1", "average_precision", "best_sentence", "highlight_f1"]


def word_answers(test: pd.DataFrame, word: str) -> pd.DataFrame:
    """Flag each article that holds the word, or a longer one that holds it."""
    counts = [np.array([folded(sentence).count(word) for sentence in found.sentences]) for found in test.document]
    total = pd.Series([count.sum() for count in counts], test.index)
    answers = pd.DataFrame({"probability": total / (1 + total), "verdict": total > 0})
    return with_word_highlights(answers, test.document.tolist(), counts)


def all_answers(fold: Fold, word: str) -> Iterator[tuple[str, pd.DataFrame]]:
    yield f'The word "{word}"', word_answers(fold.test, folded(word))
    yield "SVM", svm_answers(fold.split, fold.known)
    for origin, config, start in (("New", STANDARD, None), ("From the shipped model", FINE_TUNING, load_model())):
        for labels, rows in (("article labels", fold.split.known), ("with key sentences", fold.known)):
            model = train_model(rows, config, start=start, seed=fold.split.seed)
            yield f"{origin}, {labels}", model_answers(Analyzer(model), fold.test)


def main(
    table: Path,
    word: str,
    folds: Annotated[int, typer.Option(min=1, max=FOLDS, help="How many of the fifths to score.")] = FOLDS,
    work: Annotated[Path | None, typer.Option(help="A folder to keep the lemmas in.")] = None,
    seed: int = 0,
) -> None:
    corpus = read_corpus(table)
    documents = documents_of(corpus)
    with tempfile.TemporaryDirectory() as scratch:
        lemmas = sentence_lemmas(documents, work or Path(scratch))
    corpus = corpus.assign(fold=assign_folds(corpus, seed), document=pd.Series(documents), lemmas=pd.Series(lemmas))
    rows = []
    for number in range(1, folds + 1):
        fold = make_fold(corpus, number, seed)
        for method, answers in all_answers(fold, word):
            rows.append({"method": method} | score_answers(fold.test, answers))
            typer.echo(f"Fold {number}, {method}: F1 {rows[-1]['f1']:.3f}", err=True)
    scores = pd.DataFrame(rows).groupby("method", sort=False)[MEASURES]
    typer.echo(scores.agg(["mean", "std"]).round(3).to_string())


if __name__ == "__main__":
    typer.run(main)
