import pytest
import torch

from micnn.evaluation.events.examples import prepare
from micnn.evaluation.events.fitting import train
from micnn.evaluation.events.labels import Labelled
from micnn.extraction.events.inputs import join
from micnn.extraction.events.ranking import THRESHOLDS, choose, shipped_ranker
from micnn.records import ROLES, Article


def labelled(text, language, **wordings):
    values = {role: [[(text.index(words), text.index(words) + len(words))]] for role, words in wordings.items()}
    return Labelled(Article(text, language=language), {role: values.get(role, []) for role in ROLES})


@pytest.fixture(scope="module")
def examples():
    return prepare(
        [
            labelled("Nurses marched in Leeds against the council.", "en", places="Leeds", targets="council"),
            labelled("Los jubilados protestaron en la Plaza de Mayo.", "es", places="Plaza de Mayo"),
        ]
    )


def test_training_learns_the_labels_but_not_a_part_of_a_name(examples):
    ranker = train(examples * 60)
    example = examples[1]
    chances = ranker.chances(example.inputs(ranker))
    likely = [
        one.mentions[0] for one, chance in zip(example.candidates, chances["places"], strict=True) if chance > 0.5
    ]
    assert [example.words.text[slice(*example.words.span(one.first, one.stop))] for one in likely] == ["Plaza de Mayo"]
    assert choose(example.words, example.candidates, chances["participants"], THRESHOLDS["participants"]) == []


def test_articles_in_a_batch_do_not_affect_each_other(examples):
    ranker = shipped_ranker()
    inputs = [example.inputs(ranker) for example in examples]
    apart = torch.cat([ranker.network(one).candidates for one in inputs])
    torch.testing.assert_close(ranker.network(join(inputs)).candidates, apart, atol=1e-3, rtol=0)
