import random

import pandas as pd
import pytest

from micnn.errors import MicnnError
from micnn.retraining.comparison import Balance, Comparison, load_comparison
from micnn.retraining.examples import check_enough
from micnn.retraining.fine_tuning import split
from micnn.retraining.shelf import delete_model, models_folder, new_model_folder


@pytest.mark.parametrize("seed", range(10))
def test_no_story_is_on_both_sides_or_held_out_twice(seed):
    chance = random.Random(seed)
    stories = [(group, int(group < 15)) for group in range(chance.randint(30, 80))]
    corpus = pd.DataFrame(
        [story for story in stories for _ in range(chance.choice([1, 1, 9]))], columns=["group", "label"]
    )
    training, held_out = split(corpus.sample(frac=1, random_state=seed))
    assert set(training.group).isdisjoint(held_out.group)
    assert held_out.group.is_unique
    assert set(held_out.label) == {0, 1}
    assert training.groupby("label").group.nunique().min() >= 10


def test_copies_do_not_make_up_for_too_few_articles():
    corpus = pd.DataFrame({"label": [1] * 20 + [0] * 20, "group": [0] * 20 + list(range(1, 21))})
    with pytest.raises(MicnnError, match="There are 1 and 20, counting near-duplicates once"):
        check_enough(corpus)


def test_a_small_lead_is_not_called_clear():
    assert Balance(5, 0).chance == 2 / 32
    assert Balance(1, 9).chance == 2 * 11 / 1024
    assert [Balance(*counts).is_clear for counts in ((0, 0), (5, 0), (6, 0), (1, 9))] == [False, False, True, True]


def test_scores_survive_saving(tmp_path):
    articles = {
        "label": [1, 1, 1, 0],
        "shipped": [0.9, 0.2, 0.1, 0.1],
        "new": [0.9, 0.8, 0.6, 0.7],
        "population": ["Labor", "Media", None, None],
        "shipped_population": ["Labor", "Labor", None, None],
        "new_population": ["Labor", "Media", None, None],
    }
    Comparison("news", 16, None, pd.DataFrame(articles)).save(tmp_path / "comparison.json")
    comparison = load_comparison(tmp_path / "comparison.json")
    assert comparison.balance() == (2, 1)
    scores = comparison.scores()[["found", "false_alarms", "f1", "population_right"]]
    assert scores.to_numpy().tolist() == [[1, 0, 0.5, 1], [3, 1, 6 / 7, 2]]
    (tmp_path / "comparison.json").write_text('{"format_version": 2}')
    with pytest.raises(MicnnError, match="Upgrade"):
        load_comparison(tmp_path / "comparison.json")


@pytest.mark.parametrize("source", ["../../model", "新闻", "a/b\\c: " * 99])
def test_models_are_saved_in_the_data_folder_whatever_their_source_is_called(source):
    folder = new_model_folder(source)
    assert folder.resolve().parent == models_folder()
    assert len(folder.name) < 60


def test_only_retrained_models_can_be_deleted(tmp_path):
    (tmp_path / "model.json").write_text("{}")
    with pytest.raises(MicnnError, match="not one of your retrained models"):
        delete_model(tmp_path)
    assert (tmp_path / "model.json").exists()
