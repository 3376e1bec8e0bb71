"""On invented articles: these check that the steps work, and measure nothing."""

import random
from dataclasses import replace

import pandas as pd
import pytest
import torch

from micnn import Analyzer
from micnn.model.examples import make_examples
from micnn.model.packing import pack
from micnn.model.storage import load_model, save_model
from micnn.teacher.skimming import fit_skimmer
from micnn.text.document import read_document

PLAIN = ["The river rose overnight.", "Prices fell in spring.", "A museum opened its doors.", "The team lost again."]
PROTEST = "Nurses marched downtown on Monday to demand higher pay."


@pytest.fixture(scope="module")
def model():
    shipped, chance, rows = load_model(), random.Random(0), []
    for index in range(600):
        text = " ".join(chance.sample(PLAIN, 3))
        key = [(len(text) + 1, len(text) + 1 + len(PROTEST))] if index % 2 else []
        rows.append({"text": f"{text} {PROTEST}" if key else text, "label": index % 2, "key_sentences": key})
    examples = make_examples(pd.DataFrame(rows).assign(language="en"), shipped.vocabulary)
    return replace(shipped, skimmer=fit_skimmer(examples, torch.tensor(False), shipped.vocabulary.rows))


def test_the_network_reads_the_lead_and_what_speaks_of_a_protest_with_its_neighbours(model):
    skimmed = Analyzer(model).analyze(" ".join([*PLAIN, PROTEST, *PLAIN]), True)
    cut = Analyzer(replace(model, skimmer=None)).analyze(" ".join([*PLAIN[:2], PLAIN[-1], PROTEST, PLAIN[0]]), True)
    scores = [sentence["probability"] for sentence in skimmed["sentences"]]
    assert skimmed["probability"] == cut["probability"]
    assert scores[:2] + scores[3:6] == [sentence["probability"] for sentence in cut["sentences"]]
    assert len(scores) == 9
    assert max(scores[2], *scores[6:]) < 0.02


def test_a_neighbour_is_never_from_another_article(model):
    texts = [" ".join(PLAIN), " ".join([PROTEST, *PLAIN, PROTEST]), " ".join(PLAIN)]
    packed = pack([read_document(text, "en") for text in texts], model.vocabulary)
    _, is_read = model.skimmer.skim(packed)
    assert packed.articles.sum(is_read.long()).tolist() == [2, 4, 2]


def test_a_skimmer_is_saved_with_its_model(model, tmp_path):
    save_model(model, tmp_path)
    torch.testing.assert_close(vars(load_model(tmp_path).skimmer), vars(model.skimmer))
