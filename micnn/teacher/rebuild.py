"""The recipe of the shipped model."""

from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import pandas as pd
import torch
from torch import Tensor, nn

from micnn.model.coder_training import fit_coders
from micnn.model.config import STANDARD, Config
from micnn.model.examples import Examples, documents_of, labelled_examples, make_examples
from micnn.model.fitting import Loss, Progress, best_device, calibrate, fit
from micnn.model.model import Model
from micnn.model.network import MICNN
from micnn.model.packing import pack
from micnn.model.skimmer import Skimmer
from micnn.model.storage import load_model, save_model
from micnn.model.training import new_model
from micnn.model.vectors import WordVectors
from micnn.teacher.aligned_vectors import joined_vectors
from micnn.teacher.corpus import read_corpus_folder, read_unlabelled
from micnn.teacher.lessons import Hinted, distilled_loss
from micnn.teacher.pretraining import pretrain
from micnn.teacher.skimming import fit_skimmer
from micnn.teacher.views import Views
from micnn.text.keywords import count_protest_words
from micnn.text.tokens import Vocabulary

NETWORK = replace(STANDARD.network, word_layers=4, gated=True)
_TRAINING = replace(
    STANDARD.training,
    max_words=100,
    optimizer="muon",
    learning_rate=3e-3,
    sentence_weight=1.0,
    patience=None,
    half_precision=True,
)
PRETRAINING_STEPS, _TELLING_FROM = 10_000, -4.0
PRETRAINING = Config(
    replace(NETWORK, word_dropout=0.0), replace(_TRAINING, batch_size=500, embedding_rate=0.8, unknown_word_rate=0.05)
)
TEACHERS = 3
TEACHER = Config(replace(NETWORK, word_dropout=0.25), replace(_TRAINING, batch_size=64, embedding_rate=0.17, epochs=4))
STUDENT = Config(
    replace(NETWORK, word_dropout=0.1, sentence_dropout=0.1),
    replace(_TRAINING, batch_size=96, learning_rate=1.5e-3, embedding_rate=0.3, epochs=3),
)


class Recipe:
    """Each finished stage is kept in `work`, so an interrupted build goes on where it stopped."""

    def __init__(self, folder: Path, work: Path, progress: Progress) -> None:
        self.corpus, self.work, self.progress = read_corpus_folder(folder), work, progress
        if not (work / "vectors").exists():
            joined_vectors(read_unlabelled(folder).text).save(work / "vectors")
        self.vectors = WordVectors.load(work / "vectors")
        self.vocabulary = Vocabulary(self.vectors.words)

        documents = documents_of(table := pd.concat([self.corpus.labelled, self.corpus.unlabelled], ignore_index=True))
        self.news = labelled_examples(table, documents, pack(documents, self.vocabulary))
        counts = [count_protest_words(text, one.language) for one in documents for text in one.sentences]
        self.has_protest_word = torch.tensor(counts) > 0

    def _named(self, stage: str) -> Progress:
        return lambda share, message: self.progress(share, f"{stage}: {message}")

    @cached_property
    def pretrained(self) -> Model:
        """Fit the skimmer, and teach the word convolutions, mostly on the sentences that it passes."""
        if not (folder := self.work / "pretrained").exists():
            torch.manual_seed(0)
            model, packed = new_model(PRETRAINING, self.vectors), self.news.packed
            names_protest = self.has_protest_word & (self.news.mentions[packed.articles.owner] == 1)
            model.skimmer = fit_skimmer(self.news, names_protest, self.vocabulary.rows)
            is_read, progress = model.skimmer.skim(packed, _TELLING_FROM)[1], self._named("Hidden words")
            pretrain(model.network.encoder, packed, is_read, PRETRAINING_STEPS, PRETRAINING.training, progress)
            save_model(model, folder)
        return load_model(folder)

    @property
    def skimmer(self) -> Skimmer:
        assert self.pretrained.skimmer
        return self.pretrained.skimmer

    @cached_property
    def validation(self) -> Examples:
        """The validation articles as the network will meet them: skimmed."""
        whole = make_examples(self.corpus.validation, self.vocabulary)
        _, is_read = self.skimmer.skim(whole.packed)
        return replace(whole, packed=whole.packed.keep(is_read), key=whole.key[is_read])

    def _fit(self, network: nn.Module, articles: Tensor, config: Config, loss: Loss, stage: str) -> dict[str, float]:
        examples, (_, rows) = self.news.select(articles), self.news.packed.articles.select(articles)
        views = Views(self.has_protest_word[rows], self.skimmer)
        return fit(network, examples, self.validation, config, loss, self._named(stage), views)

    def teacher(self, seed: int) -> MICNN:
        """Train a network on the labels, starting from the pretrained word convolutions."""
        if not (folder := self.work / f"teacher-{seed}").exists():
            torch.manual_seed(seed)
            model = new_model(TEACHER, self.vectors)
            model.network.encoder.load_state_dict(self.pretrained.network.encoder.state_dict())
            hinted, labelled = Hinted(model.network), (~self.news.label.isnan()).nonzero()[:, 0]
            model.about = self._fit(hinted, labelled, TEACHER, hinted.loss, f"Teacher {seed + 1} of {TEACHERS}")
            save_model(model, folder)
        return load_model(folder).network

    def student(self) -> Model:
        """Go on from the first teacher, learning from all of them over labelled and unlabelled news."""
        if not (folder := self.work / "student").exists():
            teachers = [self.teacher(seed).to(best_device()) for seed in range(TEACHERS)]
            torch.manual_seed(TEACHERS)
            model = new_model(STUDENT, self.vectors)
            model.network.load_state_dict(teachers[0].state_dict())
            loss = partial(distilled_loss, teachers)
            model.about = self._fit(model.network, torch.arange(len(self.news)), STUDENT, loss, "Student")
            save_model(model, folder)
        return load_model(folder)

    def finished(self) -> Model:
        """Calibrate the student, and give it the skimmer and the coders."""
        model = replace(self.student(), skimmer=self.skimmer, tells_planned=True)
        labelled = self.corpus.labelled
        calibrate(model.network, self.validation)
        model.coders = fit_coders(model, labelled)
        model.about |= {"articles": len(labelled), "positive": int(labelled.label.sum())}
        return model
