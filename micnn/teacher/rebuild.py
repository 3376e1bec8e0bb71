"""The recipe of the shipped model."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd
import torch
from torch import Tensor

from micnn.model.coder_training import fit_coders
from micnn.model.config import STANDARD, Config
from micnn.model.examples import Examples, documents_of, labelled_examples, make_examples
from micnn.model.fitting import Loss, Progress, best_device, calibrate, fit
from micnn.model.loss import total_loss
from micnn.model.model import Model
from micnn.model.network import MICNN, Scores
from micnn.model.packing import pack
from micnn.model.precision import in_half_precision
from micnn.model.storage import load_model, save_model
from micnn.model.training import new_model
from micnn.model.vectors import WordVectors
from micnn.teacher.aligned_vectors import joined_vectors
from micnn.teacher.corpus import read_corpus_folder, read_unlabelled
from micnn.teacher.views import Views
from micnn.text.keywords import count_protest_words
from micnn.text.tokens import Vocabulary

TEACHERS = 3
TEACHER = Config(
    replace(STANDARD.network, word_layers=3, word_dropout=0.25),
    replace(
        STANDARD.training,
        batch_size=64,
        max_words=120,
        learning_rate=3e-3,
        embedding_rate=0.12,
        sentence_weight=1.0,
        epochs=6,
        patience=None,
        half_precision=True,
    ),
)
STUDENT = Config(
    replace(TEACHER.network, word_dropout=0.1, sentence_dropout=0.1),
    replace(TEACHER.training, batch_size=96, learning_rate=1.5e-3, embedding_rate=0.3, epochs=3),
)
FINISH = Config(STUDENT.network, replace(STUDENT.training, batch_size=64, learning_rate=6e-4, epochs=1))
_LABEL_SHARE = 0.25


def distilled_loss(teachers: Sequence[MICNN], scores: Scores, batch: Examples, config: Config) -> Tensor:
    """The usual loss, against the teachers' mean opinion of this very batch, moved towards any label."""
    with torch.no_grad(), in_half_precision(batch.label.device):
        opinions = [teacher(batch.packed)[:3] for teacher in teachers]
    targets = []
    for logits, known in zip(zip(*opinions, strict=True), (batch.label, batch.planned, batch.key), strict=True):
        taught = torch.stack(logits).mean(0).sigmoid()
        targets.append(taught.where(known.isnan(), taught.lerp(known, _LABEL_SHARE)))
    return total_loss(scores, Examples(batch.packed, *targets), config)


class Recipe:
    """Each finished stage is kept in `work`, so an interrupted build goes on where it stopped."""

    def __init__(self, folder: Path, work: Path, progress: Progress) -> None:
        self.corpus, self.work, self.progress = read_corpus_folder(folder), work, progress
        if not (work / "vectors").exists():
            joined_vectors(read_unlabelled(folder).text).save(work / "vectors")
        self.vectors = WordVectors.load(work / "vectors")
        self.vocabulary = Vocabulary(self.vectors.words)
        self.validation = make_examples(self.corpus.validation, self.vocabulary)

    def _trainer(self, table: pd.DataFrame, thinned: bool = True) -> Callable[[Model, Config, Loss, str], None]:
        documents = documents_of(table)
        examples = labelled_examples(table, documents, pack(documents, self.vocabulary))
        has_word = [count_protest_words(text, one.language) > 0 for one in documents for text in one.sentences]
        views = Views(torch.tensor(has_word), thinned)

        def train(model: Model, config: Config, loss: Loss, name: str) -> None:
            def progress(share: float, message: str) -> None:
                self.progress(share, f"{name}: {message}")

            model.about = fit(model.network, examples, self.validation, config, loss, progress, views)

        return train

    def teachers(self, seeds: Sequence[int] = range(TEACHERS)) -> list[MICNN]:
        """Train networks on the labels, each from its own seed."""
        folders = {seed: self.work / f"teacher-{seed}" for seed in seeds}
        if missing := [seed for seed, folder in folders.items() if not folder.exists()]:
            train = self._trainer(self.corpus.labelled)
            for seed in missing:
                torch.manual_seed(seed)
                teacher = new_model(TEACHER, self.vectors)
                train(teacher, TEACHER, total_loss, f"Teacher {seed + 1} of {TEACHERS}")
                save_model(teacher, folders[seed])
        return [load_model(folder).network for folder in folders.values()]

    def student(self) -> Model:
        """Go on from the first teacher, learning from all of them over labelled and unlabelled news."""
        if not (folder := self.work / "student").exists():
            teachers = [teacher.to(best_device()) for teacher in self.teachers()]
            torch.manual_seed(TEACHERS)
            model = new_model(STUDENT, self.vectors)
            model.network.load_state_dict(teachers[0].state_dict())
            train = self._trainer(pd.concat([self.corpus.labelled, self.corpus.unlabelled], ignore_index=True))
            train(model, STUDENT, partial(distilled_loss, teachers), "Student")
            save_model(model, folder)
        return load_model(folder)

    def finished(self) -> Model:
        """Undo the bias of thinning with a last pass over whole articles, then calibrate and add the coders."""
        model, corpus = replace(self.student(), coders={}), self.corpus
        torch.manual_seed(TEACHERS + 1)
        self._trainer(corpus.labelled, thinned=False)(model, FINISH, total_loss, "Whole articles")
        calibrate(model.network, self.validation)
        model.tells_planned = True
        model.coders = fit_coders(model, corpus.labelled)
        model.about |= {"articles": len(corpus.labelled), "positive": int(corpus.labelled.label.sum())}
        return model
