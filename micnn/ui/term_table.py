"""The classes side by side, as in the paper's Table 6."""

from collections import defaultdict

import pandas as pd
import streamlit as st

from micnn.extraction.terms.table import FEWEST_ARTICLES
from micnn.languages import LANGUAGES
from micnn.ui.charts import download_csv
from micnn.ui.literal import literal
from micnn.ui.term_choices import View
from micnn.ui.term_search import look_up

_READINGS = {
    "paper": "mentions in the class × log(all articles / articles with the term). Words that every protest uses "
    "can top every column; log-odds leaves them out.",
    "log_odds": "how much likelier the class's articles are to hold the term than the other classes' are, "
    "discounted where few articles show it.",
}


def _show_empty_classes(view: View) -> None:
    classes = defaultdict(list)
    for name, reason in view.empty.items():
        classes[reason].append(f"**{literal(name)}**")
    reasons = "; ".join(f"{', '.join(names)} ({reason})" for reason, names in classes.items())
    st.info(f"No terms in {LANGUAGES[view.language]} for {reasons}.", icon=":material/visibility_off:")


def _show_columns(view: View) -> None:
    table, ranking = view.table, (view.score, view.names, view.count)
    columns = {f"{name} ({table.sizes[name]:,})": table.top_terms(name, *ranking) for name in view.ranked}
    length = max(map(len, columns.values()))
    cells = {heading: terms + [""] * (length - len(terms)) for heading, terms in columns.items()}
    # A key that follows the cells, so that a selection never outlives its table.
    key = f"terms-{hash(str(cells))}"

    def look_up_cell() -> None:
        for row, heading in st.session_state[key]["selection"]["cells"]:
            look_up(cells.get(heading, [""] * length)[row])

    st.dataframe(
        pd.DataFrame(cells, range(1, length + 1)),
        height="content",
        row_height=30,
        key=key,
        on_select=look_up_cell,
        selection_mode="single-cell",
    )
    few = f" Under {FEWEST_ARTICLES} articles, a ranking tells of a few stories, not of the class."
    caution = few if any(table.sizes[name] < FEWEST_ARTICLES for name in view.ranked) else ""
    with st.container(horizontal=True, wrap=False):
        st.caption(
            f"A column a class (with its number of articles), best term first, by {_READINGS[view.score]}{caution} "
            "Click a term to look it up."
        )
        download_csv(lambda: pd.concat(table.ranking(name, *ranking) for name in view.ranked), "terms-by-class")


def show_side_by_side(view: View) -> None:
    if view.ranked:
        _show_columns(view)
    if view.empty:
        _show_empty_classes(view)
