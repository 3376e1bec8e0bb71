import math
import random

import pytest

from micnn.extraction.terms.counting import Mentions, settle_terms
from micnn.extraction.terms.table import tabulate
from micnn.extraction.terms.words import Word


def table_of(articles, known=()):
    """Take (class, text) pairs whose words are their own lemmas, or names if they have a capital."""
    words = [[[Word(word, word if word.islower() else None) for word in text.split()]] for _, text in articles]
    classes = [name for name, _ in articles]
    return tabulate(Mentions(words).count(classes), classes, known)


FIVE = [
    ("Education", "protest student student teacher"),
    ("Education", "protest student teacher strike"),
    ("Labor", "protest strike wage strike"),
    ("Labor", "protest strike wage teacher"),
    ("Labor", "protest protest strike"),
]


def test_the_papers_score_is_as_worked_out_by_hand():
    # N = 5. student: 3 ln(5/2); teacher: 2 ln(5/3); wage: 2 ln(5/2); strike: 4 ln(5/4); protest: f ln(5/5) = 0.
    table = table_of(FIVE)
    education, labor = (table.ranking(name)[["term", "paper"]].to_numpy().tolist() for name in ("Education", "Labor"))
    assert education == [["student", 2.75], ["teacher", 1.02]]
    assert labor == [["wage", 1.83], ["strike", 0.89]]


def test_log_odds_are_as_worked_out_by_hand():
    # Each count is a side's own articles, plus both sides', plus a half.
    # student, in 2 of 2 against 0 of 3:
    #   ln(4.5 * 6.5 / (3.5 * 2.5)) / sqrt(1/4.5 + 1/6.5 + 1/3.5 + 1/2.5) = 1.207 / 1.030.
    # teacher, in 2 of 2 against 1 of 3:
    #   ln(5.5 * 4.5 / (2.5 * 4.5)) / sqrt(1/5.5 + 1/4.5 + 1/2.5 + 1/4.5) = 0.788 / 1.013.
    ranking = table_of(FIVE).ranking("Education", "log_odds")
    assert ranking[["term", "log_odds"]].to_numpy().tolist() == [["student", 1.17], ["teacher", 0.78]]


@pytest.mark.parametrize("seed", range(5))
def test_the_papers_score_agrees_with_plain_counting(seed):
    chance = random.Random(seed)
    articles = [(chance.choice("ABC"), " ".join(chance.choices("abcdefghijkl", k=6))) for _ in range(40)]
    table = table_of(articles)
    for name in "ABC":
        ranking = table.ranking(name, count=99)
        assert len(ranking) > 5
        assert ranking.paper.is_monotonic_decreasing
        for term, score in zip(ranking.term, ranking.paper, strict=True):
            mentions = sum(text.count(term) for own, text in articles if own == name)
            assert score == round(mentions * math.log(40 / sum(term in text for _, text in articles)), 2)


def test_log_odds_drop_the_word_that_tops_every_class():
    articles = [("Medical", "march " * 9 + "nurse")] * 10 + [("Labor", "march " * 9 + "miner")] * 10
    table = table_of([*articles, *[("Medical", "quiet"), ("Labor", "quiet")] * 3])
    assert [table.top_terms(name)[0] for name in table.sizes] == ["march", "march"]
    assert {name: table.top_terms(name, "log_odds") for name in table.sizes} == {
        "Medical": ["nurse"],
        "Labor": ["miner"],
    }


def test_a_comparison_turns_round_with_its_classes():
    table = table_of(FIVE)
    one, other = table.compare("Education", "Labor"), table.compare("Labor", "Education")
    assert (one.term.iloc[0], one.leans_to.iloc[0], one.first_share.iloc[0]) == ("student", "Education", 1.0)
    assert dict(zip(one.term, one.log_odds, strict=True)) == dict(zip(other.term, -other.log_odds, strict=True))


def test_empty_classes_say_why():
    articles = [("Labor", "strike")] * 10 + [("Media", "reporter")] * 9 + [("Legal", word) for word in "abcdefghij"]
    table = table_of(articles, known=["Medical"])
    assert {name: table.why_empty(name) for name in table.sizes} == {
        "Medical": "no articles",
        "Labor": None,
        "Media": "only 9 articles",
        "Legal": "no term that stands out in two of its articles",
    }
    assert table_of(articles[:10]).why_empty("Labor", "log_odds") == "no other class to set it apart from"


def test_articles_without_a_class_or_a_word_do_no_harm():
    assert table_of([*FIVE, (None, "student student")]).ranking("Education").equals(table_of(FIVE).ranking("Education"))
    assert table_of([(None, "strike")], ["Labor"]).search("strike") == []
    assert table_of([("Labor", "")]).top_terms("Labor") == []


def test_names_are_ranked_only_on_request():
    table = table_of([("Labor", "Oruro miner")] * 2 + [("Media", "reporter")])
    assert table.top_terms("Labor") == ["miner"]
    assert table.top_terms("Labor", names=True) == ["Oruro", "miner"]


def test_spellings_settle_on_one_term():
    words = [Word("obreros", "obrero")] * 3 + [Word("obreros", "obreros"), Word("Obreros", None), Word("OBREROS", None)]
    assert set(settle_terms(words).values()) == {"obrero"}
    assert set(settle_terms([Word("Potosí", None)] * 2 + [Word("POTOSI", None)]).values()) == {"Potosí"}


def test_search_takes_any_case_accents_inflection_or_start():
    words = [
        Word("exigieron", "exigir"),
        Word("policías", "policía"),
        Word("policial", "policial"),
        Word("La Paz", None),
    ]
    table = tabulate(Mentions([[words]]).count(["Labor"]), ["Labor"])
    assert table.search(" EXIGIERON ") == table.search("exigir") == ["exigir"]
    assert table.search("policia") == ["policía", "policial"]
    assert table.search("paz") == ["La Paz"]
    assert table.search("") == table.search("|") == table.search("(.*") == []
    assert table.similar("exijir") == ["exigir"]
