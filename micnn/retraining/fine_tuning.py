"""Train on four fifths of the stories, and put the old and the new model to the fifth."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import pandas as pd

from micnn.codebook import CLASSES
from micnn.errors import MicnnError
from micnn.model.config import FINE_TUNING
from micnn.model.examples import documents_of
from micnn.model.fitting import Progress, quietly
from micnn.model.model import Model
from micnn.model.storage import load_model
from micnn.model.training import hold_out, train_model
from micnn.retraining.comparison import IN_USE, NEW, SHIPPED, Comparison
from micnn.retraining.examples import HELD_OUT_PARTS, one_a_story

_HEADLINE = 120
# The share of the progress bar that training fills.
_TRAINING = 0.95


def split(corpus: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Hold out one report of some stories. Their other reports are used on neither side."""
    _, held_out = hold_out(one_a_story(corpus), seed=0, parts=HELD_OUT_PARTS)
    return corpus[~corpus.group.isin(held_out.group)], held_out


def judge(held_out: pd.DataFrame, models: Mapping[str, Model]) -> pd.DataFrame:
    """List the articles with their labels, and what each model says of them."""
    headlines = [text.lstrip()[:_HEADLINE].partition("\n")[0] for text in held_out.text]
    codings = [coding for coding in CLASSES if coding in held_out and held_out[coding].notna().any()]
    table = held_out.assign(headline=headlines)[["id", "headline", "label", *codings]]
    documents = documents_of(held_out)
    for name, model in models.items():
        predictions = model.predict(documents)
        table[name] = [prediction.probability for prediction in predictions]
        for coding in codings:
            chances = (prediction.classes.get(coding, {}) for prediction in predictions)
            table[f"{name}_{coding}"] = [max(row, key=row.__getitem__, default=None) for row in chances]
    return table


def fine_tune(
    corpus: pd.DataFrame, source: str, in_use: Path | None = None, progress: Progress = quietly
) -> tuple[Model, Comparison]:
    """Go on from the shipped model, which is left as it is."""
    models = {SHIPPED: load_model()}
    if in_use:
        # A broken model is a reason to retrain, not to fail.
        with suppress(MicnnError):
            models[IN_USE] = load_model(in_use)
    training, held_out = split(corpus)
    models[NEW] = train_model(
        training,
        FINE_TUNING,
        start=models[SHIPPED],
        # The validation score rests on a handful of articles, and would only mislead.
        progress=lambda share, message: progress(_TRAINING * share, message.partition(",")[0]),
    )
    progress(_TRAINING, "Comparing the models")
    other = in_use.name if in_use and IN_USE in models else None
    return models[NEW], Comparison(source, len(training), other, judge(held_out, models))
