from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from micnn.cards import event_card_html, tuples_html, verdict_html
from micnn.highlight import article_html
from micnn.records import ROLES, failed_analysis
from micnn.text.sentences import split_sentences


def analysis_of(text, **changes):
    sentences = [
        {"start": start, "end": end, "text": text[start:end], "probability": 0.9, "key": index % 2 == 0}
        for index, (start, end) in enumerate(split_sentences(text, "en"))
    ]
    verdict = {"language": "en", "probability": 0.9, "is_protest": True, "sentences": sentences}
    return failed_analysis(None, "") | verdict | changes


def value(text, start, end):
    return {"text": text[start:end], "start": start, "end": end, "value": None}


def parsed(html):
    return BeautifulSoup(html, "html.parser", preserve_whitespace_tags={"article"})


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.data(), st.lists(st.sampled_from([*"aÉß <>&\"'$*\n\t", ". B", "<b>", "&amp;", "😀"]), min_size=1))
def test_marks_never_change_the_text(data, pieces):
    text = "A" + "".join(pieces)
    offsets = st.integers(0, len(text))
    event = {role: [value(text, *sorted(data.draw(st.tuples(offsets, offsets))))] for role in ROLES}
    page = parsed(article_html(text, analysis_of(text, event=event), ["e", "<", "("]))
    assert page.get_text() == text
    assert {tag.name for tag in page.find_all()} <= {"article", "div", "span", "mark"}


def test_a_role_inside_another_shows_on_top_and_both_are_tagged():
    text = "They demand that the mayor resign."
    event = {"demands": [value(text, 12, 33)], "targets": [value(text, 17, 26)]}
    spans = parsed(article_html(text, analysis_of(text, event=event))).select(".micnn-role")
    assert [(span.text, span["class"][-1], span.get("data-tag")) for span in spans] == [
        ("that ", "micnn-demands", None),
        ("the mayor", "micnn-targets", "against"),
        (" resign", "micnn-demands", "why"),
    ]


def test_keywords_match_word_starts_in_any_case_and_accent():
    text = "La POLICÍA y los policias, no la expolicía. Toma\nde tierras."
    marked = parsed(article_html(text, analysis_of(text), ["policia", "toma de", " "])).select(".micnn-keyword")
    assert [span.text for span in marked] == ["POLICÍA", "policias", "Toma\nde"]


def test_cards_keep_markup_as_text_and_link_to_the_sentence():
    text = "Quiet day. Then <img src=x> marched."
    found = {"sentence": 1, "arg1": "<img src=x>", "relation": "marched", "arg2": ""}
    analysis = analysis_of(text, event={"participants": [value(text, 16, 27)]}, tuples=[found])
    article = parsed(article_html(text, analysis))
    for card in map(parsed, (event_card_html(analysis), tuples_html(analysis))):
        assert not card.find("img")
        assert "<img src=x>" in card.text
        assert article.select_one(card.a["href"]).text == "Then <img src=x> marched."


def test_the_verdict_says_how_few_articles_a_rare_class_rests_on():
    analysis = analysis_of("Reporters marched.", population_probabilities={"Media": 0.7, "Labor": 0.3})
    words = parsed(verdict_html(analysis, 0.5, {"population": {"Media": 7, "Labor": 900}})).text
    assert "Media was learned from only 7 articles" in words
    assert "Labor was" not in words


def test_a_planned_protest_is_told_from_none():
    for planned, words in ((0.8, "Announces a planned protest"), (0.1, "Reports no protest")):
        analysis = analysis_of("A strike is called.", is_protest=False, probability=0.1, planned_probability=planned)
        assert words in verdict_html(analysis, 0.5, {})
