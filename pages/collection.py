"""Rank, filter, chart and export a collection."""

import streamlit as st

from micnn.ui import collection_actions as actions
from micnn.ui.collection_charts import show_histogram, show_timeline
from micnn.ui.collections import pick_collection
from micnn.ui.filters import choose_filter
from micnn.ui.listing import show_count, show_table
from micnn.ui.review import start_review
from micnn.workspace import load_index

st.title("Collection")
st.caption("Your articles, most likely protest first. Narrow them down, review them, and export an event table.")
picker, buttons = st.columns([2, 3], vertical_alignment="bottom")
with picker:
    collection = pick_collection()
if collection is None:
    st.stop()

chosen = choose_filter(collection)
index = load_index(collection)
positions = index.select(chosen)
show_count(index, positions, chosen)

with buttons, st.container(horizontal=True, horizontal_alignment="right"):
    if st.button("Review these", type="primary", icon=":material/fact_check:", disabled=not len(positions)):
        start_review(collection, chosen)
    exporting = st.button("Export", icon=":material/download:")
    action = st.menu_button("More", ("Rename", "Delete"))

if len(positions):
    show_table(index, positions, chosen)
    left, right = st.columns([2, 3], gap="medium")
    with left:
        show_histogram(index, positions, chosen.grouped)
    with right:
        show_timeline(index, positions, chosen.grouped)
else:
    st.info("No article passes these filters." if len(index) else "This collection has no analysed articles yet.")
actions.show_failed_rows(index)

if exporting:
    actions.export_dialog(collection, chosen)
elif action == "Rename":
    actions.rename_dialog(collection)
elif action == "Delete":
    actions.delete_dialog(collection)
# Last, because it waits for the model to load.
actions.offer_to_analyse_again(index)
