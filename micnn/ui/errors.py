"""Show an error that the user can mend as a plain message."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from micnn.errors import MicnnError
from micnn.ui.literal import literal


@contextmanager
def errors_shown() -> Iterator[None]:
    """Wrap a block, or decorate a fragment or dialog: those rerun outside the page's frame."""
    try:
        yield
    except MicnnError as error:
        st.error(literal(str(error)))
