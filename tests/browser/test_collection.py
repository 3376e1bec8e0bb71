"""An analyst's day on the Import, Collection and Review pages."""

import csv
import dataclasses
import datetime
import io
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from micnn import Analyzer, Article
from micnn.io import Row, read_articles
from micnn.workspace import Workspace, import_rows

NEWS = Path(__file__).parents[1] / "workspace" / "invented.csv"


@pytest.fixture
def collection(server, request):
    """A new collection of the invented articles, which the pages open with because it is the newest."""
    collection = Workspace(server.home).create(request.node.name)
    import_rows(collection, read_articles(NEWS), Analyzer(dataclasses.replace(Analyzer().model, version="older")))
    return collection


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def type_in(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)
    page.get_by_role("textbox", name=label).blur()


def export(page, settle, rows, kind):
    page.get_by_role("button", name="Export").click()
    for choice in (rows, kind):
        page.get_by_role("dialog").get_by_text(choice, exact=True).click()
        settle(page)
    button(page, "Make the file").click()
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("button", name="Download").click()
    page.keyboard.press("Escape")
    return Path(download.value.path()).read_bytes()


def decisions(collection):
    return {entry.row.article.id: entry.decision for entry in collection.entries() if entry.decision.decided_at}


def test_upload_filter_review_restart_and_export(open_page, server, settle, choose):
    page = open_page("import_articles")
    page.locator("input[type=file]").set_input_files(NEWS)
    type_in(page, "Name of the collection", "Marzo")
    button(page, "Import").click()
    expect(page.get_by_text("11 rows read into Marzo: 10 added, 0 there already, 1 failed.")).to_be_visible()
    expect(page.locator("td", has_text="invented.csv, row 12")).to_be_attached()

    page.get_by_role("link", name="Open the collection").click()
    expect(page.get_by_text("10 of 10 articles, in 9 stories")).to_be_visible()
    choose(page, "Language", "Spanish")
    type_in(page, "Words", "valdemora")
    expect(page.get_by_text("3 of 10 articles, in 2 stories")).to_be_visible()
    page.get_by_role("button", name="Review these").click()

    expect(page.locator("article")).to_contain_text("maestros bloquearon")
    settle(page)
    choose(page, "Population", "Labor")
    type_in(page, "Places", "Valdemora, México")
    # No waiting between the note and the verdict: leaving the box saves it.
    page.get_by_role("textbox", name="Note").fill("=¿sigue?")
    page.get_by_role("button", name=re.compile("^Protest")).click()
    expect(page.locator("article")).to_contain_text("orquesta")
    settle(page)
    page.keyboard.press("n")
    expect(page.get_by_text("No article is left to read.")).to_be_visible()

    page.close()
    server.restart()
    page = open_page("review")
    expect(page.get_by_text("2 of 9 read · 1 confirmed")).to_be_visible()
    choose(page, "Show", "Protest")
    expect(page.get_by_role("textbox", name="Note")).to_have_value("=¿sigue?")

    page = open_page("collection")
    content = export(page, settle, "Confirmed", "CSV")
    assert content.startswith(b"\xef\xbb\xbf")
    [row] = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert row["id"] in ("001", "002")
    assert (row["analyst_verdict"], row["population"], row["model_population"]) == ("protest", "Labor", "Education")
    assert (row["location"], row["analyst_note"]) == ("Valdemora, México", "'=¿sigue?")
    assert row["source"] in ("El Faro del Valle", "Diario Serrano")
    rows = [json.loads(line) for line in export(page, settle, "All", "JSON Lines").splitlines()]
    assert [row["id"] for row in rows] == [f"{number:03}" for number in range(1, 12)]
    assert [row["analyst_verdict"] for row in rows] == ["protest"] * 2 + [None] * 4 + ["not protest"] + [None] * 4


