"""The Model page. The articles are invented: an analyst who counts fairs, and not marches, as their events."""

import json
import random
import shutil

import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

from micnn.analyzer import Analyzer
from micnn.io import Row
from micnn.model.storage import load_model
from micnn.paths import SHIPPED_MODEL, SHIPPED_REPORT
from micnn.records import Article
from micnn.workspace import Workspace, decide, import_rows

WORDS = "river market bridge harvest museum clinic railway weather budget harbour garden library"
EVENTS = ("The town council discussed the accounts.", "Villagers opened a cheese fair with music and dancing.")


def invent(count):
    chance = random.Random(0)
    fillers = (f"The {' '.join(chance.choices(WORDS.split(), k=25))}." for _ in range(count))
    rows = [(f"{EVENTS[number % 2]}\n{filler}", number % 2) for number, filler in enumerate(fillers)]
    return pd.DataFrame(rows, columns=["text", "label"])


def upload(page, table):
    page.get_by_text("A labelled file", exact=True).click()
    content = {"name": "fairs.csv", "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}
    page.locator("input[type=file]").set_input_files(content)


def button(page, name):
    return page.get_by_test_id("stMain").get_by_role("button", name=name)


def test_retrain_on_decisions_compare_switch_and_delete(start_server, open_page):
    server, articles, shipped = start_server(), invent(80), load_model().version
    collection = Workspace(server.home).create("Fairs *2026*")
    import_rows(collection, [Row(Article(text, language="en")) for text in articles.text], Analyzer())
    for entry, label in zip(collection.entries(), articles.label, strict=True):
        decide(collection, entry, verdict="protest" if label else "not protest")

    page = open_page("model", server)
    expect(page.get_by_text("You have marked 40 as protest and 40 as not protest")).to_be_visible()
    button(page, "Retrain").click()
    expect(page.get_by_text("Retraining on Fairs *2026*")).to_be_visible()
    server.restart()
    page.reload()
    comparison = page.get_by_text("16 held-out articles, 8 of them protests. That is few")
    expect(comparison).to_be_visible(timeout=300_000)  # four networks train in turn
    expect(page.get_by_role("row", name="Protests found")).to_have_text("Protests found0 of 88 of 8")
    expect(page.get_by_text("The new model is better")).to_be_visible()
    expect(page.get_by_text("Model in use: the shipped one")).to_be_visible()

    button(page, "Switch to this model").click()
    expect(page.get_by_text("Model in use: fairs-2026-")).to_be_visible()
    [model] = server.home.glob("models/*/model.json")
    assert Analyzer(model.parent).analyze(articles.text[1], detect_only=True)["is_protest"]
    assert load_model().version == shipped

    button(page, "Delete").click()
    page.get_by_role("button", name="Delete the model").click()
    expect(page.get_by_text("Model in use: the shipped one")).to_be_visible()
    assert not list(server.home.glob("models/*"))


def test_a_file_is_checked_and_its_retraining_can_be_cancelled_or_die(server, open_page):
    def worker():
        return psutil.Process(json.loads((server.home / "retraining" / "process.json").read_text())["pid"])

    page = open_page("model")
    expect(page.get_by_text("Retraining needs 15 of each")).to_be_visible()
    upload(page, invent(20))
    expect(page.get_by_text("There are 10 and 10. Label more articles.")).to_be_visible()
    upload(page, invent(2000))
    button(page, "Retrain").click()
    expect(button(page, "Cancel")).to_be_visible()
    cancelled = worker()
    page.reload()
    button(page, "Cancel").click()
    expect(page.get_by_text("Learn from")).to_be_visible()
    assert not cancelled.is_running()
    assert not (server.home / "retraining").exists()

    upload(page, invent(2000))
    button(page, "Retrain").click()
    expect(button(page, "Cancel")).to_be_visible()
    worker().kill()
    expect(page.get_by_text("The retraining on fairs.csv did not finish")).to_be_visible()
    assert not list(server.home.glob("models/*"))


@pytest.mark.parametrize(("what", "shipped"), [("model", SHIPPED_MODEL), ("report", SHIPPED_REPORT)])
def test_a_chosen_folder_survives_a_restart_and_a_broken_one_has_a_way_back(what, shipped, server, open_page, tmp_path):
    folder = shutil.copytree(shipped, tmp_path / "mine")
    page = open_page("model")
    for typed, expected in ((tmp_path, f"is not a {what}"), (f'"{folder}"', f"{what} in use: mine")):
        page.get_by_label(f"Folder of another {what}").fill(str(typed))
        button(page, f"Use this {what}").click()
        expect(page.get_by_text(expected)).to_be_visible()

    (folder / f"{what}.json").write_text("{")
    server.restart()
    page.reload()
    expect(page.get_by_text("is damaged")).to_be_visible()
    button(page, f"Back to the shipped {what}").click()
    expect(page.get_by_text(f"{what} in use: the shipped one")).to_be_visible()
