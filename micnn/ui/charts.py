"""One look for every chart: colours that read on light and dark, a line on how to read it, and its data."""

from typing import TYPE_CHECKING, Any

import streamlit as st

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

PALETTE = ("#D9622B", "#2F7FC1", "#1E9E7A", "#A368C8", "#C79A12", "#D1588F", "#45AFC9", "#8A8F98")
PROTEST, OTHER, NEUTRAL = PALETTE[0], PALETTE[1], PALETTE[-1]
_CONFIG = {"displaylogo": False, "showSendToCloud": False, "modeBarButtonsToRemove": ["lasso2d", "select2d"]}


def download_csv(table: Any, name: str) -> None:
    """Offer what `DataFrame()` takes, or a function that returns it, as `name`.csv, made only on a click."""

    def contents() -> bytes:
        from pandas import DataFrame

        from micnn.io import csv_bytes

        return csv_bytes(DataFrame(table() if callable(table) else table))

    st.download_button(
        "CSV",
        contents,
        f"{name}.csv",
        "text/csv",
        key=f"csv-{name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def show_chart(figure: Figure, table: Any, how_to_read: str, name: str) -> None:
    """Show a chart, how to read it (Markdown) and a download of its data. `name` is unique on the page."""
    st.plotly_chart(figure, key=f"chart-{name}", config=_CONFIG)
    with st.container(horizontal=True, wrap=False):
        st.caption(how_to_read)
        download_csv(table, name)
