"""`micnn terms`, the shipped tables and a collection's terms. The articles are invented."""

import json

import pandas as pd
import pytest
from typer.testing import CliRunner

from micnn.analyzer import Analyzer
from micnn.cli import app
from micnn.codebook import CLASSES
from micnn.errors import MicnnError
from micnn.extraction.terms.scores import SCORES
from micnn.extraction.terms.storage import load_terms
from micnn.io import Row
from micnn.languages import LANGUAGES
from micnn.records import Article
from micnn.workspace import Workspace, decide, import_rows
from micnn.workspace.terms import collection_terms, protests_by_language

QUIET = "The museum has a fine collection of teapots."


@pytest.fixture
def corpus():
    rows = [(f"Angry nurses marched to ward {number} in protest. {QUIET}", 1, "Medical") for number in range(10)]
    rows += [(f"Angry miners marched to shaft {number} in protest. {QUIET}", 1, "Labor") for number in range(3)]
    rows += [(f"The nurses bought {number} violins.", 0, "Medical") for number in range(3)]
    return pd.DataFrame(rows, columns=["text", "label", "population"]).assign(language="en")


def run_terms(corpus, folder):
    corpus.to_csv(folder / "corpus.csv", index=False)
    arguments = ["terms", str(folder / "corpus.csv"), "-o", str(folder / "terms")]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_the_command_counts_the_key_sentences_of_protests_by_their_labels(corpus, tmp_path):
    result = run_terms(corpus, tmp_path)
    assert "Medical (10): nurse, ward" in result.stdout
    assert "Labor: only 3 articles" in result.stdout
    assert "no event_type column" in result.stderr
    stored = load_terms(tmp_path / "terms")
    assert stored.about["predicted"] == ["event_type"]
    table = stored.tables["en", "population"]
    assert table.search("teapot") == table.search("violin") == []
    spreadsheet = pd.read_csv(tmp_path / "terms" / "top-terms.csv").query("coding == 'population'")
    # 10 ln(13/10)
    assert spreadsheet.iloc[0][["class", "term", "paper"]].tolist() == ["Medical", "nurse", 2.62]


def test_a_corpus_keeps_classes_of_its_own(corpus, tmp_path):
    run_terms(corpus.replace({"Medical": "Salud", "Labor": "Minería"}), tmp_path)
    assert load_terms(tmp_path / "terms").tables["en", "population"].sizes == {"Minería": 3, "Salud": 10}


def test_the_command_refuses_a_corpus_without_protests_and_a_folder_in_use(corpus, tmp_path):
    with pytest.raises(MicnnError, match="labelled yes"):
        run_terms(corpus.assign(label=0), tmp_path)
    (tmp_path / "terms").mkdir()
    (tmp_path / "terms" / "notes.txt").write_text("mine")
    with pytest.raises(MicnnError, match="other files"):
        run_terms(corpus, tmp_path)


def test_missing_damaged_and_newer_tables_are_refused(corpus, tmp_path):
    folder = tmp_path / "terms"
    with pytest.raises(MicnnError, match="micnn terms"):
        load_terms(folder)
    run_terms(corpus, tmp_path)
    (folder / "counts.parquet").write_bytes(b"half a file")
    with pytest.raises(MicnnError, match="damaged"):
        load_terms(folder)
    (folder / "terms.json").write_text(json.dumps({"format_version": 2}))
    with pytest.raises(MicnnError, match="Upgrade"):
        load_terms(folder)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("coding", CLASSES)
def test_every_shipped_class_of_ten_articles_has_ten_terms(language, coding):
    table = load_terms().tables[language, coding]
    assert tuple(table.sizes) == CLASSES[coding]
    for name, size in table.sizes.items():
        for score in SCORES:
            assert (table.why_empty(name, score) is None) == (size >= 10)
            assert size < 10 or len(table.top_terms(name, score)) == 10


def test_in_a_collection_the_analysts_decisions_win(tmp_path):
    texts = [
        "Hundreds of nurses marched through the capital on Monday to protest against unpaid hospital wages.",
        "Striking nurses blocked the road to the clinic yesterday and protested, chanting against the minister.",
        "Thousands of students protested outside the university today and occupied its library.",
        QUIET,
    ]
    collection = Workspace(tmp_path).create("news")
    import_rows(collection, [Row(Article(text, language="en")) for text in texts], Analyzer())
    marching, blocking, students, quiet = collection.entries()
    assert protests_by_language(collection) == {"en": 3}
    assert collection_terms(collection, "en", "population").table.search("students") == ["student"]

    for entry in (marching, blocking, quiet):
        decide(collection, entry, verdict="protest", population="Legal")
    decide(collection, students, verdict="not protest")
    terms = collection_terms(collection, "en", "population")
    assert {name: size for name, size in terms.table.sizes.items() if size} == {"Legal": 3}
    assert terms.table.search("students") == []
    assert terms.table.search("teapots") == ["teapot"]
    passages = list(terms.passages("nurse", terms.places("nurse")))
    assert {(passage.sentence, *passage.forms) for passage in passages} == {(text, "nurses") for text in texts[:2]}
