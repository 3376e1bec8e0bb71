import pytest

from micnn.errors import MicnnError
from micnn.evaluation.events.labels import read_labelled, read_labels
from micnn.evaluation.events.scoring import Heads, Tally, stems


def test_a_value_is_right_by_its_head_word_alone():
    text = "Hundreds of angry taxi drivers marched past the city hall."
    heads = Heads(text, "en")

    def head_of(words):
        return heads((text.index(words), text.index(words) + len(words)))

    tally = Tally()
    tally.add([head_of("angry taxi drivers"), head_of("city hall")], [stems("Driver"), stems("taxi"), stems("city")])
    assert tally == Tally(extracted=2, right=1, labelled=3, found=1)
    assert tally.f1 == pytest.approx(0.4)


def test_the_measured_articles_are_not_among_those_learned_from():
    dev, train = (set(read_labels(part).index) for part in ("dev", "train"))
    assert len(dev) == 150
    assert dev.isdisjoint(train)


def test_a_folder_without_the_corpus_is_named(tmp_path):
    with pytest.raises(MicnnError, match=r"dev\.parquet does not exist"):
        read_labelled(tmp_path, "dev")
