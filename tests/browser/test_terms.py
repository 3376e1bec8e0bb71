"""The Terms page. The collection's articles are invented."""

import pandas as pd
from playwright.sync_api import expect

from micnn.analyzer import Analyzer
from micnn.extraction.terms.storage import SHIPPED_TERMS, load_terms
from micnn.io import Row
from micnn.records import Article
from micnn.workspace import Workspace, decide, import_rows


def choose(page, option):
    page.get_by_test_id("stMain").get_by_text(option, exact=True).first.click()


def search(page, typed):
    page.get_by_label("Search for a term").fill(typed)
    page.keyboard.press("Enter")


def download(page, name):
    with page.expect_download() as started:
        page.locator(f".st-key-csv-{name} button").click()
    return pd.read_csv(started.value.path())


def test_browse_the_shipped_tables(open_page, settle):
    page, table = open_page("terms"), load_terms().tables["en", "population"]
    choose(page, "English")
    expect(page.get_by_text(f"Media (only {table.sizes['Media']} articles)")).to_be_visible()
    for score, label in (("log_odds", "Log-odds"), ("paper", "The paper's score")):
        choose(page, label)
        column = page.locator(".micnn-terms section", has=page.get_by_text("Education", exact=True))
        expect(column.get_by_role("button")).to_have_text(table.top_terms("Education", score))
    settle(page)
    assert download(page, "terms-by-class").query("`class` == 'Education'").term.tolist() == table.top_terms(
        "Education"
    )
    column.get_by_role("button").first.click()
    expect(page.get_by_label("Search for a term")).to_have_value(table.top_terms("Education")[0])
    search(page, "NURSES")
    expect(page.get_by_text("nurse is in the key sentences of")).to_be_visible()
    settle(page)
    assert download(page, "term-in-classes").set_index("class").share.idxmax() == "Medical"
    search(page, "**teachr**")
    expect(page.get_by_text("There is no term **teachr** in English")).to_be_visible()

    best = table.top_terms("General Population")[0]
    choose(page, "One class")
    expect(page.locator(".st-key-chart-terms-of-class")).to_contain_text(best)
    assert download(page, "terms-of-class").term[0] == best
    choose(page, "Two classes compared")
    compared = download(page, "terms-compared")
    expect(page.locator(".st-key-chart-terms-compared")).to_contain_text(compared.term[0])
    assert compared.leans_to.nunique() == 2


def test_a_folder_of_tables_opens_and_a_wrong_one_says_why(open_page, tmp_path):
    page = open_page("terms")
    choose(page, "A folder")
    for folder, expected in ((tmp_path, "has no terms.json"), (SHIPPED_TERMS, "articles of train.parquet")):
        page.get_by_label("Folder of term tables").fill(str(folder))
        page.keyboard.press("Enter")
        expect(page.get_by_text(expected)).to_be_visible()


def test_in_a_collection_a_term_leads_to_its_sentences(server, open_page):
    texts = [
        "Hundreds of nurses marched through the <b>capital</b> on Monday to protest against unpaid hospital wages.",
        "A striking nurse and her colleagues blocked the road yesterday and protested against the minister.",
        "Thousands of students protested outside the university today and occupied its library.",
    ]
    collection = Workspace(server.home).create("October")
    import_rows(collection, [Row(Article(text, language="en")) for text in texts], Analyzer())
    for entry in list(collection.entries())[:2]:
        decide(collection, entry, population="Legal")

    page = open_page("terms")
    choose(page, "Your collection")
    expect(page.get_by_text("Legal (only 2 articles)")).to_be_visible()
    choose(page, "Include small classes")
    page.get_by_role("button", name="nurse", exact=True).click()
    expect(page.locator(".micnn-passage b")).to_have_count(2)
    expect(page.locator(".micnn-passage", has_text="<b>capital</b>").locator("b")).to_have_text("nurses")
    assert set(download(page, "term-sentences").sentence) == set(texts[:2])
    page.get_by_role("button", name="Article").last.click()
    expect(page.locator("article.micnn-article .micnn-keyword")).to_contain_text("nurse")
