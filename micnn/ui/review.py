"""The Review page's state and controls. Every change is saved by its widget's callback, as it is made."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import streamlit as st

from micnn.codebook import CLASSES
from micnn.errors import MicnnError
from micnn.highlight import ROLE_NAMES
from micnn.io.dates import readings
from micnn.ui.literal import literal
from micnn.ui.resources import current_analyzer
from micnn.workspace import Collection, Entry, Filter, decide, undo
from micnn.workspace.analysing import to_review
from micnn.workspace.decisions import NOT_PROTEST, PROTEST, UNSURE
from micnn.workspace.index import UNREAD
from micnn.workspace.queue import Queue

# The article and the form scroll by themselves, so that each new article starts at its top.
STYLE = """<style>
[class*="st-key-pane-"] { max-height: max(20rem, 100vh - 22rem); overflow-y: auto; padding-right: 0.5rem; }
[class*="st-key-pane-"] > * { flex-shrink: 0; }
[data-testid="stMainBlockContainer"]:has([class*="st-key-pane-"]) { padding-bottom: 0; }
[data-testid="stBottomBlockContainer"] { max-width: 88rem; padding: 0.5rem clamp(1rem, 3.5vw, 3.5rem) 1rem; }
</style>"""
_CLASS_NAMES = {"population": "Population", "event_type": "Type"}
_FORM_ROWS = (("participants", "actions"), ("places", "targets"), ("demands",), ("date", "size", "outcomes"))
_VERDICT_KEYS = {PROTEST: "P", NOT_PROTEST: "N", UNSURE: "U"}
SHOWN_STATE, _PROBLEM = "review-state", "review-problem"
_reader = ThreadPoolExecutor(1)


def queue_of(collection: Collection) -> Queue:
    return st.session_state.setdefault(f"queue-{collection.key}", Queue())


def start_review(collection: Collection, chosen: Filter, key: int | None = None) -> None:
    """Open the Review page on the articles that pass a filter, or on one of them."""
    queue = queue_of(collection)
    queue.restart(key)
    queue.within = dataclasses.replace(chosen, states=())
    st.session_state[SHOWN_STATE] = chosen.states[0] if len(chosen.states) == 1 else UNREAD
    st.switch_page("pages/review.py")


def read_ahead(collection: Collection, keys: Sequence[int]) -> None:
    """Parse the next articles while the analyst reads this one."""
    for key in keys:
        _reader.submit(to_review, collection, key, current_analyzer())


@contextmanager
def _reporting_problems() -> Iterator[None]:
    # A callback runs before the page, where nothing would catch its error.
    try:
        yield
    except MicnnError as error:
        st.session_state[_PROBLEM] = str(error)


def show_problem() -> None:
    if problem := st.session_state.pop(_PROBLEM, None):
        st.warning(literal(problem))


def _stored(widget: Callable[..., Any], label: str, key: str, value: str | None, **options: Any) -> None:
    """Draw a widget with the stored value. Setting it when it is the same would wipe what is being typed."""
    if st.session_state.get(key, ...) != value:
        st.session_state[key] = value
    widget(label, key=key, **options)


def edit_keywords(collection: Collection) -> None:
    key, keywords = f"keywords-{collection.key}", collection.keywords()

    def save() -> None:
        with _reporting_problems():
            collection.set_keywords(st.session_state[key].replace(";", ",").split(","))

    _stored(st.text_input, "Your keywords", key, ", ".join(keywords), on_change=save, placeholder="paro, agua")


@dataclass
class Sheet:
    """The article on screen with the model's coding of it, `shown`.

    Its widgets carry the article's key, so a second key press that comes too soon decides nothing unseen.
    """

    collection: Collection
    entry: Entry
    shown: dict[str, str | None]

    def _save(self, **parts: str | None) -> None:
        queue = queue_of(self.collection)
        with _reporting_problems():
            change = decide(self.collection, self.entry, self.shown, **parts)
            self.entry = change.entry
            if change.after:
                queue.changes.append(change)
            if "verdict" in parts and queue.current == self.entry.key:
                queue.forward()

    def _field(self, widget: Callable[..., Any], label: str, name: str, value: str | None, **options: Any) -> None:
        key = f"{name}-{self.entry.key}"

        def save() -> None:
            typed = (st.session_state[key] or "").strip()
            # A form that is being replaced can report its own values as changes; those are no corrections.
            if name != "note" and typed == ((self.shown | self.entry.decision.coding)[name] or ""):
                return
            # An emptied role says that the model's value is wrong; an emptied note says nothing.
            self._save(**{name: typed if name in ROLE_NAMES else typed or None})

        decision = self.entry.decision
        is_corrected = name in decision.event or (name in CLASSES and getattr(decision, name))
        _stored(widget, f"{label} :orange[· yours]" if is_corrected else label, key, value, on_change=save, **options)

    def show_form(self) -> None:
        """Offer the classes, the event record and a note to correct."""
        values = self.shown | self.entry.decision.coding
        for (name, classes), column in zip(CLASSES.items(), st.columns(2), strict=True):
            self._field(column.selectbox, _CLASS_NAMES[name], name, values[name], options=classes, filter_mode=None)
        for roles in _FORM_ROWS:
            for role, column in zip(roles, st.columns(len(roles)), strict=True):
                self._field(column.text_input, ROLE_NAMES[role][0], role, values[role] or "")
        date = self.entry.decision.event.get("date", "").partition(";")[0].strip()
        if date and len(set(readings(date)) - {None}) != 1:
            st.warning(
                f"'{literal(date)}' is not one clear date, so event_date will be empty. Write it like 2001-10-25."
            )
        self._field(st.text_area, "Note", "note", self.entry.decision.note or "", height=68)

    def show_verdict_buttons(self) -> None:
        for verdict, shortcut in _VERDICT_KEYS.items():
            st.button(
                verdict.capitalize(),
                f"{verdict}-{self.entry.key}",
                on_click=self._save,
                kwargs={"verdict": verdict},
                type="primary" if verdict == PROTEST else "secondary",
                width=150,
                shortcut=shortcut,
            )


def _undo(collection: Collection) -> None:
    queue = queue_of(collection)
    if queue.changes:
        change = queue.changes.pop()
        queue.return_to(change.entry.key)
        with _reporting_problems():
            undo(collection, change)


def show_buttons(collection: Collection, sheet: Sheet | None) -> None:
    """Offer the verdicts, Undo, Back and Skip."""
    queue = queue_of(collection)
    with st.container(horizontal=True):
        if sheet:
            sheet.show_verdict_buttons()
        else:
            for verdict in _VERDICT_KEYS:
                st.button(verdict.capitalize(), disabled=True, width=150)
        st.space("stretch")
        st.button("Undo", on_click=_undo, args=(collection,), disabled=not queue.changes, shortcut="Z")
        st.button("Back", on_click=queue.back, disabled=not queue.passed, shortcut="Left")
        st.button("Skip", on_click=queue.forward, disabled=sheet is None, shortcut="Right")
