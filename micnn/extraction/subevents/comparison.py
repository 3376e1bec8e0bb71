"""The paper's evaluation: does the multi-faceted recogniser find more events when it knows the subevents?"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from micnn.evaluation.metrics import Confusion
from micnn.extraction.subevents.dictionaries import learn_dictionaries
from micnn.extraction.subevents.lexicon import Lexicon
from micnn.extraction.subevents.recogniser import Dictionaries, Recogniser
from micnn.extraction.subevents.results import STEPS, Results
from micnn.languages import LANGUAGES
from micnn.model.examples import documents_of
from micnn.text.document import Document


def learn_all_dictionaries(corpus: pd.DataFrame, cache: Path) -> dict[str, Dictionaries]:
    """Learn each language's dictionaries from a labelled table. A language that it lacks keeps its seeds."""
    parts = {language: corpus[corpus.language == language] for language in LANGUAGES}
    return {
        language: learn_dictionaries(documents_of(part), part.label.tolist(), language, cache)
        for language, part in parts.items()
    }


def _scores(labels: Sequence[int], verdicts: Sequence[bool]) -> dict[str, float]:
    scores = Confusion.of(labels, verdicts).scores()
    return {name: round(scores[name], 4) for name in ("precision", "recall", "f1")}


def compare(
    results: Results, dictionaries: Mapping[str, Dictionaries], documents: Sequence[Document], labels: Sequence[int]
) -> dict[str, Any]:
    """Score the recogniser without subevents, with the paper's method's, and with each step's added in turn."""
    phrases, order = results.phrases, ["seed", *STEPS]
    additions = {"without": phrases[:0], "paper": results.strict}
    additions |= {step: phrases[phrases.step.isin(order[: order.index(step) + 1])] for step in STEPS}
    rows = []
    for name, added in additions.items():
        recognisers = {
            language: Recogniser(learned, language, added.phrase[added.language == language])
            for language, learned in dictionaries.items()
        }
        verdicts = [recognisers[document.language].recognises(document) for document in documents]
        rows.append({"subevents": name, "phrases": len(added), **_scores(labels, verdicts)})
    new = sum(
        len(Lexicon(results.wordings(language), language).wordings.keys() - Lexicon(learned.events, language).wordings)
        for language, learned in dictionaries.items()
    )
    return {"articles": len(documents), "positive": sum(labels), "new_phrases": new, "rows": rows}
