"""The Subevents page, on the shipped phrases and on an invented collection."""

import pytest
from playwright.sync_api import expect

from micnn import Analyzer
from micnn.extraction.subevents.lexicon import SHIPPED_SUBEVENTS
from micnn.extraction.subevents.results import read_results
from micnn.io import Row
from micnn.records import Article
from micnn.workspace import Workspace, import_rows

SHIPPED = read_results(SHIPPED_SUBEVENTS)
ARTICLES = [
    "Miners protest <b>pay</b> cuts\nHundreds of miners marched on Monday to demand their wages. "
    "The protesters burned tires, threw stones and smashed the windows, witnesses said.",
    "Students rally against fees\nThousands of students protested in the capital on Friday against higher fees. "
    "Demonstrators threw a few stones, smashed two windows and burned tires near the campus.",
    "Farmers strike over water\nAbout 300 farmers staged a protest outside the ministry on Tuesday. "
    "The protesters were burning old tires all morning, but did not throw stones.",
]


@pytest.fixture(scope="module")
def collection(server):
    import_rows(Workspace(server.home).create("Spring"), [Row(Article(text)) for text in ARTICLES], Analyzer())


def open_tab(open_page, settle, name):
    page = open_page("subevents")
    page.get_by_role("tab", name=name).click()
    settle(page)
    return page


def test_phrases_are_browsed_by_language_and_word(open_page):
    page, total = open_page("subevents"), f"of {len(SHIPPED.phrases):,} phrases"
    page.get_by_role("radio", name="Portuguese").click()
    expect(page.get_by_text(f"{len(SHIPPED.wordings('pt')):,} {total}")).to_be_visible()
    page.get_by_role("textbox", name="Search").fill("PNEUS")
    page.keyboard.press("Enter")
    expect(page.get_by_text(f"{sum('pneus' in phrase for phrase in SHIPPED.wordings('pt'))} {total}")).to_be_visible()
    expect(page.get_by_test_id("stDataFrame")).to_contain_text("queimar pneus")


def test_growth_and_the_comparison_show_the_shipped_run(open_page, settle):
    page = open_tab(open_page, settle, "How they were found")
    expect(page.get_by_test_id("stPlotlyChart")).to_have_count(2)
    expect(page.get_by_test_id("stTable")).to_contain_text(f"{SHIPPED.report['languages']['es']['sentences']:,}")
    page.get_by_role("tab", name="Do they help?").click()
    for row in SHIPPED.report["comparison"]["rows"]:
        expect(page.get_by_role("tabpanel", name="Do they help?")).to_contain_text(f"{row['f1']:.3f}")


def test_a_phrase_leads_to_the_sentences_that_hold_it(collection, open_page, settle):
    page = open_tab(open_page, settle, "In your collection")
    marked = page.locator(".micnn-sightings .micnn-subevent")
    expect(marked).to_have_count(3)
    assert sorted(marked.all_inner_texts()) == ["burned tires", "burned tires", "burning old tires"]
    expect(page.locator(".micnn-sightings")).to_contain_text("Miners protest <b>pay</b> cuts")
    page.get_by_test_id("stDataFrame").click(position={"x": 60, "y": 88})
    expect(marked).to_have_count(2)
    assert sorted(marked.all_inner_texts()) == ["smashed the windows", "smashed two windows"]


def test_a_collection_is_mined_from_own_seeds_and_the_result_is_kept(collection, server, open_page, settle):
    page = open_tab(open_page, settle, "Mine your own")
    for seeds, outcome in (("riot", "is not a short phrase"), ("smashed windows", "3 of 3 phrases")):
        page.get_by_role("textbox", name="Your seeds").fill(seeds)
        page.get_by_role("button", name="Mine", exact=True).click()
        expect(page.get_by_text(outcome)).to_be_visible()

    [folder] = (server.home / "subevents").iterdir()
    page = open_tab(open_page, settle, "Mine your own")
    for path, outcome in ((server.home, "has no subevents.json"), (folder, "3 of 3 phrases")):
        page.get_by_role("textbox", name="Folder").fill(str(path))
        page.get_by_role("button", name="Open the folder").click()
        expect(page.get_by_text(outcome)).to_be_visible()
