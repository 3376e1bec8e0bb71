import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, precision_recall_fscore_support

from micnn.evaluation.held_out import score_answers
from micnn.evaluation.metrics import Confusion, best_threshold, calibration_error, detection_scores
from micnn.evaluation.report import Report
from micnn.evaluation.summaries import paired_difference


@pytest.mark.parametrize("seed", range(10))
def test_measures_agree_with_scikit_learn_and_no_threshold_beats_the_best(seed):
    chance = np.random.default_rng(seed)
    labels = chance.random(60) < 0.4
    probabilities = (0.3 * labels + 0.7 * chance.random(60)).round(1)
    scores = detection_scores(labels, probabilities, probabilities >= 0.5)
    expected = precision_recall_fscore_support(labels, probabilities >= 0.5, average="binary")[:3]
    assert [scores["precision"], scores["recall"], scores["f1"]] == pytest.approx(expected)
    assert scores["average_precision"] == pytest.approx(average_precision_score(labels, probabilities))

    def f1_from(threshold):
        return Confusion.of(labels, probabilities >= threshold).scores()["f1"]

    assert f1_from(best_threshold(labels, probabilities)) == pytest.approx(max(map(f1_from, probabilities)))


def test_calibration_error_weighs_each_tenth_by_its_articles():
    # Three articles at 0.1 with one positive are 0.7 short; 0.9 and 1.0 share the top tenth and are 0.1 short.
    assert calibration_error([1, 0, 0, 1, 1], [0.1, 0.1, 0.1, 0.9, 1.0]) == pytest.approx(0.8 / 5)


def test_paired_interval_is_widened_for_shared_training_data():
    f1 = {"a": [0.81, 0.82, 0.83, 0.84, 0.85], "b": [0.8] * 5}
    metrics = pd.DataFrame({"method": name, "fold": i, "f1": x} for name in f1 for i, x in enumerate(f1[name]))
    difference = paired_difference(Report({"folds": 5}, metrics, *[pd.DataFrame()] * 7), "a", "b", "f1")
    margin = 2.7764 * 0.015811 * (1 / 5 + 1 / 4) ** 0.5
    assert (difference.low, difference.high) == pytest.approx((0.03 - margin, 0.03 + margin), abs=1e-5)


def test_held_out_scores_of_a_case_worked_out_on_paper():
    gold = pd.DataFrame(
        {
            "label": [1, 1, 1, 0],
            "language": ["es", "es", "en", "en"],
            "status": ["reported", "reported", "reported", "planned"],
            "population": ["Labor", "Media", "Legal", "Labor"],
            "key_sentences": [[[0, 10]], [[20, 40]], [[0, 10]], []],
        }
    )
    answers = pd.DataFrame(
        {
            "probability": [0.9, 0.8, 0.2, 0.1],
            "verdict": [True, True, False, False],
            "best": [(0, 20), (0, 21), (0, 10), (0, 5)],
            "highlights": [[(0, 20)], [(30, 40)], [], []],
            "planned": [0.9, 0.1, 0.1, 0.9],
            "population": ["Labor", "Labor", "Legal", "Labor"],
        }
    )
    scores = score_answers(gold, answers)
    expected = {"f1": 0.8, "f1_es": 1, "f1_en": 0, "best_sentence": 2 / 3, "highlight_f1": 2 * 20 / (30 + 40)}
    expected |= {"planned_f1": 2 / 3, "population_accuracy": 0.5}
    assert {name: scores[name] for name in expected} == pytest.approx(expected)
    assert "event_type_accuracy" not in scores
