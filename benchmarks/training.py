"""An epoch of the `paper` configuration, packed, against the same network on batches padded to 30 × 70."""

from dataclasses import replace

import pandas as pd
import torch
from torch import Tensor

from benchmarks.comparison import Comparison, seconds
from micnn import Analyzer
from micnn.model.config import PAPER, Config
from micnn.model.examples import Examples, make_examples
from micnn.model.fitting import fit
from micnn.model.loss import total_loss
from micnn.model.network import MICNN, Scores
from micnn.model.packing import Packed, Segments
from micnn.model.training import new_model
from micnn.model.vectors import WordVectors

_ARTICLES = 3_000
_ONE_EPOCH = Config(PAPER.network, replace(PAPER.training, epochs=1))
_SENTENCES, _WORDS = PAPER.training.max_sentences, PAPER.training.max_words


class Padded(torch.nn.Module):
    """Runs a network on padded batches. Padding sentences are dropped before aggregation and the loss."""

    def __init__(self, network: MICNN) -> None:
        super().__init__()
        self.network = network

    def forward(self, batch: Packed) -> Scores:
        if not self.training:
            return self.network(batch)
        rows: Tensor = batch.articles.owner * _SENTENCES + batch.articles.position
        tokens = batch.tokens.new_zeros(len(batch) * _SENTENCES * _WORDS, batch.tokens.shape[1])
        tokens[rows[batch.sentences.owner] * _WORDS + batch.sentences.position] = batch.tokens
        sentences = Segments(rows.new_full((len(batch) * _SENTENCES,), _WORDS))
        padded = Packed(tokens, sentences, Segments(rows.new_full((len(batch),), _SENTENCES)))
        vectors = self.network.in_context(self.network.encoder.local(padded), padded.articles)
        return self.network.judge(vectors[rows], batch.articles)


def _epoch(network: torch.nn.Module, examples: Examples) -> float:
    torch.manual_seed(0)
    one_protest = examples.select(examples.label.argmax()[None])
    return seconds(lambda: fit(network, examples, one_protest, _ONE_EPOCH, total_loss))


def measure(texts: list[str]) -> list[Comparison]:
    found = pd.DataFrame(Analyzer().analyze_many(texts[:_ARTICLES], detect_only=True))
    corpus = found.assign(text=texts[:_ARTICLES], label=found.is_protest).dropna(subset="language")
    packed, padded = (new_model(PAPER, WordVectors.load()) for _ in range(2))
    examples = make_examples(corpus, packed.vocabulary)
    _epoch(packed.network, examples.select(torch.arange(min(200, len(examples)))))
    ours, peer = (len(examples) / _epoch(network, examples) for network in (packed.network, Padded(padded.network)))
    against = f"the same network, padded to {_SENTENCES} × {_WORDS}"
    return [Comparison("A training epoch, `paper`", against, ours, peer, "articles/s", "≥", 3.0)]
