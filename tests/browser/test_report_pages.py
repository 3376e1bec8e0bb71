"""The Evaluation and Probabilities pages, on the shipped report and on a user's unfinished one."""

import json

import pandas as pd
import pytest
from playwright.sync_api import expect

from micnn.evaluation.report import open_report, read_report, store_rows
from micnn.paths import SHIPPED_REPORT

MARKUP = "**Dockers** <b>walked</b> out over :red[$5] and $6."


def use_report(server, folder):
    server.home.mkdir(exist_ok=True)
    settings = {"format_version": 1, "folders": {"report": folder and str(folder)}}
    (server.home / "settings.json").write_text(json.dumps(settings))


@pytest.fixture
def shipped(server):
    use_report(server, None)
    return read_report(SHIPPED_REPORT)


def test_evaluation_shows_the_shipped_figures_and_compares_two_methods(shipped, open_page, settle, choose):
    page = open_page("evaluation")
    f1 = shipped.metrics.pivot(index="fold", columns="method", values="f1")
    expect(page.get_by_text("It is model-labelled")).to_be_visible()
    expect(page.get_by_text("The paper's figures are from another corpus")).to_be_visible()
    expect(page.get_by_role("row").filter(has_text="0.765 ± 0.009")).to_contain_text(f"{f1.svm.mean():.3f}")
    expect(page.get_by_test_id("stPlotlyChart")).to_have_count(4)
    choose(page, "Compared with", "Word list")
    gap = abs((f1["mi-cnn"] - f1["word-list"]).mean())
    expect(page.get_by_text("in F1 than Word list")).to_contain_text(f"{gap:.3f}")
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").first.click()
    assert pd.read_csv(download.value.path()).query("method == 'svm'").f1.tolist() == f1.svm.tolist()

    page.get_by_role("tab", name="Key sentences").click()
    expect(page.get_by_text("The shipped report holds no article text")).to_be_visible()
    page.get_by_role("tab", name="Population and type").click()
    expect(page.get_by_text("Macro-F1", exact=True)).to_have_count(shipped.coding.coding.nunique())
    page.get_by_role("tab", name="Shipped model").click()
    expect(page.get_by_text("This is not cross-validation")).to_be_visible()
    dev = shipped.held_out.query("set == 'dev' and method == 'model'").iloc[0]
    expect(page.get_by_role("row").filter(has_text="Highlight F1").first).to_contain_text(f"{dev.highlight_f1:.3f}")


def test_the_slider_updates_the_confusion_matrix_precision_and_recall(shipped, open_page, settle, choose):
    page = open_page("probabilities")
    choose(page, "Method", "SVM")
    expect(page.get_by_text("Figure 3: SVM")).to_be_visible()
    settle(page)
    page.get_by_role("slider").press("ArrowRight")
    rows = shipped.probabilities.query("method == 'svm'")
    flagged = rows[rows.probability >= 0.51]
    scores = f"Precision {flagged.label.mean():.1%} · Recall {flagged.label.sum() / rows.label.sum():.1%}"
    expect(page.get_by_text(scores)).to_be_visible()
    expect(page.get_by_test_id("stPlotlyChart").nth(1)).to_contain_text(f"{flagged.label.sum():,}found")
    choose(page, "Method", "Shipped model on dev")
    expect(page.get_by_text("Figure 3: Shipped model on dev, 926 articles")).to_be_visible()
    expect(page.get_by_text("Not cross-validation")).to_be_visible()


def test_a_users_report_is_shown_while_it_grows_with_its_text_as_text(shipped, server, open_page, tmp_path):
    folder = tmp_path / "report"
    use_report(server, folder)
    expect(open_page("evaluation").get_by_text("is not a report")).to_be_visible()
    open_report(folder, shipped.about | {"corpus": "_my_ articles.csv", "languages": {"en": 100}})
    expect(open_page("probabilities").get_by_text("This report has no probabilities yet")).to_be_visible()

    for table in ("metrics", "probabilities"):
        store_rows(folder, table, getattr(shipped, table).query("method in ('svm', 'word-list') and fold == 1"), [])
    sentence = {"id": "a", "label": 1, "sentence": MARKUP, "score": 0.9, "keywords": True, "start_end": False}
    store_rows(folder, "sentences", pd.DataFrame([sentence | {"fold": 1, "end": "highest"}]), [])
    page = open_page("evaluation")
    expect(page.get_by_text("Your report on _my_ articles.csv")).to_be_visible()
    expect(page.get_by_text("Some folds are not finished")).to_be_visible()
    expect(page.get_by_text("finished at least two folds")).to_be_visible()
    page.get_by_role("tab", name="Key sentences").click()
    row = page.get_by_role("row").filter(has_text="Dockers")
    expect(row).to_be_visible()
    assert [cell.replace("\u2060", "") for cell in row.get_by_role("cell").all_inner_texts()][:4] == [
        MARKUP,
        "0.9000",
        "Yes",
        "No",
    ]
    page.get_by_role("tab", name="Held-out sets").click()
    expect(page.get_by_text("This report has no held-out sets")).to_be_visible()
