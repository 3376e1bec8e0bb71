"""Look up a term: which classes use it and, in a collection, the sentences that hold it."""

import re

import pandas as pd
import streamlit as st

from micnn.highlight import escape
from micnn.languages import LANGUAGES
from micnn.ui.article import show_article
from micnn.ui.charts import OTHER, download_csv, show_chart
from micnn.ui.errors import errors_shown
from micnn.ui.literal import literal
from micnn.ui.term_charts import bar_chart, bars
from micnn.ui.term_choices import View
from micnn.workspace.terms import CollectionTerms, Passage

_SEARCH = "terms-search"
# Sends the term that is clicked in the side-by-side table.
_CLICKED = "terms-clicked"
_CLICKS = """
export default ({ setTriggerValue, parentElement }) => {
  const send = ({ target }) => {
    if (target.matches(".micnn-terms button")) {
      setTriggerValue("term", target.textContent);
      parentElement.scrollIntoView({ behavior: "smooth", block: "center" });
    }
  };
  document.addEventListener("click", send);
  return () => document.removeEventListener("click", send);
};
"""
_SENTENCES_AT_ONCE = 10
_FORMS_SHOWN = 8
_LONGEST_SEARCH = 100


def _look_up(term: str | None) -> None:
    if term:
        st.session_state[_SEARCH] = term


def _listen_for_clicks() -> None:
    listener = st.components.v2.component("term_clicks", js=_CLICKS, isolate_styles=False)
    listener(key=_CLICKED, width="content", on_term_change=lambda: _look_up(st.session_state[_CLICKED].get("term")))


def _show_profile(view: View, term: str) -> None:
    profile = view.table.profile(term, view.score, view.names, view.ranked)
    forms = view.table.forms(term)
    written = ", ".join(forms[:_FORMS_SHOWN]) + (" and others" if len(forms) > _FORMS_SHOWN else "")
    st.markdown(
        f"**{literal(term)}** is in the key sentences of **{profile.articles.sum():,}** of "
        f"{profile.class_articles.sum():,} articles, written as *{literal(written)}*."
    )
    notes = [
        f"{articles:,} of {size:,}" + ("" if pd.isna(rank) else f" · rank {rank:,}")
        for articles, size, rank in zip(profile.articles, profile.class_articles, profile["rank"], strict=True)
    ]
    trace = bars(
        profile["class"], profile.share, notes, marker_color=OTHER, text=notes, textposition="outside", cliponaxis=False
    )
    axis = {"title": "Share of the class's articles", "tickformat": ".1~%", "range": [0, 1.35 * profile.share.max()]}
    reading = "A bar is the share of a class's articles that hold the term; the rank is its place in that class's list."
    show_chart(bar_chart([trace], len(profile), **axis), profile, reading, "term-in-classes")


def _marked(passage: Passage) -> str:
    forms = (r"\s+".join(map(re.escape, form.split())) for form in sorted(passage.forms, key=len, reverse=True))
    pieces = map(escape, re.split(rf"(?<!\w)({'|'.join(forms)})(?!\w)", passage.sentence))
    return "".join(f"<b>{piece}</b>" if at % 2 else piece for at, piece in enumerate(pieces))


@st.dialog("The article", width="large")
def _open_article(passage: Passage) -> None:
    show_article(passage.entry.row.article.text, passage.entry.analysis, passage.forms)


def _show_sentences(own: CollectionTerms, term: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        used = sorted({own.classes[article] or "" for article, _ in own.places(term)})
        places = own.places(term, st.selectbox("Sentences of", used, None, placeholder="All classes", width=240))
        pages = -(-len(places) // _SENTENCES_AT_ONCE)
        page = st.number_input(f"Page, of {pages:,}", 1, pages, key=f"page-{term}", width=160) if pages > 1 else 1
    shown = places[(page - 1) * _SENTENCES_AT_ONCE : page * _SENTENCES_AT_ONCE]
    for number, passage in enumerate(own.passages(term, shown)):
        article = passage.entry.row.article
        about = " · ".join(str(part) for part in (passage.class_name, article.date, passage.entry.title) if part)
        with st.container(horizontal=True, wrap=False):
            st.html(f'<p class="micnn-passage" translate="no">{_marked(passage)}<br><small>{escape(about)}</small></p>')
            if st.button("Article", key=f"terms-article-{number}", type="tertiary", icon=":material/article:"):
                _open_article(passage)

    def rows() -> list[dict[str, object]]:
        return [
            {"term": term, "class": name, "sentence": sentence, "id": entry.row.article.id, "title": entry.title}
            for entry, name, sentence, _ in own.passages(term, places)
        ]

    with st.container(horizontal=True, wrap=False):
        st.caption(f"{len(shown):,} of the {len(places):,} key sentences that hold it, likeliest protests first.")
        download_csv(rows, "term-sentences")


def _say_not_found(view: View, typed: str) -> None:
    scope = "are not in the key sentences" if view.own else "are in the key sentences of fewer than two articles"
    st.info(
        f"There is no term **{literal(typed)}** in {LANGUAGES[view.language]}. "
        f"Stop words, dates, outlets and words that {scope} are not listed."
    )
    if similar := view.table.similar(typed):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Did you mean", width="content")
            for term in similar:
                st.button(literal(term), key=f"terms-similar-{term}", on_click=_look_up, args=(term,))


@st.fragment
def show_search(view: View) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        typed = st.text_input(
            "Search for a term",
            key=_SEARCH,
            placeholder="A word in any form, or its start",
            label_visibility="collapsed",
            icon=":material/search:",
            width=340,
        ).strip()[:_LONGEST_SEARCH]
        found = view.table.search(typed)
        term = found[0] if found else None
        if len(found) > 1:
            term = st.pills(
                "Matches", found, default=term, required=True, format_func=literal, label_visibility="collapsed"
            )
        _listen_for_clicks()
    if term and view.own:
        profile, sentences = st.columns([2, 3], gap="large")
        with sentences, errors_shown():
            _show_sentences(view.own, term)
        with profile:
            _show_profile(view, term)
    elif term:
        with st.container(width=760):
            _show_profile(view, term)
    elif typed:
        _say_not_found(view, typed)
