"""Full analysis, against spaCy's whole pipeline over the same articles."""

import spacy

from benchmarks.comparison import Comparison, rate
from micnn import Analyzer
from micnn.languages import LANGUAGES
from micnn.text.pipelines import ensure_pipeline

# Smaller than spaCy's default, and quicker on whole articles.
_BATCH = 8


def measure(texts: list[str]) -> list[Comparison]:
    found = Analyzer().analyze_many(texts, detect_only=True)
    language_of = {text: analysis["language"] for text, analysis in zip(texts, found, strict=True)}
    pipelines = {language: spacy.load(ensure_pipeline(language)) for language in LANGUAGES}

    def whole_pipeline(some: list[str]) -> None:
        for language, nlp in pipelines.items():
            for _ in nlp.pipe((text for text in some if language_of[text] == language), batch_size=_BATCH):
                pass

    ours, peer = rate(Analyzer().analyze_many, texts, 64), rate(whole_pipeline, texts, 64)
    return [Comparison("Full analysis", "a full spaCy pipeline", ours, peer, "articles/s", "≥", 6.0)]
