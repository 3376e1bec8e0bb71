import random
import re
import textwrap
import unicodedata
from itertools import pairwise

import pytest

from micnn import Analyzer
from micnn.languages import LANGUAGES, facts
from micnn.records import ROLES

SPANISH = (
    "Unos 300 maestros marcharon ayer en Oaxaca para exigir al gobierno estatal el pago de sus salarios. "
    "La policía lanzó gases lacrimógenos y doce manifestantes fueron detenidos."
)
ENGLISH = (
    "Thousands of nurses marched in Leeds on Tuesday to demand higher pay from the government. "
    "Police fired tear gas and 14 protesters were arrested."
)
PORTUGUESE = (
    "Cerca de dois mil estudantes marcharam ontem em Curitiba e exigiram do governo a redução da tarifa. "
    "A polícia usou balas de borracha e cinco manifestantes foram detidos."
)
ARTICLES = {"es": SPANISH, "en": ENGLISH, "pt": PORTUGUESE}


def texts(record, role):
    return [value["text"] for value in record[role]]


def values(record, role):
    return [value["value"] for value in record[role]]


@pytest.mark.parametrize(
    ("language", "who", "where", "why", "whom", "size"),
    [
        ("es", "maestros", "Oaxaca", "pago de sus salarios", "gobierno estatal", ("Unos 300", 300)),
        ("en", "nurses", "Leeds", "higher pay", "government", ("Thousands", 2000)),
        ("pt", "estudantes", "Curitiba", "redução da tarifa", "governo", ("Cerca de dois mil", 2000)),
    ],
)
def test_every_role_is_filled(record_of, language, who, where, why, whom, size):
    record = record_of(ARTICLES[language], language)
    named = [texts(record, role) for role in ("participants", "places", "demands", "targets")]
    assert named == [[who], [where], [why], [whom]]
    assert [(value["text"], value["value"]) for value in record["size"]] == [size]
    assert values(record, "actions") == ["march"]
    assert values(record, "date") == ["2019-03-05"]
    assert values(record, "demands") == ["for"]
    assert values(record, "outcomes") == ["police force", "arrests"]


def test_what_is_not_said_stays_empty(record_of):
    record = record_of("Los mineros protestaron.", "es")
    assert {role: texts(record, role) for role in ROLES if record[role]} == {
        "participants": ["mineros"],
        "actions": ["protestaron"],
    }


def test_an_article_without_key_sentences_has_an_empty_record(record_of):
    assert record_of(SPANISH, "es", key=()) == {role: [] for role in ROLES}


@pytest.mark.parametrize(
    ("language", "sentence", "outcomes"),
    [
        ("es", "No hubo detenidos ni heridos.", []),
        ("es", "No se reportaron heridos, detenidos ni muertos.", []),
        ("es", "La marcha terminó sin heridos, pero hubo tres detenidos.", ["arrests"]),
        ("es", "Ningún agente municipal resultó herido.", []),
        ("es", "Los maestros exigieron la libertad de los detenidos.", []),
        ("en", "No police officers were hurt and there were no arrests.", []),
        ("en", "No one was injured, but 14 protesters were arrested.", ["arrests"]),
        ("en", "Police said that marchers will be arrested.", []),
        ("pt", "Ninguém ficou ferido.", []),
        ("pt", "Não houve feridos, mas dois manifestantes foram presos.", ["arrests"]),
    ],
)
def test_denied_outcomes_are_left_out(record_of, language, sentence, outcomes):
    lead = ARTICLES[language].split(". ")[0]
    assert values(record_of(f"{lead}. {sentence}", language, key=(0, 1)), "outcomes") == outcomes


@pytest.mark.parametrize(
    ("language", "text", "actions"),
    [
        ("es", "Los estudiantes no marcharon, pero tomaron la rectoría.", ["occupation"]),
        ("es", "Los vecinos bloquearon la autopista y amenazaron con iniciar una huelga de hambre.", ["road block"]),
        ("es", "Los médicos protestaron hoy y realizarán una marcha.", ["protest"]),
        ("es", "Vecinos sin agua protestaron en Coro.", ["protest"]),
        ("es", "Los mineros continuarán la huelga.", ["strike"]),
        ("en", "Drivers rallied in March and will go on strike.", ["rally"]),
        ("en", "Teachers picketed the school but did not march.", ["picket"]),
        ("en", "Inmates began a hunger strike.", ["hunger strike"]),
        ("pt", "Os professores protestaram no centro e farão uma passeata.", ["protest"]),
    ],
)
def test_only_actions_that_happened_are_reported(record_of, language, text, actions):
    assert values(record_of(text, language), "actions") == actions


