"""The paper's Table 6: the terms of each population and type, in the training corpus or the user's articles."""

import streamlit as st

from micnn.paths import ASSETS
from micnn.ui.errors import errors_shown
from micnn.ui.term_charts import show_one_class, show_two_classes
from micnn.ui.term_choices import ask_for_source, ask_for_view
from micnn.ui.term_table import show_table_and_search

VIEWS = {"Side by side": show_table_and_search, "One class": show_one_class, "Two classes compared": show_two_classes}


@st.fragment
@errors_shown()
def browse() -> None:
    source = ask_for_source()
    if view := source and ask_for_view(source):
        st.markdown(view.about)
        for tab, show in zip(st.tabs(list(VIEWS), key="terms-view", on_change="rerun"), VIEWS.values(), strict=True):
            if tab.open:
                with tab:
                    show(view)


st.html(ASSETS / "styles" / "terms.css")
st.title("Terms")
st.caption("The words that key sentences use for each group that protests, and for each kind of demand.")
browse()
