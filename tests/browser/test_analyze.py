"""The Analyze page, as an analyst uses it."""

import csv
import io
import json

import pytest
from playwright.sync_api import expect

from micnn import Analyzer
from micnn.samples import load_samples
from micnn.workspace import Workspace

QUIET = "The town library has a new reading room. It was painted green over the winter."
PROTEST = "Hundreds of teachers marched through Leeds on Tuesday to protest against pay cuts and demand higher wages."
ARTICLE = f"Teachers protest over pay\n\n{PROTEST} The protesters waved placards and chanted slogans.\n\n{QUIET}"
MARKUP = (
    "It cost $5 then $10, <b>bold</b> *stars* :smile: ![](x.png) <img src=y onerror=alert(1)> &amp;"
    "\n\n\n   \n    # indented\n[link](z)"
)


def analyze(page, text):
    page.get_by_role("textbox", name="Article").fill(text)
    page.get_by_role("button", name="Analyze", exact=True).click()


def slide_to(page, label, key):
    page.get_by_role("slider", name=label).press(key)


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value.path().read_text(encoding="utf-8-sig")


@pytest.fixture
def page(open_page, settle):
    page = open_page()
    analyze(page, ARTICLE)
    expect(page.locator(".micnn-event")).to_be_visible()
    settle(page)
    return page


def test_the_protest_sentence_is_highlighted_and_explained(page):
    expect(page.locator(".micnn-verdict")).to_contain_text("Reports a protest")
    expect(page.locator(".micnn-classes li").first).to_contain_text("Education")
    key = page.locator("mark.micnn-sentence", has_text=PROTEST)
    assert key.get_attribute("title").startswith("Sentence 2: ")
    assert page.locator("mark", has_text="library").count() == 0
    expect(key.locator("[data-tag=where]")).to_have_text("Leeds")
    expect(page.locator(".micnn-event .micnn-participants")).to_contain_text("teachers")
    expect(page.locator(".micnn-legend")).to_contain_text("Participants")
    expect(page.locator(".st-key-summary code")).to_contain_text(PROTEST)
    expect(page.locator(".js-plotly-plot")).to_have_count(2)

    tuples = page.locator(".micnn-tuples")
    expect(tuples).to_contain_text("marched")
    expect(tuples).not_to_contain_text("library")
    page.get_by_text("Show them for every sentence").click()
    expect(tuples.locator(".micnn-tuple", has_text="library").first).to_be_visible()

    page.get_by_role("group", name="Date (optional)").get_by_role("spinbutton").first.click()
    page.keyboard.type("20240515")
    page.get_by_role("heading", name="Analyze an article").click()
    expect(page.locator(".micnn-event .micnn-date")).to_contain_text("2024-05-14")


def test_the_sliders_change_the_highlights_and_the_verdict(page):
    slide_to(page, "Highlight sentences from", "Home")
    expect(page.locator("mark.micnn-sentence")).to_have_count(5)
    analyze(page, QUIET)
    expect(page.locator(".micnn-verdict")).to_contain_text("Reports no protest")
    expect(page.locator("mark.micnn-sentence")).to_have_count(0)
    slide_to(page, "Call it a protest from", "Home")
    expect(page.locator(".micnn-verdict")).to_contain_text("Reports a protest")


def test_the_result_is_kept_downloaded_and_collected(page, server, settle):
    page.get_by_role("link", name="Review").click()
    expect(page.locator("article")).to_have_count(0)
    page.get_by_role("link", name="Analyze").click()
    expect(page.get_by_role("textbox", name="Article")).to_have_value(ARTICLE)
    settle(page)

    expected = Analyzer().analyze(ARTICLE, detect_only=True)
    rows = csv.DictReader(io.StringIO(download(page, page.get_by_role("button", name="CSV").first)))
    assert [row["text"] for row in rows] == [sentence["text"] for sentence in expected["sentences"]]
    page.get_by_role("button", name="Download").first.click()
    saved = json.loads(download(page, page.get_by_role("button", name="JSON")))
    assert saved["probability"] == pytest.approx(expected["probability"], abs=1e-3)
    assert saved["event"]["participants"]
    assert "micnn-sentence" in download(page, page.get_by_role("button", name="HTML"))
    page.keyboard.press("Escape")
    expect(page.locator("mark", has_text=PROTEST)).to_be_visible()

    page.get_by_role("button", name="Add to a collection").click()
    page.get_by_role("button", name="Add the article").click()
    expect(page.get_by_text("Added to")).to_be_visible()
    [collection] = Workspace(server.home).collections()
    assert [entry.row.article.text for entry in collection.entries()] == [ARTICLE]


