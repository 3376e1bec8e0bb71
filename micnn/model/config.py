"""Named configurations of the network and of its training."""

from dataclasses import dataclass, replace
from typing import Literal

Aggregation = Literal["top-k", "max", "average", "learned"]


@dataclass(frozen=True)
class NetworkConfig:
    """The defaults are Table 2 of Wang et al. (2016)."""

    dimensions: int = 100
    word_maps: int = 50
    word_window: int = 5
    word_k: int = 3
    sentence_maps: int = 100
    sentence_window: int = 3
    sentence_k: int = 2
    context: bool = True
    aggregation: Aggregation = "top-k"
    key_share: float = 0.2
    word_dropout: float = 0.2
    sentence_dropout: float = 0.5
    activation: Literal["tanh", "relu"] = "tanh"
    # What follows is not in the paper.
    affixes: bool = False
    word_layers: int = 1
    gated: bool = False
    positions: int = 0
    hidden: int = 0


@dataclass(frozen=True)
class TrainingConfig:
    """The defaults are the paper's. Its limits on words and sentences apply to training only.

    `embedding_rate` is the share of the learning rate that the embeddings get.
    """

    batch_size: int = 50
    max_words: int = 70
    max_sentences: int = 30
    ratio_weight: float = 0.5
    hinge_weight: float = 0.5
    manifold_weight: float = 0.001
    optimizer: Literal["adadelta", "adam", "muon"] = "adadelta"
    learning_rate: float = 1.0
    epochs: int = 20
    patience: int | None = 3
    # What follows is not in the paper.
    sentence_weight: float = 0.0
    unknown_word_rate: float = 0.0
    embedding_rate: float = 1.0
    half_precision: bool = False
    decay: bool = False
    calibrate: bool = False


@dataclass(frozen=True)
class Config:
    network: NetworkConfig
    training: TrainingConfig


PAPER = Config(NetworkConfig(), TrainingConfig())
STANDARD = Config(
    NetworkConfig(
        dimensions=128,
        word_maps=128,
        word_window=3,
        word_k=1,
        sentence_maps=128,
        sentence_k=1,
        aggregation="learned",
        word_dropout=0.2,
        sentence_dropout=0.2,
        activation="relu",
        affixes=True,
        word_layers=2,
        positions=8,
        hidden=128,
    ),
    TrainingConfig(
        batch_size=32,
        max_words=200,
        max_sentences=120,
        ratio_weight=0.0,
        hinge_weight=0.0,
        manifold_weight=0.0,
        optimizer="adam",
        learning_rate=2e-3,
        epochs=6,
        sentence_weight=0.5,
        unknown_word_rate=0.1,
        decay=True,
        calibrate=True,
    ),
)
# Gentle enough for a few dozen articles not to undo what a trained model knows.
FINE_TUNING = Config(STANDARD.network, replace(STANDARD.training, batch_size=16, learning_rate=3e-4, epochs=8))
CONFIGS = {"standard": STANDARD, "paper": PAPER}
