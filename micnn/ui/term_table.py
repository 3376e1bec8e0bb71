"""The classes side by side, as in the paper's Table 6."""

from collections import defaultdict

import pandas as pd
import streamlit as st

from micnn.extraction.terms.table import FEWEST_ARTICLES
from micnn.languages import LANGUAGES
from micnn.ui.charts import download_csv
from micnn.ui.literal import literal
from micnn.ui.term_choices import View
from micnn.ui.term_search import look_up, show_search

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


def _show_columns(view: View, count: int) -> None:
    table, ranking = view.table, (view.score, view.names, count)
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
            f"Each column is a class, with its number of articles. {_READINGS[view.score]}{caution} "
            "Click a term to look it up."
        )
        download_csv(lambda: pd.concat(table.ranking(name, *ranking) for name in view.ranked), "terms-by-class")


@st.fragment
def show_table_and_search(view: View) -> None:
    """The two are one fragment, because a click in the table fills the search."""
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", wrap=False):
        st.markdown(view.about, width="stretch")
        count = st.slider("Terms a class", 5, 30, 10, key="terms-count", width=160, persist_state="session")
    if view.ranked:
        _show_columns(view, count)
    if view.empty:
        _show_empty_classes(view)
    st.subheader("Look up a term", anchor=False)
    show_search(view)
