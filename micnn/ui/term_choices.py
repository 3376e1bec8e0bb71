"""The Terms page's controls: whose articles, in which language, by which classes and score."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from micnn.extraction.terms.scores import SCORES
from micnn.extraction.terms.storage import DESCRIPTION, SHIPPED_TERMS, CorpusTerms, load_terms
from micnn.extraction.terms.table import FEWEST_ARTICLES, FEWEST_HOLDING, TermTable
from micnn.languages import LANGUAGES
from micnn.ui.collections import pick_collection
from micnn.ui.literal import literal
from micnn.ui.model_choice import typed_folder
from micnn.workspace import Collection
from micnn.workspace.terms import CollectionTerms, collection_terms, protests_by_language

_SHIPPED, _COLLECTION, _FOLDER = "Training corpus", "Your collection", "A folder"
_CODINGS = {"population": "Population (who)", "event_type": "Type (why)"}


class View(NamedTuple):
    """A table and how to rank it. `empty` says why a class has no ranking. `own` is there for a collection."""

    about: str
    table: TermTable
    language: str
    score: str
    names: bool
    empty: dict[str, str]
    fewest: int
    own: CollectionTerms | None

    @property
    def ranked(self) -> list[str]:
        return [name for name in self.table.sizes if name not in self.empty]


@lru_cache(maxsize=2)
def _load(folder: Path, _written: tuple[int, ...]) -> CorpusTerms:
    return load_terms(folder)


def _stored(folder: Path) -> CorpusTerms:
    return _load(folder, tuple(file.stat().st_mtime_ns for file in folder.glob(DESCRIPTION)))


def _choose(label: str, options: dict[str, str], key: str) -> str:
    """Offer a few options, and keep the choice across pages for as long as it is one of them."""
    if st.session_state.get(key) not in options:
        st.session_state[key] = next(iter(options))
    return st.segmented_control(
        label, options, required=True, format_func=options.__getitem__, key=key, persist_state="session"
    ) or next(iter(options))


def ask_for_source() -> CorpusTerms | Collection | None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        kind = _choose("Articles", {name: name for name in (_SHIPPED, _COLLECTION, _FOLDER)}, "terms-source")
        if kind == _SHIPPED:
            return _stored(SHIPPED_TERMS)
        with st.container(width=460):
            if kind == _COLLECTION:
                return pick_collection()
            typed = st.text_input("Folder of term tables", key="terms-folder", persist_state="session")
    if not typed.strip():
        st.info("Give the folder that `micnn terms CORPUS -o FOLDER` wrote for a labelled table of yours.")
        return None
    return _stored(typed_folder(typed))


def _origin(source: CorpusTerms | Collection, coding: str) -> str:
    if isinstance(source, Collection):
        return (
            f"of **{literal(source.name)}**: one report of each story that you confirmed or the model flags. "
            "Your verdicts and classes win over the model's."
        )
    corpus = f"of **{literal(source.about['corpus'])}**"
    if coding in source.about["predicted"]:
        return f"{corpus}, in the classes that the model gave them."
    if st.session_state["terms-source"] == _SHIPPED:
        return "of the training corpus, reported or planned, by its labels. The corpus is model-labelled."
    return f"{corpus}, by its labels."


def _read_collection(collection: Collection, language: str, coding: str) -> CollectionTerms:
    bar = st.empty()
    try:
        waiting = f"Finding the lemmas of the {LANGUAGES[language]} key sentences. The first time takes longest."
        return collection_terms(collection, language, coding, lambda done: bar.progress(done, waiting))
    finally:
        bar.empty()


def ask_for_view(source: CorpusTerms | Collection) -> View | None:
    if isinstance(source, Collection):
        counts = protests_by_language(source)
        present = sorted(counts, key=counts.__getitem__, reverse=True)
    else:
        present = [code for code in LANGUAGES if any(code == language for language, _ in source.tables)]
    if not present:
        st.info("There are no protests among these articles, so there are no key sentences to take terms from.")
        return None
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        language = _choose("Language", {code: LANGUAGES[code] for code in present}, "terms-language")
        coding = _choose("Classes", _CODINGS, "terms-coding")
        score = _choose("Rank by", SCORES, "terms-score")
        with st.container(gap=None, width="content"):
            names = st.toggle("Include names", key="terms-names", persist_state="session")
            small = st.toggle("Include small classes", key="terms-small", persist_state="session")
    if isinstance(source, Collection):
        own = _read_collection(source, language, coding)
        table = own.table
    else:
        own, table = None, source.tables[language, coding]
    about = f"**{sum(table.sizes.values()):,}** {LANGUAGES[language]} protest articles {_origin(source, coding)}"
    fewest = FEWEST_HOLDING if small else FEWEST_ARTICLES
    empty = {name: reason for name in table.sizes if (reason := table.why_empty(name, score, names, fewest))}
    return View(about, table, language, score, names, empty, fewest, own)
