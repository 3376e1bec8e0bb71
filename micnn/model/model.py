"""A trained model: documents in, probabilities out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from micnn.batches import batched_by_size
from micnn.model.coder import Coder, weighted_counts
from micnn.model.committee import read_together
from micnn.model.network import MICNN
from micnn.model.packing import Packed, pack
from micnn.model.skimmer import Skimmer
from micnn.text.document import Document
from micnn.text.tokens import Vocabulary

# Each core holds a batch, so they share one budget of memory. Smaller batches make threads wait on each other more.
BATCH_CHARACTERS = max(60_000, 600_000 // max(2, torch.get_num_threads()))
_PLANNED_FROM = 0.5


class Prediction(NamedTuple):
    """One document's probabilities. `classes` has "population" and "event_type" if the model learned them."""

    probability: float
    planned: float | None
    sentences: list[float]
    classes: dict[str, dict[str, float]]

    def is_coded(self, threshold: float) -> bool:
        """Tell whether there is a protest, reported or planned, to give a population and a type to."""
        return self.probability >= threshold or (self.planned or 0.0) >= _PLANNED_FROM


def _rounded(probabilities: Any) -> list[Any]:
    return np.asarray(probabilities, np.float64).round(4).tolist()


@dataclass
class Model:
    """`about` says how the model was trained; `version` identifies its saved weights."""

    network: MICNN
    vocabulary: Vocabulary
    coders: dict[str, Coder] = field(default_factory=dict)
    tells_planned: bool = False
    highlight_threshold: float = 0.5
    about: dict[str, Any] = field(default_factory=dict)
    version: str = "unsaved"
    skimmer: Skimmer | None = None
    second_readers: list[MICNN] = field(default_factory=list)

    def predict(self, documents: Sequence[Document], coded_from: float = 0.0) -> list[Prediction]:
        """Score every sentence of every document. Planned protests get classes, as do others from `coded_from`."""
        batches = batched_by_size(documents, lambda document: len(document.text), BATCH_CHARACTERS)
        packs = (pack(batch, self.vocabulary) for batch in batches)
        return [prediction for packed in packs for prediction in self._predict(packed, coded_from)]

    def lowest_key(self, sentences: Sequence[float]) -> float:
        """The best sentence of a protest is always key; under the paper's top-k, so is the best fifth."""
        config = self.network.config
        share = config.key_share if config.aggregation == "top-k" else 0.0
        return sorted(sentences)[-max(1, int(len(sentences) * share + 1e-9))]

    def _read(self, packed: Packed) -> tuple[Tensor, ...]:
        """Return the network's probabilities: of a protest, of a planned one, and for each sentence."""
        scores = read_together(self.network, self.second_readers, packed)
        logits = (scores.article, scores.article if scores.planned is None else scores.planned, scores.sentence)
        return tuple(
            (logit * slope + offset).sigmoid()
            for logit, (slope, offset) in zip(logits, self.network.calibration.tolist(), strict=True)
        )

    def _skim_and_read(self, packed: Packed) -> tuple[Tensor, ...]:
        if not self.skimmer:
            return self._read(packed)
        logits, is_read = self.skimmer.skim(packed)
        article, planned, sentence = self._read(packed.keep(is_read))
        # Only a protest article has key sentences.
        skimmed = logits.sigmoid() * article[packed.articles.owner]
        return article, planned, skimmed.masked_scatter(is_read, sentence)

    def _add_classes(self, predictions: list[Prediction], packed: Packed, sentences: Tensor) -> None:
        counts = weighted_counts(packed, sentences, self.vocabulary.rows)
        for name, coder in self.coders.items():
            for prediction, row in zip(predictions, _rounded(coder.probabilities(counts)), strict=True):
                prediction.classes[name] = dict(zip(coder.support, row, strict=True))

    @torch.inference_mode()
    def _predict(self, packed: Packed, coded_from: float) -> list[Prediction]:
        article, planned, sentence = self._skim_and_read(packed)
        sentences, bounds = _rounded(sentence), pairwise([*packed.articles.starts.tolist(), len(sentence)])
        predictions = [
            Prediction(probability, planned_probability if self.tells_planned else None, sentences[start:end], {})
            for probability, planned_probability, (start, end) in zip(
                _rounded(article), _rounded(planned), bounds, strict=True
            )
        ]
        if coded := [index for index, prediction in enumerate(predictions) if prediction.is_coded(coded_from)]:
            articles, rows = packed.articles.select(torch.tensor(coded))
            self._add_classes([predictions[index] for index in coded], packed.regroup(articles, rows), sentence[rows])
        return predictions
