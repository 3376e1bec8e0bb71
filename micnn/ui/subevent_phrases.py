"""Browse subevent phrases, and follow one to the sentences of a collection that hold it."""

from functools import lru_cache

import pandas as pd
import streamlit as st

from micnn.extraction.subevents.lexicon import Lexicon
from micnn.extraction.subevents.results import STEPS, Results
from micnn.extraction.subevents.sightings import Sighting, find_sightings, split_at_phrase
from micnn.highlight import escape
from micnn.languages import LANGUAGES
from micnn.text.folding import fold
from micnn.ui.charts import download_csv
from micnn.ui.collections import pick_collection
from micnn.ui.literal import literal
from micnn.ui.painting import let_paint
from micnn.workspace import Collection, Filter, load_index

_SENTENCES_SHOWN = 50
_COLUMNS = {
    "phrase": st.column_config.TextColumn("Phrase", help="It stands for every tense and number."),
    "language": st.column_config.TextColumn("Language"),
    "count": st.column_config.NumberColumn("Sentences", help="How many of the mined sentences hold the phrase."),
    "step": st.column_config.TextColumn("Found by", help="The step of mining that first found it."),
    "association": st.column_config.NumberColumn(
        "Times commoner in protests", format="%.1f×", help="The mined articles against those that the filter left out."
    ),
}


@st.fragment
def show_phrases(results: Results) -> None:
    phrases = results.phrases
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        names = {"": "All"} | {code: LANGUAGES[code] for code in results.report["languages"]}
        language = st.segmented_control("Language", names, default="", format_func=names.__getitem__, required=True)
        fewest = st.select_slider("Seen in at least this many sentences", (1, 3, 5, 10, 20, 50), width=300)
        words = fold(st.text_input("Search", placeholder="tires", width=240)).split()
    shown = phrases[phrases["count"] >= fewest]
    if language:
        shown = shown[shown.language == language]
    if words:
        shown = shown.loc[[all(word in fold(phrase) for word in words) for phrase in shown.phrase]]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{len(shown):,}** of {len(phrases):,} phrases", width="content")
        download_csv(shown, "subevents")
    let_paint()
    table = shown.assign(language=shown.language.map(LANGUAGES), step=shown.step.map({"seed": "A seed", **STEPS}))
    st.dataframe(table, hide_index=True, column_order=_COLUMNS, column_config=_COLUMNS, height=520, placeholder="")


@lru_cache(maxsize=len(LANGUAGES))
def _sightings(
    collection: Collection, revision: int, keys: tuple[int, ...], language: str, wordings: tuple[str, ...]
) -> dict[str, list[Sighting]]:
    articles = ((entry.key, entry.analysis["sentences"]) for entry in collection.entries(keys))
    return find_sightings(articles, Lexicon(wordings, language))


def _search(collection: Collection, results: Results, least: float) -> dict[tuple[str, str], list[Sighting]]:
    """Return the sightings of each phrase and language, commonest first."""
    index, found = load_index(collection), dict[tuple[str, str], list[Sighting]]()
    for language in LANGUAGES:
        keys = tuple(index.keys[index.select(Filter(probability=(least, 1.0), languages=(language,)))].tolist())
        sightings = _sightings(collection, index.revision, keys, language, tuple(results.wordings(language)))
        found |= {(wording, language): sentences for wording, sentences in sightings.items()}
    return dict(sorted(found.items(), key=lambda item: (-len(item[1]), item[0])))


def _show_sentences(collection: Collection, wording: str, language: str, sightings: list[Sighting]) -> None:
    def rows(chosen: list[Sighting]) -> list[dict[str, str | None]]:
        entries = {entry.key: entry for entry in collection.entries({sighting.article for sighting in chosen})}
        return [
            {"id": entries[key].row.article.id, "title": entries[key].title, "sentence": sentence}
            for key, sentence in chosen
            if key in entries
        ]

    st.subheader(literal(wording), anchor=False)
    blocks = []
    for row in rows(sightings[:_SENTENCES_SHOWN]):
        before, phrase, after = map(escape, split_at_phrase(row["sentence"] or "", wording, language))
        source = escape(f"{row['title']} ({row['id']})")
        blocks.append(f'<p>{before}<b class="micnn-subevent">{phrase}</b>{after}<br><small>{source}</small></p>')
    with st.container(height=420, border=False):
        st.html(f'<div class="micnn-sightings" translate="no">{"".join(blocks)}</div>')
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"{len(blocks):,} of {len(sightings):,} sentences, likeliest protests first.", width="content")
        download_csv(lambda: rows(sightings), "subevent-sentences")


@st.fragment
def _show_sightings(collection: Collection, found: dict[tuple[str, str], list[Sighting]]) -> None:
    table = pd.DataFrame(
        [(wording, LANGUAGES[language], len(sightings)) for (wording, language), sightings in found.items()],
        columns=["Phrase", "Language", "Sentences"],
    )
    left, right = st.columns([2, 3], gap="large")
    with left:
        st.caption(f"Phrases found: {len(table):,}. Click one to read its sentences.")
        # A key that follows the phrases, so that a selection never outlives its table.
        key = f"sightings-{hash(tuple(found))}"
        picked = st.dataframe(table, hide_index=True, on_select="rerun", selection_mode="single-cell", key=key)
        download_csv(table, "subevents-in-collection")
    wording, language = list(found)[next((row for row, _ in picked["selection"]["cells"]), 0)]
    with right:
        _show_sentences(collection, wording, language, found[wording, language])


def show_in_collection(results: Results) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        with st.container(width=420):
            collection = pick_collection()
        if collection is None:
            return
        only_protests = st.toggle("Only likely protests", True)
    with st.spinner("Looking for the phrases…"):
        found = _search(collection, results, 0.5 if only_protests else 0.0)
    if found:
        _show_sightings(collection, found)
    else:
        st.info("None of the phrases occurs in these articles.")
