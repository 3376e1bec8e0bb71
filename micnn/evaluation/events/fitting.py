"""Learn how much each clue weighs, from the labelled training articles."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from micnn.analyzer import Analyzer
from micnn.evaluation.events.labels import Labelled
from micnn.evaluation.events.scoring import Heads, Tally, is_right
from micnn.extraction.events import sentences_to_parse
from micnn.extraction.events.candidates import Candidate, find_candidates
from micnn.extraction.events.ranking import WEIGHTS_FILE, Scale, choose
from micnn.extraction.events.words import Words
from micnn.extraction.parsed import ParsedSentence
from micnn.records import ROLES
from micnn.text.pipelines import parse

_FOLDS = 5
_STRENGTH = 0.1
_FEWEST_SIGHTINGS = 3
_SMALLEST_WEIGHT = 0.02
_THRESHOLDS = [(rest, first) for rest in (0.3, 0.35, 0.4, 0.5) for first in (0.15, 0.25)]


class Example(NamedTuple):
    labelled: Labelled
    heads: Heads
    words: Words
    candidates: dict[str, list[Candidate]]


def prepare(labelled: Labelled, analyzer: Analyzer) -> Example:
    """Find an article's candidates, as analysis would."""
    article = labelled.article
    analysis = analyzer.analyze(article, detect_only=True)
    sentences, chosen, language = analysis["sentences"], sentences_to_parse(analysis), analysis["language"] or ""
    docs = parse((sentences[index]["text"] for index in chosen), language)
    parsed = [ParsedSentence(index, sentences[index]["start"], doc) for index, doc in zip(chosen, docs, strict=True)]
    words = Words(article.text, parsed, {index for index in chosen if sentences[index]["key"]}, language)
    return Example(labelled, Heads(article.text, language), words, find_candidates(words, article.date))


def _fit(examples: Sequence[Example], role: str) -> Scale:
    clues, verdicts = [], []
    for labelled, heads, words, candidates in examples:
        values = labelled.words(role)
        for mention, seen in candidates[role]:
            clues.append(seen)
            verdicts.append(is_right(heads(words.span(mention.first, mention.stop)), values))
    sightings = Counter(clue for seen in clues for clue in seen)
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform(
        {clue: seen[clue] for clue in seen if sightings[clue] >= _FEWEST_SIGHTINGS} for seen in clues
    )
    model = LogisticRegression(C=_STRENGTH, max_iter=1000).fit(table, verdicts)
    weights = zip(vectorizer.feature_names_, np.round(model.coef_[0], 2).tolist(), strict=True)
    kept = {clue: weight for clue, weight in weights if abs(weight) > _SMALLEST_WEIGHT}
    return Scale(kept, round(float(model.intercept_[0]), 2), 0.5, 0.5)


def cross_validate(examples: Sequence[Example], role: str) -> tuple[tuple[float, float], Tally]:
    """Find a role's best thresholds, and what they score on articles held out in turn."""
    tallies = {thresholds: Tally() for thresholds in _THRESHOLDS}
    for fold in range(_FOLDS):
        scale = _fit([example for index, example in enumerate(examples) if index % _FOLDS != fold], role)
        for labelled, heads, words, candidates in examples[fold::_FOLDS]:
            for thresholds, tally in tallies.items():
                chosen = choose(words, candidates[role], Scale(scale.weights, scale.bias, *thresholds))
                tally.add([heads(words.span(mention.first, mention.stop)) for mention in chosen], labelled.words(role))
    return max(tallies.items(), key=lambda item: item[1].f1)


def fit_weights(articles: Sequence[Labelled]) -> dict[str, Tally]:
    """Write every role's weights, and return the cross-validated scores."""
    # These are all protests, so each is given key sentences whatever the verdict.
    analyzer = Analyzer(threshold=0)
    examples = [prepare(labelled, analyzer) for labelled in articles]
    scales, tallies = {}, {}
    for role in ROLES:
        thresholds, tallies[role] = cross_validate(examples, role)
        scales[role] = Scale(*_fit(examples, role)[:2], *thresholds)._asdict()
    WEIGHTS_FILE.write_text(json.dumps(scales, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")
    return tallies
