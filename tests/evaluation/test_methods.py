import numpy as np
import pytest
import torch

from micnn.errors import MicnnError
from micnn.evaluation.folds import assign_folds, copies_of, make_fold
from micnn.evaluation.instance_methods import Bags, fit_gicf, fit_mi_svm
from micnn.evaluation.key_sentences import choose
from micnn.model.packing import Segments


@pytest.mark.parametrize("seed", range(3))
def test_folds_are_stratified_and_no_story_is_on_two_sides(corpus, seed):
    corpus["group"] = corpus.index % 50
    corpus["fold"] = assign_folds(corpus, seed)
    assert corpus.groupby("fold").label.agg(["sum", "size"]).to_numpy().tolist() == [[8, 20]] * 5
    split = make_fold(corpus, 1, seed).split
    assert sum(part["group"].nunique() for part in split.parts) == 50


def test_methods_see_article_labels_only_and_none_of_the_test_fold(corpus):
    split = make_fold(corpus.assign(fold=assign_folds(corpus, 0), status="none"), 2, 0).split
    assert set(split.training) == {"id", "text", "language", "group", "label"}
    assert set(split.test) == {"id", "text", "language", "group"}


def test_too_few_articles_or_stories_are_refused(corpus):
    with pytest.raises(MicnnError, match=r"8 articles labelled yes .* at least 15"):
        assign_folds(corpus[:20], 0)
    with pytest.raises(MicnnError, match=r"4 articles labelled yes .*copies of one story count once"):
        assign_folds(corpus.assign(group=corpus.index % 10), 0)


def test_added_copies_of_test_articles_are_found(corpus):
    added = corpus[8:12].assign(text=corpus.text[8:12] + " Updated.")
    assert copies_of(added, corpus[:10]).tolist() == [True, True, False, False]


def planted_bags():
    """Articles of six sentences; in the positive ones, the fourth stands out in the first dimension."""
    torch.manual_seed(0)
    labels, vectors = np.arange(200) % 2, torch.randn(200, 6, 8)
    vectors[1::2, 3, 0] += 6
    return Bags(vectors.flatten(0, 1), Segments(torch.full((200,), 6))), labels


def test_mi_svm_finds_the_witnesses_from_article_labels():
    bags, labels = planted_bags()
    line = fit_mi_svm(bags, labels, cost=1.0)
    scores = (bags.vectors.numpy() @ line[:-1] + line[-1]).reshape(200, 6)
    assert ((scores.max(1) > 0) == labels).mean() > 0.97
    assert (scores[1::2].argmax(1) == 3).mean() > 0.97


def test_gicf_finds_them_too_unless_similarity_outweighs_the_labels():
    bags, labels = planted_bags()
    led_by_labels, smoothed = (fit_gicf(bags, labels, weight)(bags.vectors).view(200, 6) for weight in (10, 0.001))
    assert (led_by_labels[1::2].argmax(1) == 3).float().mean() > 0.9
    assert smoothed.sigmoid().std() < led_by_labels.sigmoid().std() / 5


def test_each_chooser_picks_as_the_paper_describes():
    picks = choose(np.array([0, 5, 1, 9, 2, 3, 4]), np.array([0, 0, 1, 0, 2, 0, 0]), 3, np.random.default_rng(0))
    assert picks["by-mi-cnn"].tolist() == [3, 1, 6]
    assert picks["by-keywords"].tolist() == [4, 2]
    assert picks["by-start-end"].tolist() == [0, 6, 1]
    assert len(set(picks["by-chance"])) == 3
