"""The neural methods of Table 3: the CNN with softmax, and the MI-CNN in its variants."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn

from micnn.evaluation.folds import Outcome, Split
from micnn.model.config import PAPER, STANDARD, Config, NetworkConfig
from micnn.model.examples import Examples, make_examples
from micnn.model.fitting import Progress, fit, score
from micnn.model.loss import bag_loss
from micnn.model.model import Model
from micnn.model.network import Encoder, Scores
from micnn.model.packing import Packed, pack
from micnn.model.storage import load_model, save_model
from micnn.model.training import train_model
from micnn.model.vectors import WordVectors
from micnn.model.weights import read_tensors, write_tensors
from micnn.text.tokens import Vocabulary

VARIANTS = {
    "mi-cnn-max": replace(PAPER, network=replace(PAPER.network, context=False, aggregation="max")),
    "mi-cnn-average": replace(PAPER, network=replace(PAPER.network, context=False, aggregation="average")),
    "mi-cnn": PAPER,
    "standard": STANDARD,
}


class SoftmaxCNN(nn.Module):
    """Words to sentence vectors, those to one article vector, and a softmax over the two labels."""

    def __init__(self, config: NetworkConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.encoder = Encoder(config, vocabulary)
        self.classifier = nn.Sequential(nn.Dropout(config.sentence_dropout), nn.Linear(self.encoder.context_size, 2))

    def forward(self, batch: Packed) -> Scores:
        local = self.encoder.local(batch)
        no, yes = self.classifier(self.encoder.context(local, batch.articles)[1]).unbind(1)
        # The sigmoid of the difference is the two-way softmax. This network has no opinion on sentences.
        return Scores(yes - no, None, local.new_zeros(len(local)), local)

    def read(self, articles: pd.DataFrame) -> Scores:
        return score(self, pack(articles.document, self.vocabulary))


def _cross_entropy(scores: Scores, batch: Examples, config: Config) -> Tensor:
    return bag_loss(scores.article, batch.label)


def sentence_logits(model: Model, articles: pd.DataFrame) -> list[np.ndarray]:
    """Score each article's sentences. Logits keep apart the sentences whose probabilities round to the same."""
    packed = pack(articles.document, model.vocabulary)
    return np.split(score(model.network, packed).sentence.numpy(), packed.articles.starts[1:].numpy())


class FoldNetworks:
    """One fold's networks. The two that other steps build on are kept in `folder`."""

    def __init__(self, split: Split, folder: Path, progress: Progress) -> None:
        self.split, self.progress = split, progress
        folder.mkdir(parents=True, exist_ok=True)
        self._cnn_file, self._mi_cnn_folder = folder / "cnn.safetensors", folder / "mi-cnn"

    def train_cnn(self) -> Outcome:
        torch.manual_seed(self.split.seed)
        vectors = WordVectors.load()
        network = SoftmaxCNN(PAPER.network, Vocabulary(vectors.words))
        vectors.initialise(network.encoder)
        training, validation = (make_examples(part, network.vocabulary) for part in self.split.parts[:2])
        epochs = fit(network, training, validation, PAPER, _cross_entropy, self.progress)["epochs"]
        unfinished = self._cnn_file.with_suffix(".unfinished")
        write_tensors(network.state_dict(), unfinished)
        unfinished.replace(self._cnn_file)
        judged = [network.read(part).article.double().sigmoid().numpy() for part in self.split.parts[1:]]
        return Outcome(judged[0], judged[1], f"epoch {epochs}")

    def train_mi_cnn(self, variant: str) -> Outcome:
        model = train_model(self.split.known, VARIANTS[variant], seed=self.split.seed, progress=self.progress)
        if variant == "mi-cnn":
            unfinished = self._mi_cnn_folder.with_suffix(".unfinished")
            for folder in (unfinished, self._mi_cnn_folder):
                shutil.rmtree(folder, ignore_errors=True)
            save_model(model, unfinished)
            unfinished.replace(self._mi_cnn_folder)
        validation, test = (
            np.array([found.probability for found in model.predict(part.document.tolist())])
            for part in self.split.parts[1:]
        )
        return Outcome(validation, test, f"epoch {model.about['epochs']}")

    def cnn(self) -> SoftmaxCNN:
        if not self._cnn_file.is_file():
            self.train_cnn()
        network = SoftmaxCNN(PAPER.network, Vocabulary(WordVectors.load().words))
        network.load_state_dict(read_tensors(self._cnn_file.read_bytes()))
        return network

    def mi_cnn(self) -> Model:
        if not self._mi_cnn_folder.is_dir():
            self.train_mi_cnn("mi-cnn")
        return load_model(self._mi_cnn_folder)
