"""One tab's pasted article: the verdict at once, and the details when spaCy has found them."""

import threading
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, Any, cast

import streamlit as st

from micnn.errors import MicnnError
from micnn.records import Analysis, Article
from micnn.ui.article import show_event_card
from micnn.ui.literal import literal

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

    from micnn.model.model import Model

_POLL_SECONDS = 0.25


class Reading:
    """An article's analysis under the latest settings. It outlives reruns, so no click repeats finished work."""

    def __init__(self, article: Article, model: "Model") -> None:
        self.article, self.model = article, model
        self.problem: str | None = None
        self._settings: tuple[float, float] | None = None
        self._details: dict[str, Any] = {}
        self._details_for: object = None
        self._job: tuple[object, Future[dict[str, Any]]] | None = None
        self._progress = "Finding who did what, where, when and why…"

    def analysis(self, threshold: float, highlight: float) -> Analysis:
        """Return the verdict, with the details found so far."""
        from micnn.analyzer import Analyzer

        if self._settings != (threshold, highlight):
            analyzer = Analyzer(self.model, threshold=threshold, highlight=highlight)
            self._verdict = analyzer.analyze(self.article, detect_only=True)
            self._settings = threshold, highlight
        return cast(Analysis, self._verdict | self._details)

    def _find_details(self, verdict: Analysis, all_sentences: bool, found: Future[dict[str, Any]]) -> None:
        from micnn.analyzer import Analyzer

        def notify(message: str) -> None:
            self._progress = message

        try:
            full = verdict.copy()
            Analyzer(self.model, all_sentences=all_sentences, notify=notify).add_details([full], [self.article])
            found.set_result({name: value for name, value in full.items() if name not in verdict})
        except Exception as error:
            found.set_exception(error)

    def catch_up(self, all_sentences: bool, status: "DeltaGenerator") -> bool:
        """Wait for the details of the present key sentences, and tell whether there is anything new to draw."""
        wanted = [sentence["key"] for sentence in self._verdict["sentences"]], all_sentences
        if wanted == self._details_for:
            return False
        # One job at a time, in its own thread: a click interrupts the wait but not the work.
        job = self._job
        if job is None:
            job = self._job = wanted, Future()
            threading.Thread(
                target=self._find_details, args=(self._verdict, all_sentences, job[1]), daemon=True
            ).start()
        while not wait([job[1]], _POLL_SECONDS).done:
            status.caption(f":material/hourglass_top: {literal(self._progress)}")
        self._job = None
        try:
            self._details, self.problem = job[1].result(), None
        except MicnnError as error:
            self._details, self.problem = {}, str(error)
        self._details_for = job[0]
        return True

    @property
    def is_waiting(self) -> bool:
        """Whether the first details are still to come."""
        return self._details_for is None

    def retry(self) -> None:
        self._details_for = self.problem = None


def reading_of(article: Article, model: "Model") -> Reading:
    """Return this tab's reading of the article, which is new if the article or the model is."""
    reading = st.session_state.get("reading")
    if reading is None or reading.article != article or reading.model is not model:
        reading = st.session_state.reading = Reading(article, model)
    return reading


def show_event_or_wait(reading: Reading, analysis: Analysis) -> "DeltaGenerator":
    """Show the event card, or keep its place. Return where to say how the search for details is going."""
    if reading.problem:
        st.warning(f"The event card and the tuples are not available. {literal(reading.problem)}")
        st.button("Try again", on_click=reading.retry)
    elif any(analysis.get("event", {}).values()):
        show_event_card(analysis)
    elif reading.is_waiting and analysis["is_protest"]:
        return st.container(height=170, border=True, vertical_alignment="center", key="waiting").empty()
    return st.empty()
