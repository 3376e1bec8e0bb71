"""All text here is invented."""

import random

import pytest

from micnn.errors import ArticleError
from micnn.text.document import MAX_CHARACTERS, read_document
from micnn.text.tokens import Vocabulary


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize(
    ("language", "headline"),
    [
        ("es", "Vecinos bloquean la carretera por falta de agua"),
        ("es", "Paro docente"),
        ("en", "Nurses walk out over pay"),
        ("pt", "Professores entram em greve no Recife"),
    ],
)
def test_language_of_a_bare_headline(language, headline, case):
    assert read_document(case(headline)).language == language


@pytest.mark.parametrize(
    "text",
    [
        "Des milliers de personnes ont manifesté hier à Lyon contre la réforme.",
        "Migliaia di studenti hanno sfilato ieri per le strade della città.",
        "Milers de veïns es van manifestar ahir contra els desnonaments del barri.",
        "Tausende Menschen haben gestern gegen die Reform demonstriert.",
        "Тысячи людей вышли вчера на площадь.",
        "昨天数千人在广场上抗议。",
    ],
)
def test_other_languages_are_refused(text):
    with pytest.raises(ArticleError, match="does not support"):
        read_document(text)


@pytest.mark.parametrize("given", ["pt", "PT", "pt-BR", "Portuguese"])
def test_language_can_be_overridden(given):
    assert read_document("Los maestros marcharon.", given).language == "pt"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no text"),
        (" \n\t\u00a0", "no text"),
        (None, "no text"),
        (float("nan"), "no text"),
        ("12 345 ?!", "no words"),
        (b"marcha", "binary"),
        (random.Random(0).randbytes(4000).decode("latin-1"), "binary"),
        (random.Random(0).randbytes(4000).decode(errors="replace"), "binary"),
        ("a" * (MAX_CHARACTERS + 1), "limit is 1,000,000"),
    ],
    ids=range(9),
)
def test_unusable_text_gets_a_reason(text, message):
    with pytest.raises(ArticleError, match=message):
        read_document(text)


def test_case_accents_and_soft_hyphens_do_not_change_tokens():
    encode = Vocabulary(["manifestacion"]).encode
    spellings = ["Manifestación", "MANIFESTACION", "manifestacio\u0301n", "manifes\u00adtación", "manifes-\ntación"]
    assert set(map(encode, spellings)) == {encode("manifestacion")}
    assert encode("marcha") != encode("manifestacion")
