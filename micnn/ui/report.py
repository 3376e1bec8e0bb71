"""The report in use, read once for both of its pages, and what is said about it on each."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import streamlit as st

from micnn.errors import MicnnError
from micnn.evaluation.report import Report, last_change, read_report
from micnn.paths import SHIPPED_REPORT
from micnn.ui.literal import literal
from micnn.ui.resources import current_report

_FEW_POSITIVES = 200
_SHIPPED_SETS = {
    "dev": "Spanish, English and Portuguese news, **model-labelled** from the whole text",
    "osal-es": "Entries of CLACSO's conflict chronologies, **labelled by people** for F. Solt's project",
    "voa-en": "Voice of America articles, **labelled by people** for M2E2 (Li et al. 2020)",
    "amar-en": "Articles, nearly all of them protests, **labelled by people** for AMAR (University of Maryland)",
}


class ShownReport:
    """A report, with the tables and figures that were made from it. All tabs share them: do not change them."""

    def __init__(self, folder: Path) -> None:
        self.report: Report = read_report(folder)
        self.is_shipped = folder == SHIPPED_REPORT
        self._made = cache(lambda make, *choices: make(self.report, *choices))

    def made[Made](self, make: Callable[..., Made], *choices: Any) -> Made:
        """Return `make(report, *choices)`, made only once."""
        return self._made(make, *choices)

    @property
    def positive(self) -> str:
        """A user's labels may be about another kind of event."""
        return "protest" if self.is_shipped else "positive"

    @property
    def model_name(self) -> str:
        return "Shipped model" if self.is_shipped else "Model"

    def counts(self, articles: int, positive: int) -> str:
        return f"{positive:,} {self.positive} articles and {articles - positive:,} others"

    def about_set(self, name: str) -> str:
        """Say, in Markdown, what a held-out set holds and who labelled it."""
        first = self.report.held_out[self.report.held_out["set"] == name].iloc[0]
        notes = [_SHIPPED_SETS[name]] if self.is_shipped and name in _SHIPPED_SETS else []
        notes.append(self.counts(first.articles, first.positive))
        if first.copies_in_corpus:
            notes.append(f"{first.copies_in_corpus:,} have a near-duplicate in the corpus")
        return ". ".join([*notes, f"Model version {literal(first.model)}."])


@lru_cache(maxsize=2)
def _shown(folder: Path, changed: int) -> ShownReport:
    return ShownReport(folder)


def shown_report() -> ShownReport:
    """Return the current report, or stop the page with the way to choose another."""
    folder = current_report()
    try:
        return _shown(folder, last_change(folder))
    except MicnnError as error:
        st.error(literal(str(error)))
        st.page_link("pages/model.py", label="Choose another report", icon=":material/model_training:")
        st.stop()


def show_corpus(shown: ShownReport) -> None:
    """Say which articles the cross-validation rests on, and who labelled them."""
    about = shown.report.about
    counts = shown.counts(about["articles"], about["positive"])
    if shown.is_shipped:
        origin = (
            f"The training corpus has {counts}. **It is model-labelled**: scores show agreement with a language "
            "model, not with people. It was picked for its protest words, so it is harder than ordinary news. "
            "**These are the paper's methods, not the shipped model**, which learned from more."
        )
    else:
        origin = f"Your report on **{literal(about['corpus'])}**: {counts}."
        if min(about["positive"], about["articles"] - about["positive"]) < _FEW_POSITIVES:
            origin += " With so few, expect the folds to disagree."
    st.info(f"{origin} Each article is judged by a model trained on the other {about['folds'] - 1} folds.")


def show_missing(what: str, remedy: str) -> None:
    st.info(f"This report has no {what}. {remedy}", icon=":material/hourglass_empty:")
