"""A trained model: documents in, probabilities out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import torch

from micnn.batches import batched_by_size
from micnn.model.coder import Coder, weighted_counts
from micnn.model.network import MICNN
from micnn.model.packing import Packed, pack
from micnn.model.precision import in_half_precision
from micnn.text.document import Document
from micnn.text.tokens import Vocabulary

# Smaller batches make threads wait on each other more; larger ones gain little.
BATCH_CHARACTERS = 120_000


class Prediction(NamedTuple):
    """One document's probabilities. `classes` has "population" and "event_type" if the model learned them."""

    probability: float
    planned: float | None
    sentences: list[float]
    classes: dict[str, dict[str, float]]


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

    def predict(self, documents: Sequence[Document]) -> list[Prediction]:
        """Score every sentence of every document, to its end."""
        batches = batched_by_size(documents, lambda document: len(document.text), BATCH_CHARACTERS)
        packs = (pack(batch, self.vocabulary) for batch in batches)
        return [prediction for packed in packs for prediction in self._predict(packed)]

    def lowest_key(self, sentences: Sequence[float]) -> float:
        """The best sentence of a protest is always key; under the paper's top-k, so is the best fifth."""
        config = self.network.config
        share = config.key_share if config.aggregation == "top-k" else 0.0
        return sorted(sentences)[-max(1, int(len(sentences) * share + 1e-9))]

    @torch.inference_mode()
    def _predict(self, packed: Packed) -> list[Prediction]:
        network, articles = self.network, packed.articles
        # Nearly all the arithmetic is in the word convolutions; the few steps after them keep full precision.
        with in_half_precision(packed.tokens.device):
            local = network.encoder.local(packed)
        scores = network.judge(network.in_context(local.float(), articles), articles)
        logits = (scores.article, scores.article if scores.planned is None else scores.planned, scores.sentence)
        article, planned, sentence = (
            (logit * slope + offset).sigmoid()
            for logit, (slope, offset) in zip(logits, network.calibration.tolist(), strict=True)
        )
        counts = weighted_counts(packed, sentence, self.vocabulary.rows)
        classes = {
            name: [dict(zip(coder.support, row, strict=True)) for row in _rounded(coder.probabilities(counts))]
            for name, coder in self.coders.items()
        }
        sentences, starts = _rounded(sentence), [*articles.starts.tolist(), len(sentence)]
        return [
            Prediction(
                probability,
                planned_probability if self.tells_planned else None,
                sentences[starts[index] : starts[index + 1]],
                {name: rows[index] for name, rows in classes.items()},
            )
            for index, (probability, planned_probability) in enumerate(
                zip(_rounded(article), _rounded(planned), strict=True)
            )
        ]
