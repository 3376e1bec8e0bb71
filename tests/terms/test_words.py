import pytest

from micnn.extraction.terms.counting import settle_terms
from micnn.extraction.terms.words import find_words


def terms_of(sentence, language, outlet=None):
    [[words]] = find_words([[sentence]], language, [outlet])
    terms = settle_terms(words)
    return [terms[word] for word in words]


@pytest.mark.parametrize(
    ("language", "sentence", "terms"),
    [
        ("en", "(Reuters) — On Monday 200 nurses blocked the roads © #strike, CNN reported.", "nurse block road"),
        ("es", "Los maestros bloquearon ayer las calles • según informó La Jornada.", "maestro bloquear calle"),
        (
            "pt",
            "Os professores ocuparam na terça-feira (12) as escolas, diz a Agência Brasil.",
            "professor ocupar escola",
        ),
    ],
)
def test_terms_are_lemmas_without_stop_words_dates_outlets_or_symbols(language, sentence, terms):
    assert terms_of(sentence, language) == terms.split()


def test_compounds_stay_whole_and_a_month_is_no_march():
    assert terms_of("Students held anti-government rallies on March 3.", "en")[2:] == ["anti-government", "rally"]


def test_rare_plurals_become_singular():
    assert terms_of("Los ejidatarios bloquearon la mina.", "es")[0] == "ejidatario"
    assert "counter-protester" in terms_of("Police held back the counter-protesters.", "en")


def test_an_outlets_name_in_lower_case_is_a_word():
    assert "jornada" in terms_of("Los obreros convocaron la jornada de lucha.", "es")


def test_names_stay_whole_and_an_articles_own_outlet_goes():
    sentence = "Farmers marched in Sri Lanka, according to the Harbour Courier."
    assert terms_of(sentence, "en") == ["farmer", "march", "Sri Lanka", "Harbour Courier"]
    assert terms_of(sentence, "en", "Harbour Courier") == ["farmer", "march", "Sri Lanka"]
