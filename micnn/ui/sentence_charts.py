"""An article's sentence probabilities, in reading order and as a histogram."""

from collections import Counter
from textwrap import shorten, wrap
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from micnn.records import Sentence
from micnn.ui.charts import NEUTRAL, PROTEST, show_chart
from micnn.ui.literal import chart_label

# Past this many sentences, bars are thinner than a pixel and slow to draw.
_MOST_BARS = 300
_BINS = 10
_GROUPS = ((True, "Key sentences", PROTEST, ""), (False, "Other sentences", NEUTRAL, "/"))


def _figure(traces: list[dict[str, Any]], xaxis: dict[str, Any], yaxis: dict[str, Any]) -> go.Figure:
    layout = {"height": 260, "margin": {"t": 30, "b": 0, "l": 0, "r": 15}, "barmode": "stack", "showlegend": True}
    legend = {"orientation": "h", "y": 1.02, "yanchor": "bottom", "traceorder": "normal"}
    return go.Figure(traces, {**layout, "legend": legend, "xaxis": xaxis, "yaxis": yaxis})


def _bars(name: str, colour: str, pattern: str) -> dict[str, Any]:
    return {"type": "bar", "name": name, "marker": {"color": colour, "pattern": {"shape": pattern, "solidity": 0.6}}}


def _excerpt(text: str) -> str:
    return "<br>".join(map(chart_label, wrap(shorten(text[:400], 180, placeholder="…"), 60)))


def _in_reading_order(sentences: list[Sentence]) -> go.Figure:
    traces = []
    for is_key, name, colour, pattern in _GROUPS:
        group = {number: sentence for number, sentence in enumerate(sentences, 1) if sentence["key"] == is_key}
        trace = {"x": list(group), "y": [sentence["probability"] for sentence in group.values()]}
        hover = "Sentence %{x}: %{y:.0%}"
        if len(sentences) <= _MOST_BARS:
            trace |= _bars(name, colour, pattern)
            trace["hovertext"] = [_excerpt(sentence["text"]) for sentence in group.values()]
            hover += "<br>%{hovertext}"
        else:
            trace |= {"name": name, "mode": "markers" if is_key else "lines", "marker": {"color": colour, "size": 4}}
        traces.append(trace | {"hovertemplate": f"{hover}<extra></extra>"})
    xaxis = {"title": "Sentence, in reading order", "dtick": 1 if len(sentences) <= 20 else None}
    return _figure(traces, xaxis, {"title": "Probability", "range": [0, 1.02], "tickformat": ".0%"})


def _counts(sentences: list[Sentence]) -> dict[str, list[int]]:
    counts = Counter((sentence["key"], min(int(sentence["probability"] * _BINS), _BINS - 1)) for sentence in sentences)
    return {name: [counts[is_key, index] for index in range(_BINS)] for is_key, name, _, _ in _GROUPS}


def _histogram(counts: dict[str, list[int]]) -> go.Figure:
    bins = {"x0": 0.5 / _BINS, "dx": 1 / _BINS, "width": 0.95 / _BINS, "hovertemplate": "%{y} sentences<extra></extra>"}
    traces = [_bars(name, colour, pattern) | bins | {"y": counts[name]} for _, name, colour, pattern in _GROUPS]
    yaxis = {"title": "Sentences", "dtick": 1 if max(map(max, counts.values())) <= 5 else None}
    return _figure(traces, {"title": "Probability", "range": [0, 1], "tickformat": ".0%"}, yaxis)


def show_sentence_charts(sentences: list[Sentence]) -> None:
    left, right = st.columns([3, 2], gap="large")
    counts = _counts(sentences)
    with left:
        show_chart(
            _in_reading_order(sentences),
            lambda: [{"sentence": number, **sentence} for number, sentence in enumerate(sentences, 1)],
            "The higher a sentence stands, the likelier it is to report the protest.",
            "sentences",
        )
    with right:
        show_chart(
            _histogram(counts),
            {"Probability from": [index / _BINS for index in range(_BINS)], **counts},
            "A clear case has sentences at the two ends and few between.",
            "sentence-histogram",
        )
