"""Run the paper's experiments into a report folder, one step and fold at a time."""

import time
from collections.abc import Callable, Collection, Mapping
from functools import cache, cached_property
from pathlib import Path

import pandas as pd

from micnn.analyzer import Analyzer
from micnn.codebook import CLASSES
from micnn.evaluation import baselines, instance_methods, key_sentences
from micnn.evaluation.catalogue import FOLDS, METHODS, STEPS
from micnn.evaluation.folds import Fold, Outcome, assign_folds, copies_of, fingerprint, make_fold
from micnn.evaluation.held_out import answers_of, score_held_out
from micnn.evaluation.lemma_cache import sentence_lemmas
from micnn.evaluation.metrics import detection_scores
from micnn.evaluation.networks import VARIANTS, FoldNetworks
from micnn.evaluation.report import open_report, read_table, store_rows
from micnn.model.examples import documents_of
from micnn.model.fitting import Progress, quietly
from micnn.text.pipelines import PipelineError

_NEED_LEMMAS = ("svm", "table-4")
_WHOLE_CORPUS = 0


class Experiment:
    """The cross-validation of one corpus, as `read_corpus` gives it, with one seed.

    `held_out` names further labelled sets, on which `model` is scored and Figure 4's question is asked. `added` holds
    more coded articles for population and type to learn from. `work` keeps the lemmas and the folds' networks.
    """

    def __init__(
        self,
        corpus: pd.DataFrame,
        folder: Path,
        *,
        name: str = "corpus",
        seed: int = 0,
        held_out: Mapping[str, pd.DataFrame] | None = None,
        model: Path | None = None,
        added: pd.DataFrame | None = None,
        work: Path | None = None,
        notify: Callable[[str], object] = print,
    ) -> None:
        self.folder, self.name, self.seed, self.added, self.notify = folder, name, seed, added, notify
        self.model, self.work = model, work or folder / "work"
        self.corpus = corpus.reset_index(drop=True).assign(fold=assign_folds(corpus, seed))
        self.corpus["document"] = pd.Series(documents_of(corpus))
        self.sets = pd.DataFrame()
        if held_out:
            self.sets = pd.concat([rows.assign(set=name) for name, rows in held_out.items()], ignore_index=True)
            self.sets["document"] = pd.Series(documents_of(self.sets))
        self.fingerprint = fingerprint(self.corpus[["text", "language", "label", "fold"]].assign(seed=seed))
        self._fold = cache(lambda number: make_fold(self.corpus, number, seed))
        self._progress: Progress = quietly

    def run(self, steps: Collection[str] = STEPS, again: bool = False, progress: Progress = quietly) -> None:
        """Do what is left of the steps or, with `again`, all of them. Steps with nothing to work on are passed over."""
        open_report(self.folder, self._description())
        done = set() if again else set(read_table(self.folder, "timings")[["step", "fold", "inputs"]].itertuples(False))
        jobs = [
            (step, number, inputs)
            for step in STEPS
            if step in steps and (inputs := self._inputs(step)) is not None
            for number in ([_WHOLE_CORPUS] if step == "held-out" else range(1, FOLDS + 1))
            if (step, number, inputs) not in done
        ]
        for index, (step, number, inputs) in enumerate(jobs):
            title = METHODS.get(step, step) + (f", fold {number}" if number else "")
            self._progress = _part_of(progress, index, len(jobs), title)
            if step in (*_NEED_LEMMAS, "held-out") and not self._has_lemmas:
                if step in _NEED_LEMMAS:
                    continue
                inputs = "without the SVM"
            self._progress(0.0, "")
            fold = self._fold(number) if number else None
            started = time.process_time()
            if fold:
                self._run_fold(step, fold)
            else:
                scores, probabilities = score_held_out(self._analyzer, self.corpus, self.sets, self.seed)
                store_rows(self.folder, "held_out_probabilities", probabilities, ["set"])
                store_rows(self.folder, "held_out", scores, ["set"])
            # Written last: this row is what marks the job as done.
            timing = {"step": step, "fold": number, "cpu_seconds": round(time.process_time() - started, 1)}
            store_rows(self.folder, "timings", pd.DataFrame([timing | {"inputs": inputs}]), ["step", "fold"])
        progress(1.0, "Evaluated")

    def _description(self) -> dict[str, object]:
        return {
            "corpus": self.name,
            "articles": len(self.corpus),
            "positive": int(self.corpus.label.sum()),
            "stories": self.corpus["group"].nunique(),
            "languages": self.corpus.language.value_counts().to_dict(),
            "folds": FOLDS,
            "seed": self.seed,
            "fingerprint": self.fingerprint,
            "timings": "CPU seconds over all threads, to train, tune and test; making lemmas is not counted",
        }

    def _inputs(self, step: str) -> str | None:
        """Identify what a step reads besides the corpus's texts and labels, or return None if that is missing."""
        if step == "figure-4":
            marked = [key_sentences.with_marked_sentences(rows) for rows in (self.corpus, self.sets)]
            columns = ["set", "text", "key_sentences"]
            return fingerprint(*(rows.filter(columns) for rows in marked)) if any(map(len, marked)) else None
        if step == "coding":
            codings = self.corpus.filter(CLASSES)
            added = [] if self.added is None else [self.added]
            return fingerprint(codings, *added) if (codings.nunique() > 1).any() else None
        if step == "held-out" and len(self.sets):
            return fingerprint(
                self.sets.drop(columns=["document", "lemmas"], errors="ignore").assign(
                    model=self._analyzer.model.version
                )
            )
        return None if step == "held-out" else ""

    @cached_property
    def _analyzer(self) -> Analyzer:
        return Analyzer(self.model)

    @cached_property
    def _has_lemmas(self) -> bool:
        try:
            tables = [rows for rows in (self.corpus, self.sets) if len(rows)]
            found = [sentence_lemmas(rows.document.tolist(), self.work, self._progress) for rows in tables]
        except PipelineError as error:
            self.notify(f"The SVM and Table 4 need lemmas and are left out; run this again to add them. {error}")
            return False
        for rows, lemmas in zip(tables, found, strict=True):
            rows["lemmas"] = pd.Series(lemmas)
        self._fold.cache_clear()
        return True

    def _run_fold(self, step: str, fold: Fold) -> None:
        split = fold.split
        networks = FoldNetworks(split, self.work / self.fingerprint / f"fold-{fold.number}", self._progress)
        if step in METHODS:
            self._store_outcome(step, fold, _run_method(step, networks))
            return
        model = networks.mi_cnn()
        if step == "table-4":
            for chooser, outcome in key_sentences.svm_on_picks(split, model):
                self._store_outcome(chooser, fold, outcome)
        elif step == "figure-4":
            for rows in (fold.test.assign(set=self.name), self.sets):
                if len(marked := key_sentences.with_marked_sentences(rows)):
                    for name, one_set in marked.groupby("set", sort=False):
                        scores = key_sentences.score_picks(one_set, model, self.seed)
                        store_rows(self.folder, "picks", scores.assign(set=name, fold=fold.number), ["set", "fold"])
        elif step == "table-5":
            sentences = key_sentences.extreme_sentences(fold.test, model, self.seed)
            store_rows(self.folder, "sentences", sentences.assign(fold=fold.number), ["fold"])
        else:
            from micnn.evaluation.coding import compare_coders

            added = None if self.added is None else self.added[~copies_of(self.added, fold.test)]
            scores = compare_coders(model, fold.known, fold.test, added)
            store_rows(self.folder, "coding", scores.assign(fold=fold.number), ["fold"])

    def _store_outcome(self, method: str, fold: Fold, outcome: Outcome) -> None:
        keys, answers = {"method": method, "fold": fold.number}, answers_of(outcome, fold.split)
        if method in METHODS:
            rows = fold.test[["id", "language", "label"]].join(answers).assign(**keys)
            store_rows(self.folder, "probabilities", rows, list(keys))
        scores = detection_scores(fold.test.label, answers.probability, answers.verdict)
        chosen = {"threshold": outcome.threshold(fold.split), "settings": outcome.setting}
        store_rows(self.folder, "metrics", pd.DataFrame([keys | scores | chosen]), list(keys))


def _run_method(method: str, networks: FoldNetworks) -> Outcome:
    if method in VARIANTS:
        return networks.train_mi_cnn(method)
    return {
        "word-list": lambda: baselines.word_list(networks.split),
        "svm": lambda: baselines.svm(networks.split),
        "cnn": networks.train_cnn,
        "mi-svm": lambda: instance_methods.mi_svm(networks.split, networks.cnn()),
        "gicf": lambda: instance_methods.gicf(networks.split, networks.cnn()),
    }[method]()


def _part_of(progress: Progress, index: int, parts: int, title: str) -> Progress:
    return lambda share, message: progress((index + share) / parts, f"{title}. {message}")
