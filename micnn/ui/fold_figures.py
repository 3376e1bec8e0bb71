"""The Evaluation page's figures."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from plotly import graph_objects as go

from micnn.evaluation.catalogue import CHOOSERS, METHODS
from micnn.evaluation.summaries import Difference
from micnn.ui.charts import NEUTRAL, OTHER, PALETTE, PROTEST
from micnn.ui.literal import chart_label

MARGIN = {"l": 0, "r": 10, "t": 36, "b": 0}
_PANEL_GAP, _ROW_HEIGHT, _FOLD_OFFSET = 0.04, 42, 0.24
_COLOURS = {
    **dict(zip(METHODS, [NEUTRAL, *PALETTE[1:7], PROTEST, "#9C6B4E"], strict=True)),
    **dict.fromkeys(CHOOSERS, OTHER),
    "by-mi-cnn": PROTEST,
    "model": PROTEST,
}


def fold_dots(panels: Mapping[str, pd.Series], names: Mapping[str, str]) -> go.Figure:
    """Draw each method's mean and deviation, with its folds as points. A panel's index is the method and the fold."""
    present = {method for scores in panels.values() for method, _ in scores.index}
    rows = {method: row for row, method in enumerate(method for method in names if method in present)}
    figure, width = go.Figure(), 1 / len(panels)
    for place, (title, scores) in enumerate(panels.items(), start=1):
        summary = scores.groupby(level=0).agg(["mean", "std"]).fillna(0)
        methods, folds = (scores.index.get_level_values(level) for level in (0, 1))
        figure.add_scatter(
            x=scores.tolist(),
            y=[rows[method] + _FOLD_OFFSET for method in methods],
            text=[f"Fold {fold}" for fold in folds],
            marker={"color": [_COLOURS.get(method, OTHER) for method in methods], "size": 6, "opacity": 0.55},
            mode="markers",
            hovertemplate="%{text}: %{x:.3f}<extra></extra>",
            xaxis=f"x{place}",
        )
        figure.add_scatter(
            x=summary["mean"].tolist(),
            y=[rows[method] for method in summary.index],
            error_x={"array": summary["std"].tolist(), "color": NEUTRAL, "thickness": 1.5, "width": 3},
            marker={
                "color": [_COLOURS.get(method, OTHER) for method in summary.index],
                "size": 11,
                "symbol": "diamond",
            },
            mode="markers+text",
            texttemplate="%{x:.3f}",
            textposition="top center",
            cliponaxis=False,
            hovertemplate="Mean %{x:.3f} ± %{error_x.array:.3f}<extra></extra>",
            xaxis=f"x{place}",
        )
        domain = [(place - 1) * width + _PANEL_GAP / 2, place * width - _PANEL_GAP / 2]
        figure.layout[f"xaxis{place}"] = {"domain": domain, "showgrid": True, "matches": "x" if place > 1 else None}
        figure.add_annotation(
            text=f"<b>{chart_label(title)}</b>",
            x=np.mean(domain),
            y=1,
            xref="paper",
            yref="paper",
            xanchor="center",
            yanchor="bottom",
            showarrow=False,
        )
    labels = [chart_label(names[method]) for method in rows]
    return figure.update_layout(
        yaxis={
            "tickvals": list(rows.values()),
            "ticktext": labels,
            "range": [len(rows) - 0.4, -0.7],
            "zeroline": False,
        },
        height=90 + _ROW_HEIGHT * len(rows),
        margin=MARGIN,
        showlegend=False,
    )


def difference_figure(difference: Difference) -> go.Figure:
    folds = difference.folds
    figure = go.Figure(
        go.Bar(
            x=[f"Fold {fold}" for fold in folds.index],
            y=folds.tolist(),
            marker_color=[PROTEST if value > 0 else OTHER for value in folds],
            width=0.45,
        )
    )
    figure.add_scatter(
        x=["Mean"],
        y=[folds.mean()],
        error_y={"array": [difference.high - folds.mean()]},
        marker={"color": PALETTE[2], "size": 13, "symbol": "diamond"},
    )
    figure.update_traces(hovertemplate="%{x}: %{y:+.3f}<extra></extra>", showlegend=False)
    return figure.update_layout(height=240, margin=MARGIN | {"t": 10}, yaxis={"tickformat": "+.3f", "zeroline": True})


def curve_figure(curves: pd.DataFrame) -> go.Figure:
    figure = go.Figure()
    for method, name in METHODS.items():
        if len(curve := curves[curves.method == method]):
            figure.add_scatter(
                x=curve.recall,
                y=curve.precision,
                customdata=curve.threshold,
                name=name,
                mode="lines",
                line={"color": _COLOURS[method], "width": 3 if method == "mi-cnn" else 1.5},
                hovertemplate="From %{customdata:.2f}: recall %{x:.2f}, precision %{y:.2f}",
            )
    return figure.update_layout(
        xaxis={"title": "Recall", "range": [0, 1]}, yaxis_title="Precision", height=420, margin=MARGIN, showlegend=True
    )


def held_out_figure(scores: pd.DataFrame, names: Mapping[str, str], measure: str) -> go.Figure:
    figure = go.Figure()
    for method, name in names.items():
        if len(rows := scores[scores.method == method].dropna(subset=measure)):
            figure.add_bar(
                x=[chart_label(label) for label in rows["set"]],
                y=rows[measure].tolist(),
                name=name,
                marker_color=_COLOURS[method],
                texttemplate="%{y:.2f}",
                textposition="outside",
                cliponaxis=False,
                hovertemplate="%{y:.3f}",
            )
    legend = {"orientation": "h", "y": 1.05, "yanchor": "bottom"}
    return figure.update_layout(height=320, margin=MARGIN, legend=legend, showlegend=True, xaxis_type="category")