def test_markup_shows_as_typed(open_page):
    page, text = open_page(), f"  {ARTICLE} {MARKUP}"
    analyze(page, text)
    slide_to(page, "Highlight sentences from", "Home")
    expect(page.locator(".st-key-summary code")).to_contain_text("$5 then $10, <b>bold</b> *stars* :smile: ![](x.png)")
    expect(page.locator(".micnn-tuples")).to_be_visible()
    assert page.locator("article").inner_text() == text
    assert page.get_by_test_id("stMain").locator("img, .katex, article a, article b").count() == 0


def test_text_without_a_verdict_says_why_and_the_language_can_be_chosen(open_page, choose):
    page = open_page()
    analyze(page, "")
    expect(page.get_by_role("alert")).to_contain_text("no text")
    analyze(page, "Tausende Lehrer haben am Dienstag in der Innenstadt gegen die Kürzungen demonstriert.")
    expect(page.get_by_role("alert")).to_contain_text("does not support (code 'de')")
    expect(page.locator(".micnn-verdict")).to_have_count(0)
    choose(page, "Language", "Portuguese")
    expect(page.locator(".micnn-verdict")).to_contain_text("Portuguese")


def test_a_sample_is_said_to_be_invented_and_its_date_does_not_outlast_it(open_page):
    page = open_page()
    page.get_by_role("button", name="Try a sample").click()
    page.get_by_role("menuitem", name="Nurses march").click()
    expect(page.get_by_text("This sample is invented")).to_be_visible()
    expect(page.locator(".micnn-event .micnn-date")).to_contain_text("2024-05-14")
    analyze(page, ARTICLE)
    expect(page.locator(".micnn-event .micnn-places")).to_contain_text("Leeds")
    expect(page.locator(".micnn-event .micnn-date")).not_to_contain_text("2024")


def test_a_protest_at_the_end_of_a_long_article_is_one_click_away(open_page):
    page = open_page()
    analyze(page, f"{QUIET}\n\n" * 400 + ARTICLE)
    slide_to(page, "Call it a protest from", "Home")
    page.locator(".micnn-event .micnn-places a", has_text="Leeds").click()
    expect(page.locator("mark", has_text=PROTEST)).to_be_in_viewport()


def test_ten_tabs_at_once_each_get_their_own_result(open_page):
    texts = [sample.text for sample in load_samples()]
    pages = [open_page() for _ in texts]
    assert len(pages) == 10
    for page, text in zip(pages, texts, strict=True):
        page.get_by_role("textbox", name="Article").fill(text)
    for page in pages:
        page.keyboard.press("Control+Enter")
    for page, text, expected in zip(pages, texts, Analyzer().analyze_many(texts, detect_only=True), strict=True):
        expect(page.locator("article")).to_have_text(text)
        key = [sentence["text"] for sentence in expected["sentences"] if sentence["key"]]
        assert page.locator("mark.micnn-sentence").all_text_contents() == key


def test_offline_the_highlights_work_and_the_page_says_what_is_missing(open_page, start_server, tmp_path):
    offline = start_server(env={"MICNN_CACHE": str(tmp_path / "cache"), "MICNN_CHANNEL": tmp_path.as_uri()})
    page = open_page(server=offline)
    analyze(page, ARTICLE)
    expect(page.get_by_role("alert")).to_contain_text("en_core_web_md")
    expect(page.locator("mark", has_text=PROTEST)).to_be_visible()
    expect(page.get_by_role("button", name="Download").first).to_be_enabled()
