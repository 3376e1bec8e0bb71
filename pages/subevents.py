"""Subevent phrases: browse them, find them in a collection, see how they were mined, and mine others."""

import streamlit as st

from micnn.ui.subevent_charts import show_comparison, show_growth
from micnn.ui.subevent_phrases import show_in_collection, show_phrases
from micnn.ui.subevent_sources import TAB, choose_results, show_folder_form, show_mining_form

st.title("Subevents")
st.caption("The physical acts that make up a protest, like burning tires or chanting slogans, learned from the news.")
results, is_shipped = choose_results()
for note in results.notes():
    st.warning(note)

names = ["Phrases", "In your collection", "How they were found", "Do they help?", "Mine your own"]
phrases, collection, growth, comparison, mining = st.tabs(names, key=TAB, on_change="rerun")
if phrases.open:
    with phrases:
        show_phrases(results)
elif collection.open:
    with collection:
        show_in_collection(results)
elif growth.open:
    with growth:
        show_growth(results)
elif comparison.open:
    with comparison:
        show_comparison(results, is_shipped)
else:
    left, right = mining.columns(2, gap="large")
    with left:
        show_mining_form()
    with right:
        show_folder_form()
