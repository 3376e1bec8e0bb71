"""The Probabilities page's charts, from one method's probabilities."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import streamlit as st
from plotly import graph_objects as go

from micnn.evaluation.catalogue import METHODS
from micnn.evaluation.metrics import Confusion, calibration, calibration_error
from micnn.evaluation.report import Report
from micnn.ui.charts import NEUTRAL, OTHER, PROTEST, show_chart
from micnn.ui.fold_figures import MARGIN
from micnn.ui.painting import let_paint
from micnn.ui.report import ShownReport

_EDGES = np.linspace(0, 1, 21)


class Source(NamedTuple):
    """Whose probabilities: a method's out of fold, or the model's on a held-out set."""

    name: str
    is_held_out: bool


def sources(shown: ShownReport) -> dict[Source, str]:
    """Name all the probabilities in a report, the fullest MI-CNN first."""
    finished, sets = set(shown.report.metrics.method), shown.report.held_out["set"].unique()
    return {Source(method, False): METHODS[method] for method in reversed(METHODS) if method in finished} | {
        Source(name, True): f"{shown.model_name} on {name}" for name in sets
    }


def probabilities_of(report: Report, source: Source, language: str | None) -> pd.DataFrame:
    table, column = (report.held_out_probabilities, "set") if source.is_held_out else (report.probabilities, "method")
    rows = table[table[column] == source.name]
    return rows[rows.language == language] if language else rows


def show_histograms(rows: pd.DataFrame, positive: str) -> None:
    """Show the paper's Figure 3."""
    table = pd.DataFrame({"from": _EDGES[:-1], "to": _EDGES[1:]}).round(2)
    figure = go.Figure(layout={"grid": {"rows": 1, "columns": 2, "pattern": "independent"}})
    for place, (label, name, colour) in enumerate(((1, positive, PROTEST), (0, "other", OTHER)), start=1):
        table[name] = np.histogram(rows.probability[rows.label == label], _EDGES)[0]
        figure.add_bar(
            x=(table["from"] + table["to"]) / 2,
            y=table[name],
            customdata=table[["from", "to"]],
            name=f"{name.capitalize()} articles ({table[name].sum():,})",
            marker_color=colour,
            hovertemplate="%{y:,} from %{customdata[0]:.2f} to %{customdata[1]:.2f}<extra></extra>",
            xaxis=f"x{place}",
            yaxis=f"y{place}",
        )
        figure.layout[f"xaxis{place}"] = {"title": "Probability given", "range": [0, 1]}
        figure.layout[f"yaxis{place}"] = {"title": "Articles"}
    figure.update_layout(
        height=300, margin=MARGIN, bargap=0.08, legend={"orientation": "h", "y": 1, "yanchor": "bottom"}
    )
    reading = f"A good method piles {positive} articles at the right and the others at the left; the middle is doubt."
    show_chart(figure, table, reading, "histograms")


def _confusion_figure(counts: Confusion, positive: str) -> go.Figure:
    cells = [[counts.found, counts.missed], [counts.false_alarms, counts.passed_over]]
    return go.Figure(
        go.Heatmap(
            x=["Flagged", "Not flagged"],
            y=[f"{positive.capitalize()} articles", "Other articles"],
            z=[[count / max(1, sum(row)) for count in row] for row in cells],
            text=[
                [f"<b>{counts.found:,}</b><br>found", f"<b>{counts.missed:,}</b><br>missed"],
                [f"<b>{counts.false_alarms:,}</b><br>false alarms", f"<b>{counts.passed_over:,}</b><br>passed over"],
            ],
            texttemplate="%{text}",
            textfont={"size": 15, "color": "#22252B"},
            hovertemplate="%{z:.1%} of this row<extra></extra>",
            colorscale=[[0, "#F3F1EC"], [1, "#7DB4E2"]],
            zmin=0,
            zmax=1,
            showscale=False,
            xgap=3,
            ygap=3,
        ),
        {
            "height": 240,
            "margin": MARGIN,
            "xaxis": {"side": "top"},
            "yaxis": {"autorange": "reversed", "showgrid": False},
        },
    )


@st.fragment
def show_threshold(labels: np.ndarray, probabilities: np.ndarray, positive: str) -> None:
    threshold = st.slider("Flag an article from this probability", 0.0, 1.0, 0.5, 0.01, key="flag_from")
    counts = Confusion.of(labels, probabilities >= threshold)
    scores = counts.scores()
    st.markdown(
        f"#### Precision {scores['precision']:.1%} · Recall {scores['recall']:.1%} · F1 {scores['f1']:.3f}\n"
        f"You would read **{counts.found + counts.false_alarms:,}** of {len(labels):,} articles and find "
        f"**{counts.found:,}** of the {counts.found + counts.missed:,} {positive} articles.",
        anchors=False,
    )
    let_paint()
    show_chart(
        _confusion_figure(counts, positive),
        [{"threshold": threshold, **counts._asdict(), **scores}],
        "Rows are the labels and columns the verdicts. A lower threshold misses less and raises more false alarms.",
        "confusion-matrix",
    )


def show_calibration(rows: pd.DataFrame, positive: str) -> None:
    bins = calibration(rows.label, rows.probability)
    figure = go.Figure()
    figure.add_scatter(x=[0, 1], y=[0, 1], mode="lines", line={"color": NEUTRAL, "dash": "dot"}, hoverinfo="skip")
    figure.add_scatter(
        x=bins.predicted,
        y=bins.observed,
        customdata=bins.articles,
        line_color=PROTEST,
        marker_size=6 + 20 * np.sqrt(bins.articles / bins.articles.max()),
        cliponaxis=False,
        hovertemplate=f"%{{customdata:,}} articles given %{{x:.0%}}: %{{y:.0%}} are {positive}<extra></extra>",
    )
    scale = {"range": [0, 1], "tickformat": ".0%"}
    figure.update_layout(
        xaxis={"title": "Probability given", **scale},
        yaxis={"title": f"Share that are {positive} articles", **scale},
        height=400,
        margin=MARGIN | {"r": 20},
        showlegend=False,
    )
    gap = calibration_error(rows.label, rows.probability)
    reading = (
        "On the dotted line, 70% comes true seven times in ten; below it, the probability is too high. Larger points "
        f"hold more articles. The mean gap (calibration error) is **{gap:.3f}**."
    )
    show_chart(figure, bins, reading, "calibration")
