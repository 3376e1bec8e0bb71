"""The methods that read an article as a bag of words: the word list and the SVM."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from scipy.special import expit
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from micnn.evaluation.folds import Outcome, Split
from micnn.evaluation.metrics import average_precision
from micnn.text.keywords import count_protest_words

_SVM_COSTS = (0.03, 0.1, 0.3, 1.0, 3.0)
# A setting's scores for the validation and the test articles.
Scorer = Callable[[float], Sequence[np.ndarray]]


def tune(split: Split, name: str, values: Iterable[float], scorer: Scorer) -> Outcome:
    """Keep the value whose scores rank the validation articles best."""
    tried = {value: scorer(value) for value in values}
    best = max(tried, key=lambda value: average_precision(split.validation.label, tried[value][0]))
    return Outcome(tried[best][0], tried[best][1], f"{name} {best:g}")


def as_probabilities(split: Split, margins: Outcome) -> Outcome:
    """Turn scores into probabilities by Platt scaling on the validation articles, keeping their order."""
    spread = margins.validation.std() or 1.0
    line = LogisticRegression().fit(margins.validation[:, None] / spread, split.validation.label)
    # A handful of validation articles can give a slope that would turn the ranking upside down.
    slope, offset = max(line.coef_[0, 0], 0.1) / spread, line.intercept_[0]
    return Outcome(expit(slope * margins.validation + offset), expit(slope * margins.test + offset), margins.setting)


def word_list(split: Split) -> Outcome:
    """Score an article by how many protest words it holds."""
    validation, test = (
        np.log1p(list(map(count_protest_words, part.text, part.language, strict=True)))
        for part in (split.validation, split.test)
    )
    return as_probabilities(split, Outcome(validation, test))


def lemma_vectorizer() -> TfidfVectorizer:
    """TF-IDF over lists of sentences, each of them lemmas joined by spaces."""
    # The empty term keeps the vocabulary from being empty when no sentence was chosen.
    return TfidfVectorizer(analyzer=lambda sentences: " ".join(sentences).split() or [""], sublinear_tf=True)


def linear_svm(cost: float = 1.0) -> LinearSVC:
    return LinearSVC(C=cost, class_weight="balanced", random_state=0)


def svm(split: Split) -> Outcome:
    """A linear SVM on the TF-IDF of lemmas without stop words."""
    vectorizer = lemma_vectorizer()
    training = vectorizer.fit_transform(split.training.lemmas)
    judged = [vectorizer.transform(part.lemmas) for part in (split.validation, split.test)]

    def margins(cost: float) -> list[np.ndarray]:
        return list(map(linear_svm(cost).fit(training, split.training.label).decision_function, judged))

    return as_probabilities(split, tune(split, "C", _SVM_COSTS, margins))
