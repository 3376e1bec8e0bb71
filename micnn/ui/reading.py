"""One tab's pasted article: the verdict at once, and the details when spaCy has found them."""

import threading
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, Any, cast

import streamlit as st

from micnn.errors import MicnnError
from micnn.records import Analysis, Article

if TYPE_CHECKING:
    from micnn.model.model import Model, Prediction
    from micnn.text.document import Document


class Reading:
    """An article's analysis under the latest settings. It outlives reruns, so no click repeats finished work."""

    def __init__(self, article: Article, model: Model) -> None:
        self.article, self.model = article, model
        self.problem: str | None = None
        self._scored: tuple[Document, Prediction] | None = None
        self._details: dict[str, Any] = {}
        self._details_for: object = None
        self._job: tuple[object, Future[dict[str, Any]]] | None = None
        self.progress = "Finding who did what, where, when and why…"

    def _score(self) -> tuple[Document, Prediction]:
        from micnn.model.threads import map_on_all_cores
        from micnn.text.document import read_document

        document = read_document(self.article.text, self.article.language)
        # Each rerun has a new thread, in which torch would start cold.
        [[prediction]] = map_on_all_cores(self.model.predict, [[document]])
        return document, prediction

    def analysis(self, threshold: float, highlight: float) -> Analysis:
        """Return the verdict, with the details found so far, or raise ArticleError."""
        from micnn.analyzer import Analyzer

        self._scored = self._scored or self._score()
        self._verdict = Analyzer(self.model, threshold=threshold, highlight=highlight).decide(None, *self._scored)
        return cast(Analysis, self._verdict | self._details)

    def _find_details(self, verdict: Analysis, all_sentences: bool, found: Future[dict[str, Any]]) -> None:
        from micnn.analyzer import Analyzer

        def notify(message: str) -> None:
            self.progress = message

        try:
            full = verdict.copy()
            Analyzer(self.model, all_sentences=all_sentences, notify=notify).add_details([full], [self.article])
            found.set_result({name: value for name, value in full.items() if name not in verdict})
        except Exception as error:
            found.set_exception(error)

    def _start(self, wanted: object, all_sentences: bool) -> tuple[object, Future[dict[str, Any]]]:
        found: Future[dict[str, Any]] = Future()
        threading.Thread(target=self._find_details, args=(self._verdict, all_sentences, found), daemon=True).start()
        return wanted, found

    def catch_up(self, all_sentences: bool, patience: float) -> bool:
        """Wait `patience` seconds for the details of the present key sentences, and tell whether they are in.

        They are found in a thread, one job at a time: dragging a slider must not pile them up.
        """
        wanted = [sentence["key"] for sentence in self._verdict["sentences"]], all_sentences
        while wanted != self._details_for:
            self._job = done_for, found = self._job or self._start(wanted, all_sentences)
            if not wait([found], patience).done:
                return False
            self._job = None
            try:
                self._details, self.problem = found.result(), None
            except MicnnError as error:
                self._details, self.problem = {}, str(error)
            self._details_for = done_for
        return True

    @property
    def is_waiting(self) -> bool:
        """Whether the first details are still to come."""
        return self._details_for is None

    def retry(self) -> None:
        self._details_for = self.problem = None


def reading_of(article: Article, model: Model) -> Reading:
    """Return this tab's reading of the article, which is new if the article or the model is."""
    reading = st.session_state.get("reading")
    if reading is None or reading.article != article or reading.model is not model:
        reading = st.session_state.reading = Reading(article, model)
    return reading
