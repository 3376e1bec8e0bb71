"""What surrounds every page: its title and styles, the model in use, and errors shown as plain messages."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from micnn.highlight import stylesheet
from micnn.paths import ASSETS
from micnn.ui.errors import errors_shown
from micnn.ui.literal import literal
from micnn.ui.resources import current_model_folder, load_in_background, use_model

_ICON, _LOGO, _STYLES = (
    (ASSETS / "styles" / name).read_text(encoding="utf-8") for name in ("icon.svg", "logo.svg", "dashboard.css")
)


def set_look() -> None:
    """Call this before the menu: a tab with no icon yet fetches the menu entry's from Google."""
    st.set_page_config(page_icon=_ICON, layout="wide")
    st.logo(_LOGO, size="large")
    st.html(f"<style>{stylesheet()}{_STYLES}</style>")


def _show_own_model() -> None:
    if folder := current_model_folder():
        st.caption(f"Using your model **{literal(folder.name)}**", width="content")
        st.button("Use the shipped model", "to-shipped", on_click=use_model, args=(None,), type="tertiary")


@contextmanager
def page_frame(title: str) -> Iterator[None]:
    st.set_page_config(f"{title} · micnn")
    try:
        with st.container(horizontal=True, vertical_alignment="center"), errors_shown():
            _show_own_model()
        with errors_shown():
            yield
    finally:
        load_in_background()
