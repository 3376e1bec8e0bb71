import random
from dataclasses import replace

import pandas as pd
import pytest
import torch

from micnn.analyzer import Analyzer
from micnn.model.config import FINE_TUNING
from micnn.model.examples import make_examples
from micnn.model.head_start import is_another_event
from micnn.model.training import train_model
from micnn.model.vectors import WordVectors
from micnn.records import Article

WORDS = [f"word{first}{second}" for first in "abcdefghij" for second in "abcdefghij"]


def articles(seed, count, telling, one_in=8):
    """Invented articles; each positive one has the telling word in its second sentence."""
    chance, rows = random.Random(seed), []
    for number in range(count):
        sentences = [chance.choices(WORDS, k=6) for _ in range(3)]
        if label := int(number % one_in == 0):
            sentences[1][3] = telling
        rows.append((" ".join(f"The {' '.join(words)}." for words in sentences), "en", label))
    return pd.DataFrame(rows, columns=["text", "language", "label"])


def assert_finds(model, telling):
    unseen = articles(1, 40, telling)
    found = Analyzer(model).analyze_many([Article(text, language="en") for text in unseen.text], detect_only=True)
    assert [analysis["is_protest"] for analysis in found] == unseen.label.astype(bool).tolist()
    assert all(telling in sentence["text"] for one in found for sentence in one["sentences"] if sentence["key"])


@pytest.fixture(scope="module")
def floods():
    matrix = torch.randn(len(WORDS) + 2, 100, generator=torch.Generator().manual_seed(0))
    return train_model(articles(0, 240, "flooded"), start=WordVectors([*WORDS, "flooded", "evicted"], matrix))


def test_a_new_model_learns_a_rare_event_from_few_articles(floods):
    assert_finds(floods, "flooded")


def test_a_trained_model_turns_to_another_event(floods):
    start = replace(floods, second_readers=[floods.network])
    turned = train_model(articles(2, 240, "evicted"), FINE_TUNING, start=start)
    assert_finds(turned, "evicted")
    assert not turned.second_readers


@pytest.mark.parametrize(
    "corpus",
    [
        articles(3, 240, "flooded"),
        articles(3, 30, "evicted", one_in=2),
        articles(3, 100, "flooded").assign(label=[0, 0, 1, 1, 1] * 20),
    ],
    ids=["the same event", "a few corrections", "hard articles"],
)
def test_a_trained_model_keeps_its_verdicts_without_clear_evidence(floods, corpus):
    assert not is_another_event(floods.network, make_examples(corpus, floods.vocabulary))
