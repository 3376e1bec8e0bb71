"""Probabilities of articles that a model never saw: their spread, what a threshold costs, and their calibration."""

import streamlit as st

from micnn.languages import LANGUAGES
from micnn.ui.charts import download_csv
from micnn.ui.literal import literal
from micnn.ui.painting import let_paint
from micnn.ui.probability_charts import probabilities_of, show_calibration, show_histograms, show_threshold, sources
from micnn.ui.report import show_corpus, show_missing, shown_report

st.title("Probabilities")
st.caption("What does a probability mean, and where should the threshold go?")
shown = shown_report()
names = sources(shown)
if not names:
    show_missing("probabilities yet", "Run `micnn evaluate` again to finish it.")
    st.stop()

with st.container(horizontal=True, vertical_alignment="bottom"):
    source = st.selectbox("Method", names, format_func=names.__getitem__, width=300)
    present = shown.made(probabilities_of, source, None).language.unique()
    languages = ["", *(code for code in LANGUAGES if code in present)]
    language = st.selectbox("Language", languages, format_func=lambda code: LANGUAGES.get(code, "All"), width=200)
    rows = shown.made(probabilities_of, source, language)
    download_csv(rows, "probabilities")
if source.is_held_out:
    st.info(f"**Not cross-validation.** {shown.about_set(source.name)}")
else:
    show_corpus(shown)

st.subheader(f"Figure 3: {literal(names[source])}, {len(rows):,} articles", anchor=False)
let_paint()
show_histograms(rows, shown.positive)
left, right = st.columns(2, gap="large")
with left:
    st.subheader("Choose a threshold", anchor=False)
    if not source.is_held_out:
        used = shown.report.metrics.threshold[shown.report.metrics.method == source.name]
        st.caption(f"On the Evaluation page, each fold chose its own: from {used.min():.2f} to {used.max():.2f}.")
    show_threshold(rows.label.to_numpy(), rows.probability.to_numpy(), shown.positive)
with right:
    st.subheader("Do the probabilities come true?", anchor=False)
    show_calibration(rows, shown.positive)
