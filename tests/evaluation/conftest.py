"""A small invented corpus, in which one sentence of each positive article tells of a protest."""

import random

import pandas as pd
import pytest
import torch

from micnn.evaluation import lemma_cache
from micnn.model.vectors import WordVectors
from micnn.text.tokens import words_of

FILLER = "council budget river school market bridge harvest museum clinic railway weather festival".split()  # noqa: SIM905
PROTEST = "Angry workers marched and protested outside."


def invent_article(number, label):
    chance = random.Random(number)
    sentences = [f"The {' '.join(chance.choices(FILLER, k=6))}." for _ in range(5)]
    if label:
        sentences[2] = PROTEST
    text = " ".join(sentences)
    key = [[text.index(PROTEST), text.index(PROTEST) + len(PROTEST)]] if label else []
    return {"id": f"a{number}", "text": text, "language": "en", "label": label, "group": number, "key_sentences": key}


@pytest.fixture
def corpus():
    return pd.DataFrame(invent_article(number, int(number % 5 < 2)) for number in range(100))


@pytest.fixture(autouse=True)
def _quick_resources(monkeypatch):
    """Stand tiny vectors in for the shipped ones, and words for lemmas."""
    words = sorted({*FILLER, *words_of(PROTEST), "the"})
    vectors = WordVectors(words, torch.randn(len(words), 100, generator=torch.Generator().manual_seed(0)))
    monkeypatch.setattr(WordVectors, "load", lambda: vectors)
    monkeypatch.setattr(lemma_cache, "lemmatize", lambda texts, language: map(words_of, texts))