def test_columns_can_be_chosen_and_the_order_of_dates_is_asked(open_page, server, tmp_path, choose):
    (folder := tmp_path / "abril").mkdir()
    table = "cuándo;a;b\n03/04/2024;Los vecinos marcharon ayer por el agua.;La orquesta abre su temporada.\n"
    (folder / "tabla.csv").write_text(table, encoding="cp1252")
    (folder / "roto.pdf").write_bytes(b"%PDF-broken")
    page = open_page("import_articles")
    page.get_by_text("A folder").click()
    page.locator("input[webkitdirectory]").set_input_files(folder)
    expect(page.get_by_text("No column of text was found")).to_be_visible()
    choose(page, "Text", "a")
    choose(page, "Date", "cuándo")
    expect(button(page, "Import")).to_be_disabled()
    page.get_by_text("Day first").click()
    button(page, "Import").click()
    expect(page.get_by_text("2 rows read into abril: 1 added, 0 there already, 1 failed.")).to_be_visible()
    [row] = [entry.row for entry in Workspace(server.home).find("abril").entries() if not entry.row.error]
    assert (str(row.article.date), row.article.text[:11], list(row.carried)) == ("2024-04-03", "Los vecinos", ["b"])


def test_keyboard_undo_keywords_and_a_second_tab(open_page, collection, settle):
    page, other = open_page("review"), open_page("review")
    first = page.locator("article").text_content()
    place = page.get_by_role("button", name="Unsure").bounding_box()
    page.keyboard.press("u")
    expect(page.get_by_text("1 of 9 read")).to_be_visible()
    settle(page)
    assert page.get_by_role("button", name="Unsure").bounding_box() == place

    other.get_by_role("button", name="Not protest").click()
    expect(other.get_by_text("Another tab has changed this article's verdict")).to_be_visible()
    assert [decision.verdict for decision in decisions(collection).values()] == ["unsure"]

    page.keyboard.press("z")
    expect(page.locator("article")).to_have_text(first)
    settle(page)
    type_in(page, "Your keywords", first.split()[0].upper())
    expect(page.locator("article .micnn-keyword").first).to_be_visible()
    settle(page)
    # Letters typed into a box are not shortcuts.
    page.get_by_role("textbox", name="Note").press_sequentially("pnu")
    page.get_by_role("textbox", name="Note").blur()
    settle(page)
    assert [(decision.verdict, decision.note) for decision in decisions(collection).values()] == [(None, "pnu")]


def test_analysing_again_opening_a_row_and_deleting(open_page, server, collection, settle):
    page = open_page("collection")
    button(page, "Analyse again").click()
    expect(page.get_by_text("scored by another model")).to_have_count(0)
    settle(page)
    assert collection.entry(collection.article_keys()[0]).model_version == Analyzer().model.version
    type_in(page, "Words", "goalkeeper")
    expect(page.get_by_text("1 of 10 articles")).to_be_visible()
    settle(page)
    # The grid misses a click from a pointer that jumps onto it.
    page.get_by_test_id("stDataFrame").hover(position={"x": 490, "y": 60})
    settle(page)
    page.get_by_test_id("stDataFrame").click(position={"x": 500, "y": 60}, delay=100)
    expect(page.get_by_role("dialog").locator("article")).to_contain_text("=1+1 <b>Late goal</b> wins the **cup**")
    page.keyboard.press("Escape")
    for answer, is_kept in (("Keep it", True), ("Delete for good", False)):
        settle(page)
        page.get_by_role("button", name="More").click()
        page.get_by_role("menuitem", name="Delete").click()
        button(page, answer).click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        assert (collection in Workspace(server.home).collections()) == is_kept


def test_a_heading_sorts_every_page_of_the_table(open_page, server, settle):
    rows = [
        Row(Article(f"Shop {day} opens.", date=datetime.date(1950 + day, 1, 1), language="en")) for day in range(60)
    ]
    import_rows(Workspace(server.home).create("Sixty years"), rows, Analyzer())
    page = open_page("collection")
    page.get_by_text("Group copies").click()
    table = page.get_by_test_id("stDataFrame")
    for first in ("2009-01-01", "1950-01-01"):
        settle(page)
        table.hover(position={"x": 810, "y": 18})
        settle(page)
        table.click(position={"x": 820, "y": 18}, delay=100)
        expect(table.locator("tbody tr").first).to_contain_text(first)
