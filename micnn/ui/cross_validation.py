"""The Evaluation page's comparison of methods on whole articles."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st
from plotly.graph_objects import Figure

from micnn.evaluation.catalogue import METHODS
from micnn.evaluation.report import Report
from micnn.evaluation.summaries import (
    MEASURES,
    curves,
    paired_difference,
    paper_table,
    scores_by_language,
    tuning_table,
)
from micnn.languages import LANGUAGES
from micnn.ui.charts import download_csv, show_chart
from micnn.ui.fold_figures import curve_figure, difference_figure, fold_dots
from micnn.ui.literal import literal
from micnn.ui.painting import let_paint
from micnn.ui.report import ShownReport, show_missing

DOTS = "The diamond is the mean, the bar one standard deviation, and the small points are the folds. Right is better."


def show_cells(table: pd.DataFrame) -> None:
    # One Markdown block: st.table makes one of each cell, and the browser revisits them all at every click.
    header, *rows = ("|".join(literal(str(cell)) for cell in row) for row in [table.columns, *table.to_numpy()])
    st.markdown("\n".join(f"|{line}|" for line in [header, "|".join("-" * table.shape[1]), *rows]))


def show_table(table: pd.DataFrame, how_to_read: str, name: str) -> None:
    """Show a small table as text, with a line on how to read it and its download."""
    show_cells(table)
    with st.container(horizontal=True, wrap=False):
        st.caption(how_to_read)
        download_csv(table, name)


def choose_measure(measures: Mapping[str, str], key: str) -> Any:
    options, label = list(measures), measures.__getitem__
    default = "f1" if "f1" in measures else options[0]
    return st.segmented_control("Measure", options, default=default, required=True, format_func=label, key=key)


def show_scores(shown: ShownReport, names: dict[str, str], number: int) -> None:
    """Show the paper's Table 3 or 4, as a chart of the folds and as a table."""
    rows = shown.report.metrics[shown.report.metrics.method.isin(names)]
    scores = rows.set_index(["method", "fold"])
    show_chart(
        fold_dots({title: scores[measure] for measure, title in MEASURES.items()}, names),
        rows,
        f"{DOTS} *Precision* is the share of flagged articles that are {shown.positive} articles, *recall* the share "
        f"of {shown.positive} articles that are flagged, and *F1* balances the two.",
        f"table-{number}-folds",
    )
    st.markdown(f"**Table {number}, beside the paper's**")
    show_table(
        paper_table(shown.report, names),
        "Mean ± standard deviation over the folds. **The paper's figures are from another corpus** (Wang et al. 2016: "
        "23,554 Spanish articles, 16% of them protests), so compare the order of the methods, not the numbers.",
        f"table-{number}",
    )


def _difference_figure(report: Report, first: str, second: str, measure: str) -> Figure:
    return difference_figure(paired_difference(report, first, second, measure))


@st.fragment
def _show_difference(shown: ShownReport, methods: list[str]) -> None:
    first_choice = "mi-cnn" if "mi-cnn" in methods else methods[-1]
    second_choice = "svm" if "svm" in methods and first_choice != "svm" else methods[0]
    with st.container(horizontal=True):
        first = st.selectbox("Method", methods, methods.index(first_choice), format_func=METHODS.__getitem__)
        second = st.selectbox("Compared with", methods, methods.index(second_choice), format_func=METHODS.__getitem__)
        measure = choose_measure(MEASURES, "difference_measure")
    folds, low, high = shown.made(paired_difference, first, second, measure)
    if first == second or len(folds) < 2:
        st.markdown("Choose two different methods that have both finished at least two folds.")
        return
    verdict = "so chance may explain it" if low <= 0 <= high else "so chance is an unlikely cause"
    st.markdown(
        f"**{METHODS[first]}** scores **{abs(folds.mean()):.3f} {'higher' if folds.mean() >= 0 else 'lower'}** in "
        f"{MEASURES[measure]} than {METHODS[second]}, and is ahead in {(folds > 0).sum()} of {len(folds)} folds. "
        f"The 95% interval is {low:+.3f} to {high:+.3f}, {verdict}."
    )
    let_paint()
    show_chart(
        shown.made(_difference_figure, first, second, measure),
        lambda: folds.rename(f"{measure}: {first} minus {second}").reset_index(),
        "Both methods saw the same articles in each fold. Above zero, the first is better; the line is the interval.",
        "paired-difference",
    )


def _language_figure(report: Report, by_language: pd.DataFrame, measure: str) -> Figure:
    scores = by_language.set_index(["method", "fold"])
    panels = {
        f"{LANGUAGES[code]} ({count:,} articles)": scores[measure][scores.language == code]
        for code, count in report.about["languages"].items()
        if (scores.language == code).any()
    }
    return fold_dots(panels, METHODS)


@st.fragment
def _show_languages(shown: ShownReport) -> None:
    measure = choose_measure(MEASURES, "language_measure")
    st.markdown(f"{MEASURES[measure]} in each language. Every method was trained on all languages together.")
    let_paint()
    table = shown.made(scores_by_language)
    show_chart(_language_figure(shown.report, table, measure), table, DOTS, "by-language")


def show_methods(shown: ShownReport) -> None:
    report = shown.report
    folds_done = report.metrics.method.value_counts()
    methods = [method for method in METHODS if method in folds_done]
    if not methods:
        show_missing("cross-validation yet", "Run `micnn evaluate` again to finish it.")
        return
    if folds_done.min() < report.about["folds"]:
        st.warning("Some folds are not finished. Run the same `micnn evaluate` command again to resume.")
    st.subheader(f"Which method finds the {shown.positive} articles?", anchor=False)
    show_scores(shown, METHODS, 3)
    if len(methods) > 1:
        st.subheader("Is the difference real?", anchor=False)
        _show_difference(shown, methods)
    if len(report.about["languages"]) > 1:
        st.subheader("By language", anchor=False)
        _show_languages(shown)
    st.subheader("Precision against recall", anchor=False)
    show_chart(
        curve_figure(shown.made(curves)),
        shown.made(curves),
        "Each line follows a method from a strict threshold (left) to a lenient one. Nearer the top right is better.",
        "precision-recall",
    )
    with st.expander("Settings and time"):
        show_table(
            shown.made(tuning_table),
            "What each fold chose on a tenth of its training articles, never on those that it is judged on. Times are "
            "CPU seconds to train, tune and test; MI-SVM and GICF also need the CNN, and the SVM needs lemmas.",
            "settings",
        )
