"""Population and type in one fold: micnn's coder against a TF-IDF SVM."""

from dataclasses import replace

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score, f1_score
from sklearn.pipeline import make_pipeline

from micnn.evaluation.baselines import linear_svm
from micnn.model.coder_training import fit_coders
from micnn.model.examples import documents_of
from micnn.model.model import Model


def _answers(model: Model, training: pd.DataFrame, test: pd.DataFrame) -> dict[tuple[str, str], list[str]]:
    fitted = replace(model, coders=fit_coders(replace(model, coders={}), training))
    predictions = fitted.predict(documents_of(test))
    answers = {}
    for coding in fitted.coders:
        coded = training[training[coding].notna()]
        svm = make_pipeline(TfidfVectorizer(sublinear_tf=True), linear_svm()).fit(coded.text, coded[coding])
        answers[coding, "SVM"] = list(svm.predict(test.text))
        answers[coding, "micnn"] = [
            max(found.classes[coding], key=found.classes[coding].__getitem__) for found in predictions
        ]
    return answers


def compare_coders(
    model: Model, training: pd.DataFrame, test: pd.DataFrame, added: pd.DataFrame | None
) -> pd.DataFrame:
    """Score both methods on the fold's true protests, trained without and then with the `added` articles."""
    protests = test[test.label == 1]
    corpora = {"": training}
    if added is not None:
        corpora[", with added articles"] = pd.concat([training, added], ignore_index=True)
    rows = []
    for suffix, corpus in corpora.items():
        for (coding, method), given in _answers(model, corpus, protests).items():
            judged = protests.assign(given=given).dropna(subset=coding)
            if len(judged):
                truth = judged[coding]
                macro_f1 = f1_score(truth, judged.given, labels=truth.unique(), average="macro")
                rows.append((coding, method + suffix, accuracy_score(truth, judged.given), macro_f1))
    return pd.DataFrame(rows, columns=["coding", "method", "accuracy", "macro_f1"])
