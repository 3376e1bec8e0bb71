import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from micnn.cli import app
from micnn.errors import MicnnError
from micnn.evaluation import instance_methods, lemma_cache
from micnn.evaluation.catalogue import CHOOSERS, METHODS
from micnn.evaluation.experiment import Experiment
from micnn.evaluation.networks import VARIANTS
from micnn.evaluation.report import read_report
from micnn.model.config import PAPER
from micnn.paths import SHIPPED_REPORT
from micnn.text.pipelines import PipelineError


def evaluate(*arguments):
    return CliRunner().invoke(app, ["evaluate", *map(str, arguments)], catch_exceptions=False)


def test_every_method_and_table_on_a_small_spreadsheet(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(instance_methods, "_GICF_STEPS", 30)
    corpus.assign(label=corpus.label.map({1: "sí", 0: "no"})).to_csv(tmp_path / "mine.csv", sep=";", index=False)
    printed = evaluate(tmp_path / "mine.csv", "-o", tmp_path / "report").stdout
    report = read_report(tmp_path / "report")
    assert report.metrics.method.value_counts().to_dict() == dict.fromkeys([*METHODS, *CHOOSERS], 5)
    assert all(name in printed for name in METHODS.values())
    for _, rows in report.probabilities.groupby("method"):
        assert sorted(rows["id"]) == sorted(corpus["id"])
    ranking = report.metrics.groupby("method").average_precision.mean()
    assert ranking[list(METHODS)].min() > 0.8
    assert ranking["by-keywords"] > 0.99 > 0.7 > ranking["by-start-end"]
    first_pick = report.picks.groupby("chooser").first_pick.mean()
    assert first_pick["by-keywords"] == 1
    assert first_pick["by-start-end"] == 0
    assert report.sentences[report.sentences.end == "highest"].sentence.str.contains("marched").any()


def test_labels_of_a_test_fold_cannot_change_its_answers(corpus, tmp_path):
    answers = []
    for name in ("true", "flipped"):
        experiment = Experiment(corpus, tmp_path / name)
        if name == "flipped":
            experiment.corpus.loc[experiment.corpus.fold == 1, "label"] ^= 1
        experiment.run(["word-list", "svm"])
        answers.append(read_report(tmp_path / name).probabilities.query("fold == 1")[["probability", "verdict"]])
    assert answers[0].equals(answers[1])


def test_an_interrupted_run_resumes_where_it_stopped(corpus, tmp_path):
    def interrupt(share, message):
        if "fold 3" in message:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Experiment(corpus, tmp_path / "resumed").run(["svm"], progress=interrupt)
    assert read_report(tmp_path / "resumed").metrics.fold.tolist() == [1, 2]
    messages = []
    Experiment(corpus, tmp_path / "resumed").run(["svm"], progress=lambda share, message: messages.append(message))
    assert {message.partition(".")[0] for message in messages[:-1]} == {f"SVM, fold {fold}" for fold in (3, 4, 5)}
    Experiment(corpus, tmp_path / "whole").run(["svm"])
    Experiment(corpus, tmp_path / "whole").run(["svm"], again=True)
    assert read_report(tmp_path / "resumed").probabilities.equals(read_report(tmp_path / "whole").probabilities)


def test_another_corpus_seed_or_folder_is_never_mixed_in(corpus, tmp_path):
    Experiment(corpus, tmp_path / "report").run(["word-list"])
    for other in (Experiment(corpus[1:], tmp_path / "report"), Experiment(corpus, tmp_path / "report", seed=1)):
        with pytest.raises(MicnnError, match="cannot be resumed"):
            other.run(["word-list"])
    with pytest.raises(MicnnError, match="is not a report"):
        Experiment(corpus, tmp_path).run(["word-list"])


def test_offline_the_rest_runs_and_the_svm_is_added_later(corpus, tmp_path, monkeypatch):
    def offline(texts, language):
        raise PipelineError("Get the pipeline like so.")

    notices = []
    with monkeypatch.context() as patch:
        patch.setattr(lemma_cache, "lemmatize", offline)
        Experiment(corpus, tmp_path / "report", notify=notices.append).run(["word-list", "svm"])
    assert len(notices) == 1
    assert "SVM" in notices[0]
    assert "like so" in notices[0]
    assert set(read_report(tmp_path / "report").metrics.method) == {"word-list"}
    Experiment(corpus, tmp_path / "report").run(["word-list", "svm"])
    assert set(read_report(tmp_path / "report").metrics.method) == {"word-list", "svm"}


def test_held_out_scores_are_added_alone_and_count_copies(corpus, tmp_path):
    Experiment(corpus[:70], tmp_path / "report").run(["word-list"])
    Experiment(corpus[:70], tmp_path / "report", held_out={"2024": corpus[67:]}).run(["held-out"])
    report = read_report(tmp_path / "report")
    scores = report.held_out.set_index("method")
    assert set(scores.index) == {"model", "svm", "word-list"}
    assert scores.loc["word-list", ["set", "f1", "best_sentence", "copies_in_corpus"]].tolist() == ["2024", 1, 1, 3]
    assert report.held_out_probabilities["id"].tolist() == corpus["id"][67:].tolist()
    assert len(report.metrics) == 5


def test_newer_damaged_and_missing_reports_are_refused(corpus, tmp_path):
    folder = tmp_path / "report"
    with pytest.raises(MicnnError, match="is not a report"):
        read_report(folder)
    Experiment(corpus, folder).run(["word-list"])
    (folder / "metrics.csv").write_text("something,else\n")
    with pytest.raises(MicnnError, match=r"metrics\.csv is damaged"):
        read_report(folder)
    (folder / "report.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(MicnnError, match=r"format 99.*Upgrade"):
        read_report(folder)


def test_an_unknown_method_is_refused_with_the_choices(tmp_path):
    with pytest.raises(MicnnError, match=r"'bert'\. Choose from: word-list, svm"):
        evaluate(tmp_path / "mine.csv", "-o", tmp_path / "report", "--methods", "SVM, bert")


def test_population_is_scored_in_every_fold_with_and_without_added_articles(corpus, tmp_path, monkeypatch):
    monkeypatch.setitem(VARIANTS, "mi-cnn", replace(PAPER, training=replace(PAPER.training, epochs=1)))
    corpus["population"] = (corpus.index % 3).map({0: "Labor", 1: "Medical", 2: "Media"}).where(corpus.label == 1)
    Experiment(corpus[:80], tmp_path / "report", added=corpus[70:]).run(["coding"])
    coding = read_report(tmp_path / "report").coding
    assert coding.groupby("fold").method.nunique().tolist() == [4] * 5


def test_the_shipped_report_holds_no_article_text():
    files = {path.name for path in SHIPPED_REPORT.iterdir()}
    assert "metrics.csv" in files
    assert not files & {"sentences.parquet", "work"}
