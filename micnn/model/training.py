"""Train a model on a labelled table."""

import copy
from dataclasses import replace

import numpy as np
import pandas as pd
import torch
from sklearn.model_selection import StratifiedGroupKFold

from micnn.errors import MicnnError
from micnn.model.coder_training import fit_coders
from micnn.model.committee import share_embeddings
from micnn.model.config import PAPER, STANDARD, Config
from micnn.model.examples import Examples, make_examples
from micnn.model.fitting import Progress, calibrate, fit, quietly
from micnn.model.head_start import give_head_start, is_another_event
from micnn.model.loss import total_loss
from micnn.model.model import Model
from micnn.model.network import MICNN
from micnn.model.vectors import WordVectors
from micnn.text.tokens import Vocabulary

FEWEST_PER_CLASS = 10
_VALIDATION_PARTS = 10
# With calibrated probabilities, F1 peaks at about half its own value.
_HIGHLIGHT = 0.4


def check_classes(corpus: pd.DataFrame, fewest: int = FEWEST_PER_CLASS) -> None:
    """Refuse a corpus in which either label is missing or too rare to learn from."""
    stories = corpus.drop_duplicates(["group", "label"]) if "group" in corpus else corpus
    yes = int(stories.label.sum())
    if min(yes, len(stories) - yes) < fewest:
        copies = " (copies of one story count once)" if len(stories) < len(corpus) else ""
        raise MicnnError(
            f"There are {yes} articles labelled yes and {len(stories) - yes} labelled no{copies}; "
            f"at least {fewest} of each are needed. Label more articles."
        )


def hold_out(corpus: pd.DataFrame, seed: int, parts: int = _VALIDATION_PARTS) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Set one stratified part aside. Rows that share a `group` stay together."""
    groups = corpus["group"] if "group" in corpus else np.arange(len(corpus))
    kept, held = next(StratifiedGroupKFold(parts, shuffle=True, random_state=seed).split(corpus, corpus.label, groups))
    return corpus.iloc[kept], corpus.iloc[held]


def new_model(config: Config, vectors: WordVectors) -> Model:
    """Make an untrained model on pretrained word vectors."""
    vocabulary = Vocabulary(vectors.words)
    network = MICNN(config.network, vocabulary)
    vectors.initialise(network.encoder)
    return Model(network, vocabulary, highlight_threshold=1.0 if config.network.aggregation == "top-k" else _HIGHLIGHT)


def _fit_in_turn(
    model: Model, training: Examples, validation: Examples, config: Config, progress: Progress
) -> dict[str, float]:
    """Train the network and any second readers, one after another, and return how the first one did."""
    networks = [model.network, *model.second_readers]

    def fit_one(number: int, network: MICNN) -> dict[str, float]:
        def report(share: float, message: str) -> None:
            progress((number + share) / len(networks), f"Second reader {number}: {message}" if number else message)

        return fit(network, training, validation, config, total_loss, report)

    outcomes = [fit_one(number, network) for number, network in enumerate(networks)]
    share_embeddings(networks)
    return outcomes[0]


def train_model(
    corpus: pd.DataFrame,
    config: Config = STANDARD,
    *,
    start: Model | WordVectors | None = None,
    seed: int = 0,
    progress: Progress = quietly,
) -> Model:
    """Train on `text`, `language` and `label`, and on `status`, `key_sentences` and the classes where given.

    `start` is a model to go on from, which is left as it is, or the vectors for a new one.
    """
    check_classes(corpus)
    torch.manual_seed(seed)
    if isinstance(start, Model):
        network, *others = map(copy.deepcopy, [start.network, *start.second_readers])
        model = replace(start, network=network, second_readers=others, skimmer=None, version="unsaved")
        config = Config(network.config, config.training)
    else:
        model = new_model(config, start or WordVectors.load())
    progress(0.0, "Reading the articles")
    training, validation = (make_examples(part, model.vocabulary) for part in hold_out(corpus, seed))
    if config.network.hidden and (not isinstance(start, Model) or is_another_event(model.network, training)):
        give_head_start(model.network, training)
        model.tells_planned, model.second_readers = False, []
        if not (training.key == 1).any():
            # Nothing else would keep every sentence of a positive article from being highlighted.
            config = replace(config, training=replace(config.training, ratio_weight=PAPER.training.ratio_weight))
    outcome = _fit_in_turn(model, training, validation, config, progress)
    if config.training.calibrate:
        calibrate(model.network, validation, model.second_readers)
    model.tells_planned |= config.network.aggregation == "learned" and bool((training.planned == 1).any())
    model.coders = fit_coders(model, corpus)
    model.about = {"articles": len(corpus), "positive": int(corpus.label.sum()), "seed": seed, **outcome}
    progress(1.0, "Trained")
    return model
