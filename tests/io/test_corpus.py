import pandas as pd
import pytest

from micnn import MicnnError
from micnn.io.corpus import read_corpus

SPANISH = "Los vecinos del barrio alto cerraron la avenida durante toda la mañana y pidieron agua."
ENGLISH = "The council opened a new library beside the river on Monday."
FRENCH = "Les habitants du quartier ont bloqué la route pendant toute la matinée pour réclamer de l'eau."


@pytest.fixture
def table(tmp_path):
    def write(**columns):
        pd.DataFrame(columns).to_csv(tmp_path / "a.csv", sep=";", index=False, encoding="cp1252")
        return tmp_path / "a.csv"

    return write


@pytest.mark.parametrize(
    "labels",
    [[1, 0], [1.0, 0.0], ["Yes", "NO"], ["SÍ ", "no"], ["sim", "Não"], [True, False], ["VERDADERO", "FALSO"]],
    ids=str,
)
def test_labels_are_read_however_they_are_spelled(table, labels):
    corpus = read_corpus(table(Texto=[SPANISH, ENGLISH], Etiqueta=labels))
    assert list(corpus) == ["id", "text", "language", "label", "group"]
    assert (corpus.label.tolist(), corpus.language.tolist()) == ([1, 0], ["es", "en"])


def test_classes_get_one_spelling_and_copies_one_group(table):
    corpus = read_corpus(
        table(
            text=[SPANISH, f"{SPANISH} Fin.", ENGLISH],
            label=[1, 1, 0],
            Status=["Reported", "reported", "none"],
            Población=["general_population", "LABOR", ""],
            Type=["Água", "agua ", "N/A"],
        )
    )
    assert corpus.status.tolist() == ["reported", "reported", "none"]
    assert corpus.population.dropna().tolist() == ["General Population", "Labor"]
    assert corpus.event_type.dropna().tolist() == ["Água", "Água"]
    assert corpus.group[0] == corpus.group[1] != corpus.group[2]


@pytest.mark.parametrize("marked", ["[[4, 11]]", "4-11", "vecinos"])
def test_key_sentences_follow_the_text_when_a_title_goes_before_it(table, marked):
    corpus = read_corpus(
        table(title=["Corte", "Books"], text=[SPANISH, ENGLISH], label=[1, 0], key_sentences=[marked, ""])
    )
    ((start, end),) = corpus.key_sentences[0]
    assert (corpus.text[0][start:end], corpus.key_sentences[1]) == ("vecinos", [])


def test_rows_that_cannot_be_used_are_reported(table):
    messages = []
    corpus = read_corpus(table(text=[SPANISH, "", ENGLISH, FRENCH], label=["1", "1", "", "0"]), notify=messages.append)
    assert corpus.text.tolist() == [SPANISH]
    for expected in ("3 of 4 rows", "row 3: The article has no text", "row 4: The article has no label", "row 5"):
        assert expected in messages[0]


def test_columns_can_be_named(table):
    corpus = read_corpus(table(a=[ENGLISH], b=[SPANISH], c=["y"]), {"text": "b", "label": "c"})
    assert (corpus.text[0], corpus.label[0]) == (SPANISH, 1)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"text": [SPANISH], "mark": [1]}, "no label column among 'text', 'mark'"),
        ({"n": [3], "label": [1]}, "No column of text"),
        ({"text": [SPANISH], "label": ["quizá"]}, "row 2: the label 'quizá'"),
        ({"text": [SPANISH], "label": [""]}, "No row can be used"),
        ({"text": [SPANISH], "label": [1], "key_sentences": ["[[0, 900]]"]}, "row 2: the key sentences"),
    ],
)
def test_refusals_name_the_cause(table, columns, message):
    with pytest.raises(MicnnError, match=message):
        read_corpus(table(**columns))
