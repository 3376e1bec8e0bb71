"""Mining, on invented articles."""

import json
import random

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from micnn.cli import app
from micnn.errors import MicnnError
from micnn.extraction.subevents import parse_cache
from micnn.extraction.subevents.bootstrapping import bootstrap
from micnn.extraction.subevents.corpus import distinct_stories, no_filter
from micnn.extraction.subevents.grammar import grammar_of
from micnn.extraction.subevents.mining import mine
from micnn.extraction.subevents.phrases import Phrase
from micnn.extraction.subevents.results import REPORT_FILE, read_results, write_results
from micnn.extraction.subevents.seeds import read_seeds, seed_phrases
from micnn.text.document import read_document

ACTS = [
    "The crowd waved banners, smashed the windows and burned the tires, witnesses said.",
    "Some youths waved banners, smashed several windows and burned old tires, a neighbour said.",
    "The protesters waved banners and threw bottles.",
    "Later they waved banners and threw some bottles at the gate.",
    "The workers waved banners, demanded justice and rejected the offer.",
    "The nurses waved banners, demanded justice and rejected a new offer.",
    "A student threw a brick. He climbed the fence.",
    "Two women threw bricks at dawn. They climbed a fence.",
    "The drivers waved banners, painted the walls and broke the doors.",
]
CALM = ["The cook opened the door.", "A child opened a door at noon.", "Prices rose again in the spring."]
FILLER = ["red", "old", "new", "big", "north", "south", "east", "river", "hill", "town"]


def article(number, middle):
    filler = " ".join(random.Random(number).choices(FILLER, k=25))
    return f"The protest began in the {filler}. {middle} The day ended with talk of item {number}."


PROTESTS = [article(number, middle) for number, middle in enumerate(ACTS + CALM[:2])]
OTHERS = [article(100 + number, CALM[number % 3]).replace("protest", "fair") for number in range(15)]
DOCUMENTS = [read_document(text, "en") for text in PROTESTS + OTHERS]


def is_protest(documents):
    return ["protest" in document.text for document in documents]


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("parses")


@pytest.fixture(scope="module")
def mined(cache):
    return mine(DOCUMENTS, is_protest, cache)


def test_the_papers_method_takes_lists_of_three_that_are_seen_twice(mined):
    assert set(mined.strict.phrase) == {"wave banners", "smash windows", "burn tires", "demand justice", "reject offer"}


def test_the_steps_add_pairs_and_lone_phrases_but_none_abstract_or_common_elsewhere(mined):
    assert dict(zip(mined.phrases.phrase, mined.phrases.step, strict=True)) == {
        "wave banners": "seed",
        "smash windows": "strict",
        "burn tires": "strict",
        "throw bottles": "pairs",
        "throw bricks": "association",
    }
    assert mined.phrases["count"].tolist() == [7, 2, 2, 2, 2]
    assert "too few" in mined.notes()[0]


def test_a_second_run_parses_only_what_is_new_or_was_cut_short(mined, cache, monkeypatch):
    parsed, parse = [], parse_cache.parse
    monkeypatch.setattr(parse_cache, "parse", lambda texts, *a, **k: parse(parsed.extend(texts) or texts, *a, **k))
    assert mine(DOCUMENTS, is_protest, cache).phrases.equals(mined.phrases)
    assert parsed == []
    list(parse_cache.cached_parses([ACTS[0], "This one is new."], "en", cache))
    assert parsed == ["This one is new."]
    for file in cache.glob("*/*.spacy"):
        file.write_bytes(file.read_bytes()[:50])
    assert mine(DOCUMENTS, is_protest, cache).phrases.equals(mined.phrases)


def test_bootstrapping_adds_sentences_like_the_seeds_and_caps_the_negatives():
    is_alike = np.arange(1_500) < 150
    features = (np.random.default_rng(0).normal(size=(1_500, 6)) + 3 * is_alike[:, None]).astype(np.float32)
    growth = bootstrap(features, np.arange(1_500) < 60, np.arange(1_500) >= 1_000)
    assert growth.positive[is_alike].mean() > 0.8
    assert growth.positive[~is_alike].mean() < 0.02
    assert (growth.rounds[0]["positives"], growth.rounds[0]["negatives"]) == (60, 120)
    assert 2 <= len(growth.rounds) <= 6
    assert all(added["negatives"] <= 2 * added["positives"] for added in growth.rounds)


