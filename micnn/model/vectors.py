"""Pretrained word vectors, from which a new network starts."""

import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from micnn.model.network import Encoder
from micnn.model.weights import read_tensors, write_tensors
from micnn.paths import SHIPPED_VECTORS
from micnn.text.tokens import UNKNOWN, words_of

_FEWEST_USES = 10
_SPREAD = 0.3


@dataclass(frozen=True)
class WordVectors:
    words: list[str]
    matrix: Tensor

    @classmethod
    def load(cls, folder: Path = SHIPPED_VECTORS) -> WordVectors:
        words = json.loads((folder / "words.json").read_text(encoding="utf-8"))
        return cls(words, read_tensors((folder / "vectors.safetensors").read_bytes())["embedding.weight"])

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "words.json").write_text(json.dumps(self.words, separators=(",", ":")), encoding="utf-8")
        write_tensors({"embedding.weight": self.matrix}, folder / "vectors.safetensors")

    @torch.no_grad()
    def initialise(self, encoder: Encoder) -> None:
        """Copy the vectors into a new encoder. Columns that they do not fill start at zero."""
        centred = (self.matrix - self.matrix.mean(0))[:, : encoder.config.dimensions]
        first = UNKNOWN + 1
        encoder.embedding.weight[first : first + len(centred), : centred.shape[1]] = centred * _SPREAD / centred.std()


def train_skip_gram(texts: Iterable[str], seed: int = 0) -> WordVectors:
    """Train the paper's vectors: skip-gram, 100 dimensions, words seen ten times or more."""
    from gensim.models import Word2Vec

    articles = [list(map(sys.intern, words_of(text))) for text in texts]
    trained = Word2Vec(articles, vector_size=100, sg=1, min_count=_FEWEST_USES, sample=1e-4, seed=seed, workers=2).wv
    return WordVectors(list(trained.index_to_key), torch.tensor(trained.vectors))
