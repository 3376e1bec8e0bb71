"""How subevent phrases were found, and what they do for the multi-faceted recogniser."""

from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from micnn.extraction.subevents.results import STEPS, Results
from micnn.languages import LANGUAGES
from micnn.ui.charts import NEUTRAL, PALETTE, PROTEST, show_chart
from micnn.ui.literal import literal

_COLOURS = dict(zip(LANGUAGES, PALETTE, strict=False))
_SCORES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
_ADDED = {"without": "None", "paper": "The paper's method alone, unscreened"} | {
    step: f"Step {number}: {name.lower()}" for number, (step, name) in enumerate(STEPS.items(), 1)
}


def _figure(traces: list[Any], x: str, y: str) -> go.Figure:
    legend = {"orientation": "h", "y": 1.12}
    layout = {"height": 360, "margin": {"t": 30, "b": 0}, "legend": legend, "showlegend": True}
    return go.Figure(
        traces, layout | {"xaxis": {"title": x, "type": "category"}, "yaxis": {"title": y, "rangemode": "tozero"}}
    )


def _rows(results: Results, name: str) -> pd.DataFrame:
    languages = results.report["languages"]
    return pd.DataFrame([{"language": code, **row} for code, part in languages.items() for row in part[name]])


def _show_rounds(results: Results) -> None:
    rounds = _rows(results, "rounds")
    lines = [
        go.Scatter(
            x=[number or "Seeds" for number in part["round"]],
            y=part.positives.cumsum(),
            name=LANGUAGES[str(code)],
            line_color=_COLOURS[str(code)],
            mode="lines+markers",
        )
        for code, part in rounds.groupby("language", sort=False)
    ]
    reading = (
        "A small network learns what the sentences with a seed look like. Each round adds the sentences that it is 90% "
        "sure of, and it learns again. A line that flattens has no more to find."
    )
    show_chart(_figure(lines, "Round", "Subevent sentences so far"), rounds, reading, "subevent-rounds")


def _show_steps(results: Results) -> None:
    steps = _rows(results, "steps")
    bars = [
        go.Bar(
            x=part.step.map(STEPS),
            y=part.total,
            text=part.total,
            name=LANGUAGES[str(code)],
            marker_color=_COLOURS[str(code)],
        )
        for code, part in steps.groupby("language", sort=False)
    ]
    reading = (
        "The paper takes phrases from lists of three or more. Then come pairs, a second search from the phrases found, "
        "and lone phrases that go with protests. Every step keeps only concrete phrases that were seen twice."
    )
    show_chart(_figure(bars, "Step", "Phrases so far"), steps, reading, "subevent-steps")


def show_growth(results: Results) -> None:
    """Show what was mined, each round's sentences and each step's phrases."""
    corpus = [
        {
            "Language": LANGUAGES[code],
            "Articles": f"{part['articles']:,}",
            "Mined": f"{part['chosen']:,}",
            "Sentences": f"{part['sentences']:,}",
            "Phrases by the paper's method alone": f"{(results.strict.language == code).sum():,}",
            "Phrases in the end": f"{len(results.wordings(code)):,}",
        }
        for code, part in results.report["languages"].items()
    ]
    st.table(corpus, hide_index=True)
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("First, sentences", anchor=False)
        _show_rounds(results)
    with right:
        st.subheader("Then, phrases", anchor=False)
        _show_steps(results)
    with st.expander("The seeds"):
        for code, part in results.report["languages"].items():
            st.markdown(f"**{LANGUAGES[code]}:** {literal(', '.join(part['seeds']))}")


def show_comparison(results: Results, is_shipped: bool) -> None:
    """Show the recogniser's scores without and with the phrases."""
    comparison = results.report.get("comparison")
    if not comparison:
        st.info("These phrases were not tested. To test them, give `micnn subevents` a labelled table with `--test`.")
        return
    rows = pd.DataFrame(comparison["rows"])
    without, with_all = rows.iloc[0], rows.iloc[-1]
    st.markdown(
        "The test uses a simple recogniser, not micnn's model. It calls an article a protest if one sentence has two "
        "of three things: who acts, why, and what they do. The subevents are added to its list of what they do; "
        f"**{comparison['new_phrases']:,}** of the {len(results.phrases):,} were new to it. It was scored on "
        f"{comparison['articles']:,} {'model-labelled ' if is_shipped else ''}articles that were not mined, "
        f"{comparison['positive']:,} of them protests."
    )
    left, right = st.columns(2, gap="large")
    with right:
        st.subheader("Step by step", anchor=False)
        table = {"Subevents added": rows.subevents.map(_ADDED), "Phrases": rows.phrases.map("{:,}".format)}
        st.table(table | {name: rows[score].map("{:.3f}".format) for score, name in _SCORES.items()}, hide_index=True)
    with left:
        st.subheader("Without and with subevents", anchor=False)
        bars = [
            go.Bar(x=[*_SCORES.values()], y=row[[*_SCORES]], name=name, marker_color=colour, texttemplate="%{y:.2f}")
            for row, name, colour in ((without, "Without", NEUTRAL), (with_all, "With subevents", PROTEST))
        ]
        reading = (
            "Precision is the share of its finds that are protests, recall the share of protests that it finds, and "
            "F1 balances the two. Higher is better."
        )
        show_chart(_figure(bars, "", "Score").update_yaxes(range=(0, 1)), rows, reading, "subevent-comparison")
