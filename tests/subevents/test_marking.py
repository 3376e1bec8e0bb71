import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from micnn.extraction.parsed import ParsedSentence
from micnn.extraction.subevents import find_subevents
from micnn.extraction.subevents.lexicon import Lexicon
from micnn.extraction.subevents.sightings import find_sightings, split_at_phrase
from micnn.text.pipelines import parse

WORDINGS = {
    "en": ["burn tires", "block roads", "throw stones", "throw bottles", "clash with police", "march through streets"],
    "es": ["quemar llantas", "bloquear carretera", "cerrar calles", "enfrentar con policía", "lanzar piedras"],
    "pt": ["queimar pneus", "bloquear rodovia", "atear fogo", "marchar por ruas", "queimar caminhão"],
}
LEXICONS = {language: Lexicon(wordings, language) for language, wordings in WORDINGS.items()}


def find(text, language, start=0, lexicons=LEXICONS):
    doc = next(parse([text], language, without=["ner"]))
    return find_subevents(ParsedSentence(3, start, doc), language, lexicons.get(language))


@pytest.mark.parametrize(
    ("language", "text", "phrases"),
    [
        ("en", "Youths were burning tyres and had blocked the main coastal road.", ["burn tires", "block roads"]),
        ("en", "They threw stones and bottles.", ["throw stones", "throw bottles"]),
        ("en", "Tires were burned outside the ministry.", ["burn tires"]),
        ("en", "FARMERS BLOCK ROAD", ["block roads"]),
        ("en", "They burnt dozens of tires.", ["burn tires"]),
        ("en", "Students clashed briefly with\nriot police.", ["clash with police"]),
        ("en", "They not only burned tires but also blocked a road.", ["burn tires", "block roads"]),
        ("en", "They did not burn tires, but they threw stones.", ["throw stones"]),
        ("en", "He did not deny that they threw stones.", ["throw stones"]),
        ("es", "Los vecinos queman una llanta y cierran la calle.", ["quemar llantas", "cerrar calles"]),
        ("es", "Piden que los choferes bloqueen las carreteras.", ["bloquear carretera"]),
        ("es", "Terminaron enfrentándose con la policia.", ["enfrentar con policía"]),
        ("es", "Sin embargo lanzaron piedras.", ["lanzar piedras"]),
        ("es", "No hubo acuerdo y quemaron llantas.", ["quemar llantas"]),
        ("pt", "Moradores bloqueiam a rodovia e ateiam fogo.", ["bloquear rodovia", "atear fogo"]),
        ("pt", "Eles marcharam pelas ruas e queimaram dois caminhões.", ["marchar por ruas", "queimar caminhão"]),
        ("pt", "Pneus foram queimados na entrada da cidade.", ["queimar pneus"]),
    ],
)
def test_a_phrase_is_found_in_any_inflection(language, text, phrases):
    assert [found["phrase"] for found in find(text, language)] == phrases


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "They didn't burn tires or block roads."),
        ("en", "They left without throwing stones."),
        ("en", "They threw no stones."),
        ("en", "No roads were blocked."),
        ("en", "None of the students from the college threw stones."),
        ("en", "The union denied blocking the road."),
        ("en", "They threw a party on the stones."),
        ("en", "The march through the streets is a local custom."),
        ("es", "No quemaron llantas ni bloquearon la carretera."),
        ("es", "Marcharon sin cerrar calles."),
        ("es", "Los maestros no van a bloquear la carretera."),
        ("es", "El dirigente negó haber lanzado piedras."),
        ("pt", "Os manifestantes não queimaram pneus nem bloquearam a rodovia."),
        ("pt", "Ninguém ateou fogo."),
    ],
)
def test_what_is_denied_or_only_looks_like_a_phrase_is_not_marked(language, text):
    assert find(text, language) == []


def test_offsets_point_into_the_article():
    article = "Título\n\nAyer  quemaron   varias llantas."
    [found] = find(article[8:], "es", start=8)
    assert (found["sentence"], article[found["start"] : found["end"]]) == (3, "quemaron   varias llantas")


@pytest.mark.parametrize(
    ("language", "text", "phrase"),
    [
        ("en", "The crowd was chanting a slogan.", "chant slogans"),
        ("es", "Los jóvenes lanzaban piedras.", "lanzar piedras"),
        ("pt", "Os moradores queimam pneus.", "queimar pneus"),
    ],
)
def test_the_shipped_lexicon_is_the_default(language, text, phrase):
    assert [found["phrase"] for found in find(text, language, lexicons={})] == [phrase]


PIECES = ["not", "burned", "tires", "or", "and", "denied", "blocking", "roads", "\n", "  ", ",", "were", "😀", "of"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=14))
def test_any_span_runs_between_the_words_of_its_phrase(pieces):
    text = " ".join(pieces)
    for found in find(text, "en"):
        words = text[found["start"] : found["end"]].split()
        assert {words[0], words[-1]} in ({"burned", "tires"}, {"blocking", "roads"})


def test_a_phrase_leads_to_its_sentences():
    sentences = [{"text": text} for text in ("Nadie quemó llantas.", "Luego QUEMARON dos llantas viejas.")]
    [(wording, [sighting])] = find_sightings([(7, sentences)], LEXICONS["es"]).items()
    assert (wording, sighting.article) == ("quemar llantas", 7)
    assert split_at_phrase(sighting.sentence, wording, "es") == ("Luego ", "QUEMARON dos llantas", " viejas.")
