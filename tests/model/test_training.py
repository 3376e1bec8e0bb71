"""Tiny networks on invented articles: these check that training works, and measure nothing."""

import copy
import json
import random
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
import torch
from typer.testing import CliRunner

from micnn import Analyzer, MicnnError
from micnn.cli import app
from micnn.model.config import FINE_TUNING, PAPER, STANDARD, Config
from micnn.model.skimmer import Skimmer
from micnn.model.storage import FORMAT_VERSION, load_model, save_model
from micnn.model.training import train_model
from micnn.model.vectors import WordVectors

PLAIN = ["The river rose overnight.", "Prices fell in spring.", "A museum opened its doors.", "The team lost again."]
PROTESTS = {"Medical": "Nurses marched downtown.", "Education": "Teachers marched downtown."}
TINY = {"dimensions": 8, "word_maps": 24, "sentence_maps": 8}
TINY_STANDARD = Config(replace(STANDARD.network, **TINY, hidden=24), replace(STANDARD.training, learning_rate=0.01))
TINY_PAPER = Config(replace(PAPER.network, **TINY), replace(PAPER.training, batch_size=8, epochs=12, patience=None))


def corpus(size=120):
    chance, rows = random.Random(0), []
    for index in range(size):
        population = chance.choice(list(PROTESTS)) if index % 2 else None
        sentences = chance.sample(PLAIN, 3) + ([PROTESTS[population]] if population else [])
        chance.shuffle(sentences)
        rows.append({"text": " ".join(sentences), "language": "en", "label": index % 2, "population": population})
    return pd.DataFrame(rows)


def vectors():
    words = sorted(set(" ".join([*PLAIN, *PROTESTS.values()]).lower().replace(".", " .").split()))
    return WordVectors(words, torch.randn(len(words), 8, generator=torch.Generator().manual_seed(0)))


def analyse(model):
    return Analyzer(model).analyze_many([f"{PLAIN[0]} {PROTESTS['Medical']} {PLAIN[1]}", " ".join(PLAIN[1:])], True)


def assert_has_learned(model):
    protest, other = analyse(model)
    assert (protest["is_protest"], protest["population"], other["is_protest"]) == (True, "Medical", False)
    assert [sentence["key"] for sentence in protest["sentences"]] == [False, True, False]


@pytest.fixture(scope="module")
def model():
    return train_model(corpus(), TINY_STANDARD, start=vectors())


def test_article_labels_alone_find_the_key_sentence(model):
    assert_has_learned(model)


def test_the_paper_configuration_learns():
    assert_has_learned(train_model(corpus(), TINY_PAPER, start=vectors()))


def test_the_seed_fixes_the_model(model):
    assert analyse(train_model(corpus(), TINY_STANDARD, start=vectors())) == analyse(model)
    assert analyse(train_model(corpus(), TINY_STANDARD, start=vectors(), seed=1)) != analyse(model)


def test_training_stops_when_validation_no_longer_improves():
    noise, epochs = corpus().assign(label=random.Random(1).choices([0, 1], k=120)), set()
    config = Config(TINY_PAPER.network, replace(TINY_PAPER.training, batch_size=50, epochs=60, patience=2))
    trained = train_model(noise, config, start=vectors(), progress=lambda _, line: epochs.add(line.split(",")[0]))
    assert len([line for line in epochs if line.startswith("Epoch")]) == trained.about["epochs"] + 2 < 60


def test_going_on_from_a_model_keeps_it_and_its_classes(model):
    before, few = analyse(model), corpus().query("population != 'Medical'").head(40)
    further = train_model(few, FINE_TUNING, start=model)
    assert analyse(model) == before
    assert_has_learned(further)


def test_going_on_from_a_model_teaches_its_second_readers_too(model, tmp_path):
    start, shares = replace(model, second_readers=[copy.deepcopy(model.network)]), []
    further = train_model(corpus(40), FINE_TUNING, start=start, progress=lambda share, _: shares.append(share))
    assert shares == sorted(shares)
    save_model(further, tmp_path)
    [reader], [saved] = further.second_readers, load_model(tmp_path).second_readers
    assert not reader.sentence_logit.weight.equal(start.second_readers[0].sentence_logit.weight)
    assert reader.encoder.embedding.weight.equal(further.network.encoder.embedding.weight)
    assert_has_learned(replace(further, network=saved, second_readers=[]))


def test_too_few_of_a_label_are_refused():
    with pytest.raises(MicnnError, match="7 articles labelled yes and 7 labelled no; at least 10"):
        train_model(corpus(14), TINY_STANDARD, start=vectors())


def test_copies_of_one_story_count_once():
    with pytest.raises(MicnnError, match=r"2 articles labelled yes and 2 labelled no \(copies"):
        train_model(corpus().assign(group=[0, 1, 2, 3] * 30), TINY_STANDARD, start=vectors())


def test_a_saved_model_reads_back_and_is_never_overwritten(model, tmp_path):
    save_model(model, tmp_path)
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".safetensors"}
    for saved, original in zip(analyse(tmp_path), analyse(model), strict=True):
        assert saved["probability"] == pytest.approx(original["probability"], abs=0.01)
    with pytest.raises(MicnnError, match="not empty"):
        save_model(model, tmp_path)


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_model_stored_in_any_format_opens(version):
    stored = Path(__file__).parent / f"format-{version}"
    assert json.loads((stored / "model.json").read_text())["format_version"] == version
    assert_has_learned(stored)


def test_a_model_that_is_trained_further_reads_what_its_skimmer_passed_over(model):
    blind = replace(
        model, skimmer=Skimmer(torch.zeros(model.vocabulary.rows), torch.tensor([-9.0]), torch.tensor([-4.0]))
    )
    late = " ".join([*PLAIN, PROTESTS["Medical"]])
    assert not Analyzer(blind).analyze(late, True)["is_protest"]
    assert Analyzer(train_model(corpus(40), FINE_TUNING, start=blind)).analyze(late, True)["is_protest"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("model.json", json.dumps({"format_version": FORMAT_VERSION + 1}), "Upgrade micnn"),
        ("model.json", "{", "damaged"),
        ("weights.safetensors", "cut short", "damaged"),
        ("words.json", "[]", "damaged"),
    ],
)
def test_a_folder_that_cannot_be_read_says_why(model, tmp_path, name, content, message):
    save_model(model, tmp_path)
    (tmp_path / name).write_text(content)
    with pytest.raises(MicnnError, match=message):
        load_model(tmp_path)


def test_the_command_trains_from_the_shipped_model(tmp_path):
    table = corpus(40).assign(label=lambda rows: rows.label.map({1: "Sí", 0: "no"}))
    chance, words = random.Random(0), vectors().words
    table["text"] += [" " + " ".join(chance.choices(words, k=40)) for _ in range(40)]
    table.to_csv(tmp_path / "labels.csv", sep=";", index=False)
    arguments = [
        "train",
        str(tmp_path / "labels.csv"),
        "-o",
        str(tmp_path / "model"),
        "--from",
        "shipped",
        "--epochs=1",
    ]
    assert "Trained on 40 articles" in CliRunner().invoke(app, arguments, catch_exceptions=False).output
    assert load_model(tmp_path / "model").version != load_model().version