def test_a_demand_keeps_its_side(record_of):
    record = record_of("Los maestros marcharon en Puebla contra la reforma educativa.", "es")
    assert [(value["text"], value["value"]) for value in record["demands"]] == [("reforma educativa", "against")]


def test_a_value_is_listed_once(record_of):
    text = "Los maestros marcharon en Puebla. Los profesores marchan en Puebla. Los manifestantes siguen la marcha."
    record = record_of(text, "es", key=(0, 1, 2))
    assert [texts(record, role) for role in ("participants", "actions", "places")] == [
        ["maestros"],
        ["marcharon"],
        ["Puebla"],
    ]


@pytest.mark.parametrize(
    ("language", "text", "place"),
    [
        ("es", "Los maestros protestaron en el Monumento a la Revolución.", "Monumento a la Revolución"),
        ("es", "Los jubilados protestaron en la Plaza de Mayo.", "Plaza de Mayo"),
        ("es", "Los médicos protestaron en Santo Domingo.", "Santo Domingo"),
        ("es", "Los vecinos protestaron en la avenida 9 de Julio.", "avenida 9 de Julio"),
        ("en", "Nurses protested in St. Louis.", "St. Louis"),
    ],
)
def test_names_stay_whole_and_are_not_dates(record_of, language, text, place):
    record = record_of(text, language)
    assert (texts(record, "places"), record["date"]) == ([place], [])


@pytest.mark.parametrize(
    "reshape",
    [str.upper, lambda text: unicodedata.normalize("NFD", text), lambda text: "\r\n".join(textwrap.wrap(text, 45))],
    ids=["capitals", "decomposed accents", "hard wraps"],
)
def test_the_way_an_article_is_typed_changes_nothing(record_of, reshape):
    def essence(record):
        return {
            role: [unicodedata.normalize("NFC", " ".join(text.lower().split())) for text in texts(record, role)]
            for role in ROLES
        }

    assert essence(record_of(reshape(SPANISH), "es")) == essence(record_of(SPANISH, "es"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_jumble_of_words_gives_sound_spans(record_of, language):
    known = facts(language, "events")
    listed = " ".join([*known["nouns"].values(), *known["words"].values()]).split()
    odd = (
        re.findall(r"\w+", ARTICLES[language]) + list(",.()«»:%¶-\n") + ["anti-", "0", "31", "9999999", "😀", "\u200b"]
    )
    chance = random.Random(5)
    for _ in range(150):
        words = [chance.choice(odd if chance.random() < 0.7 else listed) for _ in range(chance.randint(1, 25))]
        text = f"x {' '.join(words)}"[chance.choice((0, 2)) :]
        for found in record_of(text, language, key=(0, 2)).values():
            assert all(value["text"] == text[value["start"] : value["end"]] != "" for value in found)
            assert all(before["end"] <= after["start"] for before, after in pairwise(found))


def test_the_analyzer_adds_the_record():
    assert texts(Analyzer(threshold=0).analyze(ENGLISH.split(". ")[0])["event"], "participants") == ["nurses"]


@pytest.mark.parametrize(
    ("language", "text", "name"),
    [
        ("es", "El Movimiento por la Paz marchó en Cuernavaca.", "Movimiento por la Paz"),
        ("es", "El Frente de Barrios en Lucha (FBL) marchó en Toluca. El FBL sigue.", "Frente de Barrios en Lucha"),
        ("pt", "A Frente Bairro Sem Medo protestou ontem no Recife.", "Frente Bairro Sem Medo"),
        ("en", "The Coalition for Clean Air rallied in Leeds.", "Coalition for Clean Air"),
    ],
)
def test_an_organisation_keeps_its_whole_name(record_of, language, text, name):
    assert texts(record_of(text, language), "participants") == [name]


def test_an_owner_can_be_a_value_unless_it_is_part_of_a_name(record_of):
    record = record_of("Thousands gathered in Cairo's Tahrir Square to demand the president's resignation.", "en")
    assert (texts(record, "places"), texts(record, "targets")) == (["Cairo", "Tahrir Square"], ["president"])
    record = record_of("Nurses picketed the Children's Hospital in Boston.", "en")
    assert texts(record, "places") == ["Children's Hospital", "Boston"]
    assert "Children" not in texts(record, "targets")
