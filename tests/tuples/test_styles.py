import random

import pytest

from micnn.errors import MicnnError
from micnn.extraction.parsed import ParsedSentence
from micnn.extraction.tuples import STYLES, extract_tuples
from micnn.text.pipelines import parse

BOTH = [
    ("es", "Los maestros se manifestaron en la plaza.", [("Los maestros", "se manifestaron en", "la plaza")]),
    (
        "es",
        "Los maestros se reunieron ayer frente al Congreso.",
        [("Los maestros", "se reunieron ayer frente al", "Congreso")],
    ),
    (
        "es",
        "Los vecinos han decidido bloquear la carretera.",
        [("Los vecinos", "han decidido bloquear", "la carretera")],
    ),
    (
        "es",
        "Los mineros ocuparon la plaza y exigieron salarios y pensiones.",
        [
            ("Los mineros", "ocuparon", "la plaza"),
            ("Los mineros", "exigieron", "salarios"),
            ("Los mineros", "exigieron", "pensiones"),
        ],
    ),
    (
        "es",
        "Los médicos, que exigen un aumento, bloquearon la avenida.",
        [("Los médicos", "exigen", "un aumento"), ("Los médicos", "bloquearon", "la avenida")],
    ),
    ("es", "LOS MAESTROS NO MARCHARON POR OAXACA", [("LOS MAESTROS", "NO MARCHARON POR", "OAXACA")]),
    ("es", "Los maestros\r\nbloquearon  la\ncarretera.", [("Los maestros", "bloquearon", "la carretera")]),
    (
        "en",
        "Hundreds of nurses were arrested by the police.",
        [("Hundreds of nurses", "were arrested by", "the police")],
    ),
    (
        "en",
        "The students, who oppose the fees, occupied the library.",
        [("The students", "oppose", "the fees"), ("The students", "occupied", "the library")],
    ),
    (
        "pt",
        "Os professores reuniram-se no centro e bloquearam a estrada.",
        [("Os professores", "reuniram-se no", "centro"), ("Os professores", "bloquearam", "a estrada")],
    ),
    ("pt", "Os sem terra ocuparam a fazenda.", [("Os sem terra", "ocuparam", "a fazenda")]),
]
ONLY_FULL = [
    ("es", "Marcharon cientos de maestros por la avenida.", ("cientos de maestros", "Marcharon por", "la avenida")),
    ("es", "Bloquearon la carretera.", ("[ellos]", "Bloquearon", "la carretera")),
    ("es", "No hubo heridos ni detenidos.", ("heridos ni detenidos", "No hubo", "")),
    ("es", "Ana Ruiz, líder del sindicato, convocó la marcha.", ("Ana Ruiz", "[ser]", "líder del sindicato")),
    ("es", "La policía usó gases para dispersar la marcha.", ("La policía", "usó … para dispersar", "la marcha")),
    ("en", "Ana Ruiz, the union leader, was arrested by police.", ("Ana Ruiz", "[is]", "the union leader")),
    (
        "en",
        "The drivers of the buses of the northern district of the city blocked the bridge.",
        ("The drivers of the buses of the northern district of the city", "blocked", "the bridge"),
    ),
    ("pt", "Não houve confrontos.", ("confrontos", "Não houve", "")),
]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("language", "sentence", "expected"), BOTH)
def test_both_styles_read_plain_sentences(tuples_of, style, language, sentence, expected):
    assert tuples_of(sentence, language, style) == expected


@pytest.mark.parametrize(("language", "sentence", "expected"), ONLY_FULL)
def test_the_parse_finds_what_tags_cannot(tuples_of, language, sentence, expected):
    assert expected in tuples_of(sentence, language, "full")
    assert expected not in tuples_of(sentence, language, "extrhech")


@pytest.mark.parametrize("style", STYLES)
def test_a_participle_is_a_relation(tuples_of, style):
    found = tuples_of("They joined a march organised by the union.", "en", style)
    assert ("a march", "organised by", "the union") in found


def test_an_extrhech_argument_has_one_extension(tuples_of):
    found = tuples_of("Los vecinos ocuparon la sede del partido en la capital del estado.", "es", "extrhech")
    assert found == [("Los vecinos", "ocuparon", "la sede del partido")]


def test_an_extrhech_relation_runs_on_through_a_noun(tuples_of):
    assert tuples_of("The nurses took part in the rally.", "en", "extrhech") == [
        ("The nurses", "took part in", "the rally")
    ]


def test_a_condition_is_not_reported_as_a_fact(tuples_of):
    found = tuples_of("If the mayor signs the law, the drivers will block the bridge.", "en")
    assert found == [("the drivers", "will block", "the bridge")]


def test_tuples_carry_their_sentence_and_refuse_an_unknown_style():
    sentence = ParsedSentence(7, 120, next(parse(["Nurses blocked the road."], "en")))
    assert [one["sentence"] for one in extract_tuples(sentence, "en")] == [7]
    with pytest.raises(MicnnError, match=r"'reverb'.*full or extrhech"):
        extract_tuples(sentence, "en", "reverb")


@pytest.mark.parametrize("language", ["es", "en", "pt"])
def test_word_salad_gives_only_words_of_the_sentence(language):
    sentences = " ".join(case[1] for case in BOTH + ONLY_FULL if case[0] == language)
    words = [*sentences.split(), *',;()"“”-\n', "no", "not"]
    generator = random.Random(0)
    texts = ["", " \n", "…", *(" ".join(generator.choices(words, k=generator.randint(1, 40))) for _ in range(150))]
    found = 0
    for doc in parse(texts, language, without=("ner",)):
        for style in STYLES:
            for one in extract_tuples(ParsedSentence(0, 0, doc), language, style):
                found += 1
                written = f"{one['arg1']} {one['relation']} {one['arg2']}".split()
                assert all(word.strip(',;()"“”-.…') in doc.text for word in written if word[0] != "["), one
    assert found > 100
