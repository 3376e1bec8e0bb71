"""The recipe of the shipped model."""

from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import pandas as pd
import torch
from torch import Tensor

from micnn.model.coder_training import fit_coders
from micnn.model.committee import share_embeddings
from micnn.model.config import STANDARD, Config
from micnn.model.examples import Examples, documents_of, labelled_examples, make_examples
from micnn.model.fitting import Progress, calibrate, fit
from micnn.model.model import Model
from micnn.model.packing import Segments, pack
from micnn.model.skimmer import Skimmer
from micnn.model.storage import load_model, save_model
from micnn.model.training import new_model
from micnn.model.vectors import WordVectors
from micnn.teacher.aligned_vectors import joined_vectors
from micnn.teacher.corpus import read_corpus_folder, read_unlabelled
from micnn.teacher.hiding import hiding_chances, with_gaps
from micnn.teacher.lessons import Hinted, Lesson
from micnn.teacher.pretraining import pretrain
from micnn.teacher.sentence_grades import read_sentence_grades
from micnn.teacher.skimming import fit_skimmer
from micnn.teacher.views import Viewer, Views, joined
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
READER = Config(replace(NETWORK, word_dropout=0.2), replace(_TRAINING, batch_size=80, embedding_rate=0.17, epochs=1))
GRADED_READER = Config(
    READER.network, replace(READER.training, batch_size=128, learning_rate=1.5e-3, embedding_rate=0.4)
)
# A stage is one epoch over this many views of each article.
_FIRST_VIEWS, _LATER_VIEWS, _GRADED_VIEWS = 8, 2, 3
# With words missing, more views go by before the network knows the articles by heart.
_MOST_HIDDEN = 0.12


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
        self.grades = read_sentence_grades(table.id, documents)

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

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(self.news, self.has_protest_word, self.skimmer)

    def _teach(self, model: Model, views: Views, grades: Tensor, config: Config, stage: str) -> None:
        packed = self.news.packed.regroup(Segments(views.lengths), views.rows, config.training.max_words)
        lesson = Lesson(packed, views.label, views.planned, views.mentions, views.key, grades[views.rows])
        hinted, batches = Hinted(model.network), partial(with_gaps, hiding_chances(self.news.packed, _MOST_HIDDEN))
        model.about = fit(hinted, lesson, self.validation, config, hinted.loss, self._named(stage), batches)

    def reader(self, seed: int) -> Model:
        """Train a network on the articles' labels, starting from the pretrained word convolutions."""
        if not (folder := self.work / f"reader-{seed}").exists():
            torch.manual_seed(seed)
            model = new_model(READER, self.vectors)
            model.network.encoder.load_state_dict(self.pretrained.network.encoder.state_dict())
            views, ungraded = joined(self.viewer.labelled(_FIRST_VIEWS)), torch.full_like(self.grades, torch.nan)
            self._teach(model, views, ungraded, READER, f"Network {seed + 1} of {READERS}")
            save_model(model, folder)
        return load_model(folder)

    def graded_reader(self, seed: int) -> Model:
        """Go on, from the readers' mean word vectors, with the grades of single sentences beside the labels."""
        if not (folder := self.work / f"graded-{seed}").exists():
            readers = [self.reader(number) for number in range(READERS)]
            share_embeddings([reader.network for reader in readers])
            torch.manual_seed(seed)
            graded = self.viewer.sentences(~self.grades[:, 0].isnan())
            views = joined([*self.viewer.labelled(_LATER_VIEWS), *[graded] * _GRADED_VIEWS])
            self._teach(readers[seed], views, self.grades, GRADED_READER, f"Grades, network {seed + 1} of {READERS}")
            save_model(readers[seed], folder)
        return load_model(folder)

    def finished(self) -> Model:
        """Join the networks, calibrate them, and give them the skimmer and the coders."""
        first, others = self.graded_reader(0), [self.graded_reader(seed).network for seed in range(1, READERS)]
        share_embeddings([first.network, *others])
        calibrate(first.network, self.validation, others)
        model = replace(first, skimmer=self.skimmer, second_readers=others, tells_planned=True)
        labelled = self.corpus.labelled
        model.coders = fit_coders(model, labelled)
        model.about |= {"articles": len(labelled), "positive": int(labelled.label.sum())}
        return model
