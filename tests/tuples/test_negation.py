"""Whatever the style, no tuple may assert an act that its sentence denies."""

import itertools
import random
import re

import pytest

from micnn.extraction.parsed import ParsedSentence
from micnn.extraction.tuples import STYLES, extract_tuples
from micnn.text.pipelines import parse

# Subjects; acts as past, infinitive and object; frames that deny the act; words that show a denial.
GRAMMARS = {
    "es": (
        ["los maestros", "los vecinos del barrio", "las enfermeras", "los mineros de la sección de Oaxaca"],
        [
            ("bloquearon", "bloquear", "la carretera"),
            ("ocuparon", "ocupar", "el edificio"),
            ("marcharon", "marchar", "por la avenida"),
            ("quemaron", "quemar", "llantas y cartones"),
        ],
        [
            "{who} no {did} {what}.",
            "{who} nunca {did} {what}.",
            "{who} tampoco {did} {what} el martes.",
            "{who} -no {did} {what}- siguen en huelga.",
            "{who} no gritaron consignas ni {did} {what}.",
            "{who} jamás gritaron o {did} {what}.",
            "{who} no lograron {do} {what}.",
            "{who} decidieron no {do} {what}.",
            "{who} se negaron a {do} {what}.",
            "{who} protestaron sin {do} {what}.",
            "ni los alumnos ni {who} {did} {what}.",
            "ninguno de {who} quiso {do} {what}.",
            "nadie dijo que {who} {did} {what}.",
            "el alcalde no confirmó que {who} {did} {what}.",
            "el alcalde negó que {who} {did} {what}.",
            "no es cierto que {who} {did} {what}.",
            "en ningún momento {who} {did} {what}.",
            "{who}, que no {did} {what}, piden diálogo.",
        ],
        r"no|ni|nunca|jamás|tampoco|nadie|ning\w+|sin|neg\w+",
    ),
    "en": (
        ["the teachers", "the residents of the district", "the nurses", "the miners from the north of Chile"],
        [
            ("blocked", "block", "the road"),
            ("occupied", "occupy", "the building"),
            ("marched", "march", "through the city"),
            ("burned", "burn", "tyres and boxes"),
        ],
        [
            "{who} didn't {do} {what}.",
            "{who} didn’t {do} {what} on Tuesday.",
            "{who} cannot {do} {what}.",
            "{who} never {did} {what}.",
            "{who} did not chant slogans or {do} {what}.",
            "{who} did not chant, sing or {do} {what}.",
            "{who} never chanted or {did} {what}.",
            "{who} neither chanted nor {did} {what}.",
            "{who} did not, however, {do} {what}.",
            "{who} did not manage to {do} {what}.",
            "{who} decided not to {do} {what}.",
            "{who} refused to {do} {what}.",
            "no one {did} {what}.",
            "nobody who knew {who} {did} {what}.",
            "none of {who} {did} {what}.",
            "neither the students nor {who} {did} {what}.",
            "the mayor did not say {who} {did} {what}.",
            "the mayor denied that {who} {did} {what}.",
            "there is no evidence that {who} {did} {what}.",
            "at no time did {who} {do} {what}.",
        ],
        r"no|not|\w+n['’]t|cannot|never|neither|nor|none|nobody|refused|denied",
    ),
    "pt": (
        ["os professores", "os moradores do bairro", "as enfermeiras", "os operários da fábrica de Recife"],
        [
            ("bloquearam", "bloquear", "a estrada"),
            ("ocuparam", "ocupar", "o prédio"),
            ("marcharam", "marchar", "pela avenida"),
            ("queimaram", "queimar", "pneus e caixas"),
        ],
        [
            "{who} não {did} {what}.",
            "{who} nao {did} {what}.",
            "{who} nunca {did} {what}.",
            "{who} não gritaram nem {did} {what}.",
            "{who} não conseguiram {do} {what}.",
            "{who} decidiram não {do} {what}.",
            "{who} recusaram-se a {do} {what}.",
            "{who} protestaram sem {do} {what}.",
            "nem os alunos nem {who} {did} {what}.",
            "ninguém quis {do} {what}.",
            "ninguém disse que {who} {did} {what}.",
            "o prefeito não confirmou que {who} {did} {what}.",
            "o prefeito negou que {who} {did} {what}.",
            "em nenhum momento {who} {did} {what}.",
        ],
        r"n[ãa]o|nem|nunca|ninguém|nenhum|sem|negou|recusaram",
    ),
}
SPELLINGS = [lambda text: text[0].upper() + text[1:], str.upper, lambda text: text.replace(" ", "\n")]


@pytest.mark.parametrize("language", GRAMMARS)
def test_a_denied_act_is_never_asserted(language):
    subjects, acts, frames, denial = GRAMMARS[language]
    generator = random.Random(0)
    cases = [
        (generator.choice(SPELLINGS)(frame.format(who=who, did=did, do=do, what=what)), f"{did}|{do}")
        for frame, who, (did, do, what) in itertools.product(frames, subjects, acts)
    ]
    docs = list(parse([sentence for sentence, _ in cases], language, without=("ner",)))
    for style in STYLES:
        mentions, lost = 0, []
        for doc, (sentence, act) in zip(docs, cases, strict=True):
            for one in extract_tuples(ParsedSentence(0, 0, doc), language, style):
                written = f"{one['arg1']} ; {one['relation']} ; {one['arg2']}".lower()
                if re.search(rf"\b({act})\b", written):
                    mentions += 1
                    if not re.search(rf"\b({denial})\b", written):
                        lost.append((style, sentence, written))
        assert lost == []
        # Finding nothing would pass too.
        assert mentions > len(cases) / 2


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("language", "sentence", "relation"),
    [
        ("es", "Los maestros no marcharon, pero bloquearon la carretera.", "bloquearon"),
        ("es", "Los maestros que no cobran bloquearon la carretera.", "bloquearon"),
        ("es", "Sin embargo, los maestros bloquearon la carretera.", "bloquearon"),
        ("es", "Los maestros no aceptaron la oferta y bloquearon la carretera.", "bloquearon"),
        ("en", "The teachers did not march but blocked the road.", "blocked"),
        ("pt", "Os professores protestaram no centro e bloquearam a estrada.", "bloquearam"),
    ],
)
def test_negation_does_not_spread_to_what_did_happen(tuples_of, style, language, sentence, relation):
    assert relation in [found[1] for found in tuples_of(sentence, language, style)]


@pytest.mark.parametrize("style", STYLES)
def test_a_negated_list_is_not_split(tuples_of, style):
    found = tuples_of("Police reported no arrests and injuries.", "en", style)
    assert [arg2[:10] for _, _, arg2 in found] == ["no arrests"]
