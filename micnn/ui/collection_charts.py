"""The Collection page's two charts. Each draws a few dozen bars, whatever the collection's size."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from micnn.codebook import CLASSES
from micnn.ui.charts import NEUTRAL, PALETTE, show_chart
from micnn.ui.entry import counted
from micnn.workspace.index import STATES, Index
from micnn.workspace.summaries import events_over_time, probability_histogram

_STATE_COLOURS = dict(zip(STATES, (PALETTE[0], PALETTE[1], PALETTE[3], NEUTRAL), strict=True))
_SPLITS = {"population": "Population", "event_type": "Type"}
_UNCODED_COLOUR = "#C4C7CC"
_TICKS = {"day": "%b %d<br>%Y", "week": "%b %d<br>%Y", "month": "%b<br>%Y", "year": "%Y"}
_DAYS = {"day": 1, "week": 7, "month": 28, "year": 365}
_DAY_MILLISECONDS = 86_400_000


def _stacked(bars: list[dict[str, object]], xaxis: Mapping[str, object], unit: str, tallest: int) -> go.Figure:
    layout = {
        "barmode": "stack",
        "height": 320,
        "margin": {"t": 10, "b": 10, "l": 10, "r": 10},
        "showlegend": True,
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        "xaxis": xaxis,
        "yaxis": {"title": {"text": unit}, **({"dtick": 1} if tallest < 6 else {})},
    }
    return go.Figure([{"type": "bar", **bar} for bar in bars], layout)


def show_histogram(index: Index, positions: np.ndarray, grouped: bool) -> None:
    st.subheader("Probabilities", anchor=False)
    counts = probability_histogram(index, positions, grouped)
    step = 1 / len(counts)
    bars: list[dict[str, object]] = [
        {
            "name": state.capitalize(),
            "x": (counts.index + step / 2).tolist(),
            "y": counts[state].tolist(),
            "customdata": [f"{start:.0%} to {start + step:.0%}" for start in counts.index],
            "hovertemplate": "%{customdata}: %{y:,}",
            "marker": {"color": colour},
        }
        for state, colour in _STATE_COLOURS.items()
        if counts[state].any()
    ]
    xaxis = {"title": {"text": "Probability of a protest"}, "tickformat": ".0%", "range": [0, 1]}
    show_chart(
        _stacked(bars, xaxis, "Stories" if grouped else "Articles", counts.sum(axis=1).max()),
        counts.reset_index,
        "The model is sure of those at the two ends. The middle is where your reading counts most.",
        "probabilities",
    )


@st.fragment
def show_timeline(index: Index, positions: np.ndarray, grouped: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Events over time", anchor=False)
        by = st.segmented_control(
            "Split by",
            _SPLITS,
            default="population",
            required=True,
            format_func=_SPLITS.__getitem__,
            key="timeline-by",
            label_visibility="collapsed",
        )
    counts, period, undated = events_over_time(index, positions, by, grouped)
    left_out = f" Without a date, and so left out: {counted(undated, 'event')}." if undated else ""
    if counts.empty:
        st.info(f"None of these articles is a likely or confirmed protest with a date.{left_out}")
        return
    colours = dict(zip(CLASSES[by], PALETTE, strict=False))
    length = _DAYS[period] * _DAY_MILLISECONDS
    bars: list[dict[str, object]] = [
        {
            "name": name,
            "x": counts.index.tolist(),
            "y": counts[name].tolist(),
            "width": 0.85 * length,
            "marker": {"color": colours.get(name, _UNCODED_COLOUR)},
        }
        for name in counts
    ]
    xaxis: dict[str, object] = {"type": "date", "tickformat": _TICKS[period], "hoverformat": "%Y-%m-%d"}
    if len(counts) < 7:
        xaxis["tickvals"] = counts.index.tolist()
    show_chart(
        _stacked(bars, xaxis, f"Events a {period}", counts.sum(axis=1).max()),
        counts.reset_index,
        f"Protests that you confirmed, and unread ones from 50%, by the date of the article.{left_out}",
        "events-over-time",
    )
