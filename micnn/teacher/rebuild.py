"""The recipe of the shipped model."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

import pandas as pd
import torch

from micnn.model.coder_training import fit_coders
from micnn.model.committee import share_embeddings
from micnn.model.config import STANDARD, Config
from micnn.model.examples import Examples, documents_of, labelled_examples, make_examples
from micnn.model.fitting import Progress, calibrate, fit
from micnn.model.model import Model
from micnn.model.packing import pack
from micnn.model.skimmer import Skimmer
from micnn.model.storage import load_model, save_model
from micnn.model.training import new_model
from micnn.model.vectors import WordVectors
from micnn.teacher.aligned_vectors import joined_vectors
from micnn.teacher.corpus import read_corpus_folder, read_unlabelled
from micnn.teacher.lessons import Hinted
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
READERS = 4
READER = Config(replace(NETWORK, word_dropout=0.2), replace(_TRAINING, batch_size=64, embedding_rate=0.17, epochs=8))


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

    def reader(self, seed: int) -> Model:
        """Train a network on the labels, starting from the pretrained word convolutions."""
        if not (folder := self.work / f"reader-{seed}").exists():
            torch.manual_seed(seed)
            model = new_model(READER, self.vectors)
            model.network.encoder.load_state_dict(self.pretrained.network.encoder.state_dict())
            hinted, labelled = Hinted(model.network), (~self.news.label.isnan()).nonzero()[:, 0]
            views = Views(self.has_protest_word[self.news.packed.articles.select(labelled)[1]], self.skimmer)
            progress = self._named(f"Network {seed + 1} of {READERS}")
            model.about = fit(hinted, self.news.select(labelled), self.validation, READER, hinted.loss, progress, views)
            save_model(model, folder)
        return load_model(folder)

    def finished(self) -> Model:
        """Join the networks, calibrate them, and give them the skimmer and the coders."""
        first, others = self.reader(0), [self.reader(seed).network for seed in range(1, READERS)]
        share_embeddings([first.network, *others])
        calibrate(first.network, self.validation, others)
        model = replace(first, skimmer=self.skimmer, second_readers=others, tells_planned=True)
        labelled = self.corpus.labelled
        model.coders = fit_coders(model, labelled)
        model.about |= {"articles": len(labelled), "positive": int(labelled.label.sum())}
        return model
