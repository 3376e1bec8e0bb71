"""The classes side by side, as in the paper's Table 6."""

from collections import defaultdict

import pandas as pd
import streamlit as st

from micnn.extraction.terms.table import FEWEST_ARTICLES
from micnn.highlight import escape
from micnn.languages import LANGUAGES
from micnn.ui.charts import download_csv
from micnn.ui.literal import literal
from micnn.ui.term_choices import View
from micnn.ui.term_search import show_search

_READINGS = {
    "paper": "A term ranks high if the class uses it often and other articles seldom do: mentions × log(all articles "
    "/ articles with it). Words of every protest can still top every column; log-odds drops them.",
    "log_odds": "A term ranks high if the class's articles are likelier to hold it than the other classes' are, "
    "and enough of them show it.",
}


def _show_empty_classes(view: View) -> None:
    classes = defaultdict(list)
    for name, reason in view.empty.items():
        classes[reason].append(f"**{literal(name)}**")
    reasons = "; ".join(f"{', '.join(names)} ({reason})" for reason, names in classes.items())
    is_small = any(0 < view.table.sizes[name] < view.fewest for name in view.empty)
    need = f" A ranking needs {view.fewest} articles." if is_small else ""
    st.info(f"No terms in {LANGUAGES[view.language]} for {reasons}.{need}", icon=":material/visibility_off:")


def _column_html(view: View, name: str, count: int) -> str:
    terms = view.table.top_scores(name, view.score, view.names, count)
    best = max(terms.values())
    buttons = (
        f'<button title="Rank {rank}, score {score:,.1f}" style="--score:{score / best:.0%}">{escape(term)}</button>'
        for rank, (term, score) in enumerate(terms.items(), start=1)
    )
    heading = f"<header><b>{escape(name)}</b><small>{view.table.sizes[name]:,} articles</small></header>"
    return f"<section>{heading}{''.join(buttons)}</section>"


@st.fragment
def _show_columns(view: View) -> None:
    count = st.slider("Terms a class", 5, 30, 10, key="terms-count", width=200, persist_state="session")
    # Plain HTML is painted several times sooner than st.dataframe.
    columns = "".join(_column_html(view, name, count) for name in view.ranked)
    st.html(f'<div class="micnn-terms" translate="no">{columns}</div>')
    table, ranking = view.table, (view.score, view.names, count)
    few = f" Under {FEWEST_ARTICLES} articles, a ranking tells of a few stories, not of the class."
    caution = few if any(table.sizes[name] < FEWEST_ARTICLES for name in view.ranked) else ""
    with st.container(horizontal=True, wrap=False):
        st.caption(
            f"Each column is a class, best term first; the shading is the score. {_READINGS[view.score]}{caution} "
            "Click a term to look it up."
        )
        download_csv(lambda: pd.concat(table.ranking(name, *ranking) for name in view.ranked), "terms-by-class")


def show_table_and_search(view: View) -> None:
    if view.ranked:
        _show_columns(view)
    if view.empty:
        _show_empty_classes(view)
    st.subheader("Look up a term", anchor=False)
    show_search(view)
