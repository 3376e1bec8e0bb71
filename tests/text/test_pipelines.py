import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from micnn.text import pipelines
from micnn.text.lemmas import lemmatize
from micnn.text.pipelines import ensure_pipeline, parse

SENTENCE = "Los médicos de Buenos Aires bloquearon la avenida y exigieron un aumento."


def reading(doc):
    words = [token for token in doc if not token.is_space]
    return [(token.lemma_.lower(), token.pos_, token.dep_, words.index(token.head), token.ent_type_) for token in words]


def test_the_speed_ups_change_no_annotation():
    text = "Os professores de Recife ocuparam a praça e exigiram salários melhores."
    assert reading(next(parse([text], "pt"))) == reading(spacy.load(ensure_pipeline("pt"))(text))


@pytest.mark.parametrize(
    "variant",
    [
        SENTENCE.upper(),
        SENTENCE.replace(" ", "\r\n"),
        "  " + SENTENCE.replace(" ", "\u00a0") + "\n",
        SENTENCE.replace("bloque", "blo\u00adque"),
        unicodedata.normalize("NFD", SENTENCE),
    ],
)
def test_layout_and_capitals_do_not_change_the_parse(variant):
    clean, doc = parse([SENTENCE, variant], "es")
    assert doc.text == variant
    assert reading(doc) == reading(clean)


@settings(max_examples=120, deadline=None, derandomize=True)
@given(
    st.lists(
        st.text(max_size=8) | st.sampled_from([" ", "\n", "--", " -no", "``", "İSTANBUL ", "NO A LA LEY ", "x" * 130])
    ).map("".join)
)
def test_any_text_keeps_its_offsets(text):
    doc = next(parse([text], "es"))
    assert doc.text == text
    assert all(text[token.idx : token.idx + len(token)] == token.text for token in doc)


def test_an_endless_sentence_is_parsed_in_pieces():
    text = "los maestros bloquearon la avenida y " * 500 + "!" * 50_000
    doc = next(parse([text], "es", without=("ner",)))
    assert doc.text == text
    assert max(len(sentence) for sentence in doc.sents) <= 200


def test_components_can_be_left_out():
    doc = next(parse([SENTENCE], "es", without=("ner", "parser")))
    assert doc[1].lemma_ == "médico"
    assert not doc.ents
    assert not doc.has_annotation("DEP")
    assert next(parse([SENTENCE], "es")).ents


def test_threads_get_their_own_results_while_the_pipeline_is_replaced(monkeypatch):
    texts = [f"{count} maestros ocuparon {count} plazas." for count in range(2, 10)]
    expected = [reading(doc) for doc in parse(texts, "es")]
    old = pipelines._readers["es"]
    monkeypatch.setattr(pipelines, "_MOST_WORDS", len(old.nlp.vocab) - 1)
    monkeypatch.setattr(
        pipelines, "_load", lambda *arguments, load=pipelines._load: monkeypatch.undo() or load(*arguments)
    )
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda text: [reading(doc) for doc in parse([text] * 20, "es")], texts))
    assert found == [[one] * 20 for one in expected]
    assert pipelines._readers["es"] is not old


@pytest.mark.parametrize(
    ("language", "text", "lemmas"),
    [
        ("es", "Los indígenas van a manifestarse contra el acuerdo del Estado.", "indígena manifestar acuerdo estado"),
        ("es", "La policía bloqueó 3 calles (@alguien, www.ejemplo.org/1).", "policía bloquear calle"),
        ("pt", "Os sem-terra concentraram-se em apoio ao povo.", "sem-terra concentrar apoio povo"),
        ("en", "Many nurses didn’t say they were calling strikes.", "nurse call strike"),
        ("en", "", ""),
    ],
)
def test_lemmas_are_the_content_words(language, text, lemmas):
    assert list(lemmatize([text], language)) == [lemmas.split()]
