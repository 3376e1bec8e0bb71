"""The Terms page's bar charts."""

from collections.abc import Iterable, Sequence

import streamlit as st
from plotly import graph_objects as go

from micnn.extraction.terms.scores import SCORES
from micnn.ui.charts import OTHER, PROTEST, show_chart
from micnn.ui.literal import chart_label, literal
from micnn.ui.term_choices import View

_BARS, _ROW_HEIGHT = 20, 24


def bars(labels: Iterable[str], values: Iterable[float], notes: Iterable[str], **style: object) -> go.Bar:
    """Draw a bar a label, with a note to show when it is pointed at."""
    return go.Bar(
        y=list(map(chart_label, labels)),
        x=list(values),
        hovertext=list(map(chart_label, notes)),
        hovertemplate="<b>%{y}</b><br>%{hovertext}<extra></extra>",
        orientation="h",
        **style,
    )


def bar_chart(traces: Sequence[go.Bar], rows: int, **x_axis: object) -> go.Figure:
    """Lay bars out from the top down."""
    layout = {
        "height": 90 + _ROW_HEIGHT * rows,
        "margin": {"l": 0, "r": 10, "t": 30 if len(traces) > 1 else 0, "b": 0},
        "xaxis": {"showgrid": True, "fixedrange": True, **x_axis},
        "yaxis": {"autorange": "reversed", "type": "category", "dtick": 1, "fixedrange": True},
        "barmode": "overlay",
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
    }
    return go.Figure(traces, layout)


def _pick(label: str, names: list[str], key: str, default: str) -> str:
    """Keep the class chosen when the language changes, if it has terms there too."""
    if st.session_state.get(key) not in names:
        st.session_state[key] = default
    return st.selectbox(label, names, key=key, width=300, persist_state="session")


def _largest_first(view: View) -> list[str]:
    return sorted(view.ranked, key=view.table.sizes.__getitem__, reverse=True)


@st.fragment
def show_one_class(view: View) -> None:
    if not view.ranked:
        st.info('No class has terms here. "Side by side" says why.')
        return
    name = _pick("Class", view.ranked, "terms-class", _largest_first(view)[0])
    top, size = view.table.ranking(name, view.score, view.names, _BARS), view.table.sizes[name]
    notes = (
        f"Score {score:,.1f}: {mentions:,} mentions, in {articles:,} of {size:,} articles"
        for score, mentions, articles in zip(top[view.score], top.mentions, top.articles, strict=True)
    )
    figure = bar_chart(
        [bars(top.term, top[view.score], notes, marker_color=PROTEST)], len(top), title=SCORES[view.score]
    )
    reading = (
        f"The longer the bar, the more the term marks the {size:,} articles of **{literal(name)}**. "
        "Compare bars within a class only: larger classes get larger scores."
    )
    show_chart(figure, top, reading, "terms-of-class")


@st.fragment
def show_two_classes(view: View) -> None:
    if len(view.ranked) < 2:
        st.info('Fewer than two classes have terms here. "Side by side" says why.')
        return
    order = _largest_first(view)
    with st.container(horizontal=True):
        first = _pick("This class", view.ranked, "terms-first", order[0])
        others = [name for name in view.ranked if name != first]
        second = _pick("Against this one", others, "terms-second", next(name for name in order if name != first))
    compared, traces = view.table.compare(first, second, view.names, _BARS // 2), []
    for name, colour in ((first, PROTEST), (second, OTHER)):
        rows = compared[compared.leans_to == name]
        notes = (
            f"In {one:.0%} of {first} articles, and {other:.0%} of {second} articles"
            for one, other in zip(rows.first_share, rows.second_share, strict=True)
        )
        traces.append(bars(rows.term, rows.log_odds, notes, marker_color=colour, name=chart_label(name)))
    reading = (
        f"Terms to the right set **{literal(first)}** apart, and terms to the left **{literal(second)}**, by log-odds. "
        "The longer the bar, the surer the difference."
    )
    figure = bar_chart(traces, len(compared), title="Log-odds")
    show_chart(figure, compared, reading, "terms-compared")
