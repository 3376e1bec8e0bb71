"""The user's retrained models, each beside the shipped one, to switch to or delete."""

from pathlib import Path

import pandas as pd
import streamlit as st
from plotly import graph_objects as go

from micnn.highlight import percent
from micnn.retraining.comparison import IN_USE, NEW, SHIPPED, Balance, Comparison, load_comparison
from micnn.retraining.shelf import comparison_file, delete_model, saved_models
from micnn.ui.charts import NEUTRAL, OTHER, PROTEST, download_csv, show_chart
from micnn.ui.errors import errors_shown
from micnn.ui.literal import literal
from micnn.ui.resources import current_model_folder, use_model

_MODELS = {SHIPPED: ("Shipped model", NEUTRAL), IN_USE: ("Your earlier model", OTHER), NEW: ("New model", PROTEST)}
_SCORES = {"precision": "Precision", "recall": "Recall", "f1": "F1", "average_precision": "Average precision"}
_CODINGS = {"population": "Population right", "event_type": "Type right"}
_FEW_ARTICLES = 100


def _show_balance(balance: Balance) -> None:
    counts = f"It mends {balance.gained:,} of the shipped model's mistakes and makes {balance.lost:,} new ones."
    if not any(balance):
        st.info("**No difference.** Both models give the same verdict on every held-out article.")
    elif not balance.is_clear:
        st.info(f"**Too close to call.** {counts} Chance alone could give such a split.")
    elif balance.gained > balance.lost:
        st.success(f"**The new model is better on these articles.** {counts}")
    else:
        st.warning(f"**The new model is worse on these articles.** {counts}")


def _side_by_side(comparison: Comparison, scores: pd.DataFrame) -> pd.DataFrame:
    articles = comparison.articles
    protests, others = int(articles.label.sum()), int((articles.label == 0).sum())
    totals = {"found": ("Protests found", protests), "false_alarms": ("False alarms", others)}
    totals |= {f"{key}_right": (name, articles[key].count()) for key, name in _CODINGS.items() if key in articles}
    rows = {name: [f"{count:,} of {total:,}" for count in scores[key]] for key, (name, total) in totals.items()}
    rows |= {name: [f"{score:.2f}" for score in scores[key]] for key, name in _SCORES.items()}
    return pd.DataFrame.from_dict(rows, orient="index", columns=[_MODELS[model][0] for model in scores.index])


def _show_scores(scores: pd.DataFrame) -> None:
    figure = go.Figure()
    for model, row in scores[list(_SCORES)].iterrows():
        name, colour = _MODELS[model]
        figure.add_bar(
            x=list(_SCORES.values()), y=row.tolist(), name=name, marker_color=colour, texttemplate="%{y:.2f}"
        )
    figure.update_layout(
        height=260,
        margin={"l": 0, "r": 0, "t": 30, "b": 0},
        yaxis={"range": [0, 1], "hoverformat": ".2f"},
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
    )
    reading = (
        "Higher is better. Precision: flagged articles that are protests. Recall: protests that are flagged. "
        "F1 joins the two; average precision says how well protests are ranked first."
    )
    show_chart(figure, scores.round(4).reset_index(), reading, "model-comparison")


def _show_articles(comparison: Comparison) -> None:
    articles = comparison.most_changed()
    with st.expander("The held-out articles"):
        table = {
            "Article": articles.headline,
            "Your label": articles.label.map({1: "protest", 0: "not protest"}),
            **{_MODELS[model][0]: articles[model].map(percent) for model in comparison.models},
        }
        st.dataframe(table, hide_index=True)
        with st.container(horizontal=True, wrap=False):
            st.caption("Each model's probability of a protest. The articles on which they differ most come first.")
            download_csv(articles, "held-out-articles")


def _show_comparison(comparison: Comparison) -> None:
    held, protests = len(comparison.articles), int(comparison.articles.label.sum())
    basis = (
        f"Trained on {comparison.trained_on:,} articles of **{literal(comparison.source)}**, and compared on "
        f"**{held:,} held-out articles**, {protests:,} of them protests."
    )
    if held < _FEW_ARTICLES:
        basis += f" That is few: one protest more or less moves recall by {1 / max(1, protests):.2f}."
    st.markdown(basis)
    _show_balance(comparison.balance())
    scores = comparison.scores()
    table, chart = st.columns(2, gap="large")
    table.table(_side_by_side(comparison, scores), border="horizontal")
    if comparison.in_use:
        table.caption(
            f"Your earlier model is {literal(comparison.in_use)}. It may have been trained on some of these "
            "articles, which would flatter it."
        )
    with chart:
        _show_scores(scores)
    _show_articles(comparison)


@st.dialog("Delete this model?")
@errors_shown()
def _confirm_deleting(model: Path) -> None:
    st.markdown(f"**{literal(model.name)}** is deleted for good. Your collections and decisions stay.")
    if st.button("Delete the model", type="primary"):
        delete_model(model)
        if current_model_folder() == model:
            use_model(None)
        st.rerun()


def show_retrained_models() -> None:
    if not (models := {model.name: model for model in saved_models()}):
        return
    st.subheader("Your retrained models", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model = models[st.selectbox("Retrained model", models, width=420)]
        is_in_use = model == current_model_folder()
        is_chosen = st.button("In use" if is_in_use else "Switch to this model", type="primary", disabled=is_in_use)
        if st.button("Delete", icon=":material/delete:", type="tertiary"):
            _confirm_deleting(model)
    if is_chosen:
        use_model(model)
        st.rerun()
    if is_in_use:
        st.caption(
            "New articles are scored by it. A collection keeps its scores until you analyse it again on its page."
        )
    if comparison := load_comparison(comparison_file(model)):
        _show_comparison(comparison)
    else:
        st.caption("This model was not trained on this page, so it has no comparison.")
