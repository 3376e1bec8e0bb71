"""The paper's Table 6: the terms of each population and type, in the training corpus or the user's articles."""

import streamlit as st

from micnn.ui.term_charts import show_one_class, show_two_classes
from micnn.ui.term_choices import ask_for_source, ask_for_view
from micnn.ui.term_table import show_table_and_search

st.title("Terms")
st.caption("The words that key sentences use for each group that protests, and for each kind of demand.")
source = ask_for_source()
view = source and ask_for_view(source)
if not view:
    st.stop()

show_table_and_search(view)
if view.ranked:
    one, two = st.columns(2, gap="large")
    with one:
        st.subheader("One class", anchor=False)
        show_one_class(view)
    with two:
        st.subheader("Two classes compared", anchor=False)
        show_two_classes(view)
