"""Which model and report the dashboard uses, and how to switch them."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from micnn.errors import MicnnError
from micnn.paths import SHIPPED_REPORT
from micnn.ui.literal import literal
from micnn.ui.resources import current_analyzer, current_model_folder, current_report, use_model, use_report


def typed_folder(typed: str) -> Path:
    """Read a path as it is pasted: file managers put quotes around it."""
    try:
        return Path(typed.strip().strip("\"'")).expanduser().resolve()
    except (RuntimeError, ValueError, OSError) as error:
        raise MicnnError(f"'{typed}' is not a folder's path ({error}). Copy it from your file manager.") from error


def _ask_for_folder(what: str, command: str, use: Callable[[Path], None]) -> None:
    with st.form(f"{what}-folder", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(f"Folder of another {what}", placeholder=f"As written by {command}")
        is_sent = st.form_submit_button(f"Use this {what}")
    if is_sent:
        try:
            if not typed.strip():
                raise MicnnError(f"Type or paste the path of the {what}'s folder first.")
            use(typed_folder(typed))
        except (MicnnError, OSError) as error:
            st.error(literal(f"{error} The {what} in use has not changed."))
        else:
            st.rerun()


def _show_choice(what: str, folder: Path | None, go_back: Callable[[None], None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"{what.capitalize()} in use: **{literal(folder.name) if folder else 'the shipped one'}**")
        if folder:
            st.button(f"Back to the shipped {what}", on_click=go_back, args=(None,), icon=":material/undo:")


def show_model_in_use() -> None:
    folder = current_model_folder()
    _show_choice("model", folder, use_model)
    try:
        if folder:
            st.caption(f"Version {current_analyzer().model.version}, in {literal(str(folder))}")
        else:
            st.caption("It scores the articles that you paste or import.")
    except MicnnError as error:
        st.error(f"{literal(str(error))} Nothing can be analysed until you choose another model or go back.")
    _ask_for_folder("model", "micnn train", use_model)


def _use_checked_report(folder: Path) -> None:
    from micnn.evaluation.report import read_report

    read_report(folder)
    use_report(folder)


def show_report_in_use() -> None:
    from micnn.evaluation.report import read_description

    folder = current_report()
    _show_choice("report", None if folder == SHIPPED_REPORT else folder, use_report)
    try:
        if folder == SHIPPED_REPORT:
            st.caption("The Evaluation and Probabilities pages show it.")
        else:
            about = read_description(folder)
            st.caption(literal(f"{about['articles']:,} articles of {about['corpus']}, in {folder}"))
    except MicnnError as error:
        st.error(f"{literal(str(error))} Choose another report, or go back.")
    _ask_for_folder("report", "micnn evaluate", _use_checked_report)
