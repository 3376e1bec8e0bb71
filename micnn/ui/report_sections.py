"""The Evaluation page's sections on key sentences, on population and type, and on held-out sets."""

import pandas as pd
import streamlit as st

from micnn.evaluation.catalogue import CHOOSERS, METHODS
from micnn.evaluation.summaries import MEASURES
from micnn.languages import LANGUAGES
from micnn.ui.charts import download_csv, show_chart
from micnn.ui.cross_validation import DOTS, choose_measure, show_cells, show_scores, show_table
from micnn.ui.fold_figures import fold_dots, held_out_figure
from micnn.ui.literal import literal
from micnn.ui.painting import let_paint
from micnn.ui.report import ShownReport, show_missing

_PICKS = {"first_pick": "The first pick", "any_pick": "At least one pick", "all_picks": "Share of picks"}
_CODINGS = {"population": "Population", "event_type": "Type"}
_HELD_OUT = {
    **MEASURES,
    **{f"f1_{code}": f"F1, {name}" for code, name in LANGUAGES.items()},
    "calibration_error": "Calibration error",
    "best_sentence": "Best sentence is key",
    "highlight_f1": "Highlight F1",
    "planned_f1": "Planned F1",
    **{f"{coding}_accuracy": f"{name} accuracy" for coding, name in _CODINGS.items()},
}
_TABLE_5_ROWS = 15


@st.fragment
def _show_picks(shown: ShownReport) -> None:
    picks, measure = shown.report.picks, choose_measure(_PICKS, "pick_measure")
    st.markdown(f"{_PICKS[measure]}: how often is it a sentence that was marked as reporting the event?")
    let_paint()
    panels = {
        f"{name} ({round(rows.articles.mean()):,} articles a fold)": rows.set_index(["chooser", "fold"])[measure]
        for name, rows in picks.groupby("set", sort=False)
    }
    origin = " The key sentences of dev are model-labelled; the others' were marked by people." * shown.is_shipped
    show_chart(fold_dots(panels, CHOOSERS), picks, f"{DOTS} Each fold's MI-CNN reads the articles.{origin}", "figure-4")


def _show_extremes(sentences: pd.DataFrame) -> None:
    titles = {
        "sentence": "Sentence",
        "score": "Score",
        "keywords": "Keywords",
        "start_end": "Start/end",
        "id": "Article",
    }
    for end, heading in (("highest", "Highest scores"), ("lowest", "Lowest scores among those with a protest word")):
        rows = sentences[sentences.end == end].sort_values("score", ascending=end == "lowest").head(_TABLE_5_ROWS)
        st.markdown(f"**{heading}**")
        shown = rows[list(titles)].assign(score=rows.score.map("{:.4f}".format))
        for column in ("keywords", "start_end"):
            shown[column] = shown[column].map({True: "Yes", False: "No"})
        show_table(
            shown.rename(columns=titles),
            "Scored by an MI-CNN that never saw the article. Yes means that this way of choosing picks it too.",
            f"table-5-{end}",
        )


def show_key_sentences(shown: ShownReport) -> None:
    report = shown.report
    st.subheader("How much do the key sentences alone tell?", anchor=False)
    st.markdown(
        "An SVM reads only a fifth of each article: the sentences that the paper's MI-CNN scores highest, those with "
        "most protest words, the first and last, or random ones."
    )
    if report.metrics.method.isin(CHOOSERS).any():
        show_scores(shown, CHOOSERS, 4)
    else:
        show_missing("Table 4", "Add it with `micnn evaluate --methods table-4`.")
    st.subheader("Do they pick the right sentences? (Figure 4)", anchor=False)
    if len(report.picks):
        _show_picks(shown)
    else:
        show_missing("marked sentences to check", "Give `micnn evaluate` a `key_sentences` column.")
    st.subheader("The sentences themselves (Table 5)", anchor=False)
    if len(report.sentences):
        _show_extremes(report.sentences)
    elif shown.is_shipped:
        st.markdown("The shipped report holds no article text. Run `micnn evaluate` on your own articles to see it.")
    else:
        show_missing("Table 5", "Add it with `micnn evaluate --methods table-5`.")


def show_coding(shown: ShownReport) -> None:
    coding = shown.report.coding
    if not len(coding):
        show_missing("scores for population and type", "They need a `population` or `event_type` column.")
        return
    for name, rows in coding.groupby("coding", sort=False):
        st.subheader(_CODINGS[str(name)], anchor=False)
        scores = rows.set_index(["method", "fold"])
        show_chart(
            fold_dots(
                {"Accuracy": scores.accuracy, "Macro-F1": scores.macro_f1},
                {method: METHODS.get(method, method) for method in rows.method},
            ),
            rows,
            f"{DOTS} *Accuracy* is the share of articles coded rightly; *macro-F1* counts rare classes as much as "
            "common ones.",
            f"coding-{name}",
        )


@st.fragment
def _show_held_out_chart(scores: pd.DataFrame, names: dict[str, str], measures: dict[str, str]) -> None:
    measure = choose_measure({key: title for key, title in measures.items() if "f1_" not in key}, "held_out_measure")
    st.markdown(f"{measures[measure]} on each set. {'Lower' if 'error' in measure else 'Higher'} is better.")
    let_paint()
    reading = "A bar is missing where the set has no such labels, or the method gives no such answer."
    show_chart(held_out_figure(scores, names, measure), scores, reading, "held-out")


def show_held_out(shown: ShownReport) -> None:
    scores = shown.report.held_out
    if not len(scores):
        show_missing("held-out sets", "Add one with `micnn evaluate --held-out FILE --model FOLDER`.")
        return
    names = {"model": shown.model_name, "svm": METHODS["svm"], "word-list": METHODS["word-list"]}
    measures = {key: title for key, title in _HELD_OUT.items() if key in scores and scores[key].notna().any()}
    st.info(
        f"**This is not cross-validation.** It is the {shown.model_name.lower()} on separate sets of articles, "
        "beside an SVM and a word list that learned from the corpus."
        + " Each set labelled by people has its own idea of a protest."
        * shown.is_shipped
    )
    _show_held_out_chart(scores, names, measures)
    columns = st.columns(2, gap="large")
    for place, (name, rows) in enumerate(scores.groupby("set", sort=False)):
        table = rows.set_index("method").reindex([key for key in names if key in set(rows.method)])[list(measures)]
        table = table.rename(index=names, columns=measures).T.dropna(how="all")
        with columns[place % 2]:
            st.subheader(literal(str(name)), anchor=False)
            st.caption(shown.about_set(str(name)))
            show_cells(table.map(lambda value: "" if pd.isna(value) else f"{value:.3f}").reset_index(names="Measure"))
    with st.container(horizontal=True, wrap=False):
        st.caption(
            "*Calibration error* is the mean gap between a probability and how often it comes true. *Best sentence* "
            "and *highlight F1* compare with the marked key sentences. *Population* and *type* are checked in the "
            "articles that were rightly flagged."
        )
        download_csv(scores, "held-out-scores")
