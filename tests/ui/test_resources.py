import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from micnn import MicnnError
from micnn.paths import SHIPPED_MODEL, SHIPPED_REPORT
from micnn.samples import load_samples
from micnn.ui import resources


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("MICNN_HOME", str(tmp_path))


@pytest.fixture
def own_model(tmp_path):
    return shutil.copytree(SHIPPED_MODEL, tmp_path / "own")


def test_ten_tabs_asking_at_once_share_one_model():
    resources._load.cache_clear()
    with ThreadPoolExecutor(10) as tabs:
        analyzers = list(tabs.map(lambda _: resources.current_analyzer(), range(10)))
    assert len({id(analyzer.model) for analyzer in analyzers}) == 1


def test_a_bad_model_is_refused_and_the_chosen_one_stays(own_model, tmp_path):
    resources.use_model(own_model)
    with pytest.raises(MicnnError, match="is not a model"):
        resources.use_model(tmp_path)
    assert resources.current_model_folder() == own_model
    resources.use_model(None)
    assert resources.current_model_folder() is None


def test_a_model_that_was_deleted_is_not_served_from_memory(own_model):
    resources.use_model(own_model)
    shutil.rmtree(own_model)
    with pytest.raises(MicnnError, match="is not a model"):
        resources.current_analyzer()


def test_the_report_can_be_switched_and_switched_back(tmp_path):
    resources.use_report(tmp_path)
    assert resources.current_report() == tmp_path
    resources.use_report(None)
    assert resources.current_report() == SHIPPED_REPORT


@pytest.mark.parametrize(("stored", "remedy"), [('{"format_version": 2}', "Upgrade micnn"), ("[1", "Delete it")])
def test_newer_or_broken_settings_are_refused_and_left_alone(tmp_path, stored, remedy):
    (tmp_path / "settings.json").write_text(stored)
    with pytest.raises(MicnnError, match=remedy):
        resources.use_report(tmp_path)
    assert (tmp_path / "settings.json").read_text() == stored


@pytest.mark.parametrize("sample", load_samples(), ids=lambda sample: sample.title)
def test_the_shipped_model_reads_each_sample_as_its_title_says(sample):
    analysis = resources.current_analyzer().analyze(sample.text, detect_only=True)
    assert (analysis["language"], analysis["is_protest"]) == (sample.language, sample.is_protest)