def test_copies_and_held_out_stories_are_not_mined():
    copy = read_document(PROTESTS[0] + " More follows.", "en")
    assert distinct_stories([*DOCUMENTS[:3], copy], held_out=[DOCUMENTS[1]]) == [DOCUMENTS[0], DOCUMENTS[2]]


@pytest.mark.parametrize(
    ("language", "seed", "wording"),
    [
        ("en", "Threw the STONE", "throw stones"),
        ("en", "fired tear gas", "fire gas"),
        ("es", "se enfrentaron con la policia", "enfrentar con policía"),
        ("pt", "bloqueiam a rodovia", "bloquear rodovias"),
        ("pt", "gritaram palavras de ordem", "gritar palavras"),
    ],
)
def test_a_seed_may_be_typed_in_any_form(language, seed, wording):
    assert Phrase.of(wording, grammar_of(language)) in seed_phrases([seed], language)


def test_seeds_are_split_as_people_list_them_and_checked():
    assert read_seeds('"burned tires", threw  stones;\r\n\nburned tires') == ["burned tires", "threw stones"]
    with pytest.raises(MicnnError, match='"riot" is not a short phrase'):
        read_seeds("riot")
    with pytest.raises(MicnnError, match="0 seeds"):
        read_seeds(" \n")


def test_mining_says_why_it_cannot_start(cache):
    with pytest.raises(MicnnError, match="No seed occurs"):
        mine(DOCUMENTS, no_filter, cache, ["flooded streets"])
    with pytest.raises(MicnnError, match="passes the filter"):
        mine(DOCUMENTS[-3:], is_protest, cache)


def test_a_folder_reads_back_and_a_newer_or_damaged_one_is_refused(mined, tmp_path):
    with pytest.raises(MicnnError, match=f"has no {REPORT_FILE}"):
        read_results(tmp_path)
    write_results(mined, tmp_path)
    pd.testing.assert_frame_equal(read_results(tmp_path).phrases, mined.phrases.round(2))
    for contents, message in (('{"format_version": 2}', "Upgrade"), ("[", "cannot be read"), ("{}", "cannot be read")):
        (tmp_path / REPORT_FILE).write_text(contents)
        with pytest.raises(MicnnError, match=message):
            read_results(tmp_path)


def test_the_command_mines_several_files_from_own_seeds_and_tests_the_phrases(tmp_path):
    pd.DataFrame({"text": [*PROTESTS[:3], "12 34"]}).to_csv(tmp_path / "a.csv")
    pd.DataFrame({"text": PROTESTS[3:]}).to_parquet(tmp_path / "b.parquet")
    (tmp_path / "seeds.txt").write_text("smashing a window", encoding="utf-16")
    labelled = {
        "train": [("Workers marched to demand pay.", 1), ("Students marched to demand books.", 1), (CALM[2], 0)],
        "test": [("Some women marched again.", 1), ("Angry students burned tires.", 1), ("The students sat exams.", 0)],
    }
    options = ["-o", f"{tmp_path}/out", "--filter", "none", "--seeds", f"{tmp_path}/seeds.txt"]
    for name, rows in labelled.items():
        pd.DataFrame(rows, columns=["text", "label"]).assign(language="en").to_csv(tmp_path / f"{name}.csv")
        options += [f"--{name}", f"{tmp_path}/{name}.csv"]
    run = CliRunner().invoke(app, ["subevents", f"{tmp_path}/a.csv", f"{tmp_path}/b.parquet", *options])
    assert run.exit_code == 0, run.exception
    assert "could not be read: 1" in run.output
    results = read_results(tmp_path / "out")
    assert set(results.wordings("en")) == {"smash windows", "burn tires", "wave banners", "throw bottles"}
    without, *_, with_all = results.report["comparison"]["rows"]
    assert (without["recall"], with_all["recall"], with_all["precision"]) == (0.5, 1.0, 1.0)
    assert json.loads((tmp_path / "out" / "dictionaries.json").read_text())["en"]["events"] == ["march"]


def test_the_command_replaces_no_file_that_it_did_not_write(tmp_path):
    (tmp_path / "phrases.csv").write_text("mine")
    run = CliRunner().invoke(app, ["subevents", str(tmp_path), "-o", str(tmp_path)])
    assert "would be replaced" in str(run.exception)
    assert (tmp_path / "phrases.csv").read_text() == "mine"
