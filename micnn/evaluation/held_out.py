"""Score a finished model on labelled sets that it never saw, beside the SVM and the word list."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from micnn.analyzer import THRESHOLD, Analyzer
from micnn.codebook import CLASSES
from micnn.evaluation.baselines import lemma_vectorizer, linear_svm, svm, word_list
from micnn.evaluation.folds import Outcome, Split, copies_of
from micnn.evaluation.key_sentences import protest_words, with_marked_sentences
from micnn.evaluation.metrics import Confusion, detection_scores
from micnn.model.examples import mostly_inside
from micnn.records import Article
from micnn.text.document import Document
from micnn.text.sentences import Span

# Answers are tables with `probability` and `verdict` and, where the method gives them, `best` (a sentence's span),
# `highlights` (spans), `planned` and the classes.


def model_answers(analyzer: Analyzer, articles: pd.DataFrame) -> pd.DataFrame:
    given = (Article(text, language=code) for text, code in zip(articles.text, articles.language, strict=True))
    rows = []
    for found in analyzer.stream(given, detect_only=True):
        best = max(found["sentences"], key=lambda sentence: sentence["probability"])
        rows.append(
            {
                "probability": found["probability"],
                "verdict": found["is_protest"],
                "best": (best["start"], best["end"]),
                "highlights": [(one["start"], one["end"]) for one in found["sentences"] if one["key"]],
                "planned": found["planned_probability"],
                "population": found["population"],
                "event_type": found["event_type"],
            }
        )
    return pd.DataFrame(rows, articles.index).dropna(axis="columns", how="all")


def answers_of(outcome: Outcome, split: Split) -> pd.DataFrame:
    """Give verdicts on the test articles at the threshold that is best on the validation articles."""
    verdicts = outcome.test >= outcome.threshold(split)
    return pd.DataFrame({"probability": outcome.test, "verdict": verdicts}, split.test.index)


def with_word_highlights(
    answers: pd.DataFrame, documents: Sequence[Document], counts: list[np.ndarray]
) -> pd.DataFrame:
    """Take the sentence with most of the words as best, and highlight all that hold one in an article that is found."""
    return answers.assign(
        best=[document.spans[count.argmax()] for document, count in zip(documents, counts, strict=True)],
        highlights=[
            [document.spans[place] for place in np.flatnonzero(count * verdict)]
            for document, count, verdict in zip(documents, counts, answers.verdict, strict=True)
        ],
    )


def word_list_answers(split: Split) -> pd.DataFrame:
    documents = split.test.document.tolist()
    return with_word_highlights(answers_of(word_list(split), split), documents, list(map(protest_words, documents)))


def svm_answers(split: Split, corpus: pd.DataFrame) -> pd.DataFrame:
    answers = answers_of(svm(split), split)
    for name in CLASSES:
        if name in corpus and corpus[name].nunique() > 1:
            coded, vectorizer = corpus[corpus[name].notna()], lemma_vectorizer()
            coder = linear_svm().fit(vectorizer.fit_transform(coded.lemmas), coded[name])
            answers[name] = coder.predict(vectorizer.transform(split.test.lemmas))
    return answers


def _length(spans: Sequence[Span]) -> int:
    return sum(end - start for start, end in spans)


def _shared(spans: Sequence[Span], others: Sequence[Span]) -> int:
    return sum(max(0, min(one[1], other[1]) - max(one[0], other[0])) for one in spans for other in others)


def _sentence_scores(marked: pd.DataFrame, answers: pd.DataFrame) -> dict[str, float]:
    best_is_key = [mostly_inside([best], key)[0] for best, key in zip(answers.best, marked.key_sentences, strict=True)]
    characters = sum(map(_length, answers.highlights)) + sum(map(_length, marked.key_sentences))
    return {
        "best_sentence": float(np.mean(best_is_key)),
        "highlight_f1": 2 * sum(map(_shared, answers.highlights, marked.key_sentences, strict=True)) / characters,
    }


def score_answers(gold: pd.DataFrame, answers: pd.DataFrame) -> dict[str, float]:
    """Measure all that both the gold labels and the answers allow."""
    scores = detection_scores(gold.label, answers.probability, answers.verdict)
    if gold.language.nunique() > 1:
        for language, rows in gold.groupby("language"):
            scores[f"f1_{language}"] = Confusion.of(rows.label, answers.verdict[rows.index]).scores()["f1"]
    if "best" in answers and len(marked := with_marked_sentences(gold)):
        scores |= _sentence_scores(marked, answers.loc[marked.index])
    if "planned" in answers and "status" in gold and (planned := gold.status.dropna() == "planned").any():
        scores["planned_f1"] = Confusion.of(planned, answers.planned[planned.index] >= THRESHOLD).scores()["f1"]
    for name in CLASSES:
        if (
            name in gold
            and name in answers
            and (found := (gold.label == 1) & answers.verdict & gold[name].notna()).any()
        ):
            scores[f"{name}_accuracy"] = float((gold[name][found] == answers[name][found]).mean())
    return scores


def score_held_out(
    analyzer: Analyzer, corpus: pd.DataFrame, sets: pd.DataFrame, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give the scores of each `set` and method, and the model's probabilities.

    The baselines learn from the corpus; the SVM needs its `lemmas`.
    """
    split = Split.of(corpus, sets, seed)
    answers = {"model": model_answers(analyzer, sets), "word-list": word_list_answers(split)}
    if "lemmas" in corpus:
        answers["svm"] = svm_answers(split, corpus)
    rows: list[dict[str, Any]] = []
    for name, gold in sets.assign(is_copy=copies_of(sets, corpus)).groupby("set", sort=False):
        about = {"articles": len(gold), "positive": gold.label.sum(), "copies_in_corpus": gold.is_copy.sum()}
        rows.extend(
            {"set": name, "method": method, "model": analyzer.model.version, **about}
            | score_answers(gold, given.loc[gold.index])
            for method, given in answers.items()
        )
    return pd.DataFrame(rows), sets[["set", "id", "language", "label"]].join(answers["model"].probability)
