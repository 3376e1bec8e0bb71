"""Out-of-fold probabilities: how they spread, what a threshold costs, and whether they come true."""

import streamlit as st

from micnn.evaluation.catalogue import METHODS
from micnn.languages import LANGUAGES
from micnn.ui.charts import download_csv
from micnn.ui.probability_charts import out_of_fold, show_calibration, show_histograms, show_threshold
from micnn.ui.report import show_corpus, show_missing, shown_report

st.title("Probabilities")
st.caption("What does a probability mean, and where should the threshold go?")
shown = shown_report()
show_corpus(shown)
finished = set(shown.report.metrics.method)
methods = [method for method in METHODS if method in finished]
if not methods:
    show_missing("probabilities yet", "Run `micnn evaluate` again to finish it.")
    st.stop()

with st.container(horizontal=True, vertical_alignment="bottom"):
    method = st.selectbox("Method", methods, len(methods) - 1, format_func=METHODS.get, width=300)
    present = shown.made(out_of_fold, method, None).language.unique()
    languages = [None, *(code for code in LANGUAGES if code in present)]
    language = st.selectbox("Language", languages, format_func=lambda code: LANGUAGES.get(code, "All"), width=200)
    rows = shown.made(out_of_fold, method, language)
    st.markdown(f"{len(rows):,} articles, as scored by {METHODS[method]}", width="content")
    download_csv(rows, "probabilities")

st.subheader("How the probabilities spread (Figure 3)", anchor=False)
show_histograms(rows, shown.positive)
left, right = st.columns(2, gap="large")
with left:
    st.subheader("Choose a threshold", anchor=False)
    show_threshold(rows.label.to_numpy(), rows.probability.to_numpy(), shown.positive)
with right:
    st.subheader("Do the probabilities come true?", anchor=False)
    show_calibration(rows, shown.positive)
