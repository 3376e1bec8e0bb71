"""Filtering and reviewing in a real browser: a collection of 50,000 articles against one of 500."""

import datetime
import random
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.browser import Server, launch, settle
from benchmarks.comparison import Comparison
from micnn import Analyzer, Article
from micnn.io import Row
from micnn.workspace import Filter, Workspace, decide, import_rows, load_index

LARGE, SMALL = 50_000, 500
_TRIALS = 5
_SHARE_READ = 0.02
_FIRST_DAY = datetime.date(2024, 1, 1)
_WORDS = ("de", "protest", "the government", '"de la"', "policía")
# From the last press before the page's script runs, until the script has ended and its output is painted.
_STOPWATCH = """() => {
    const app = document.querySelector('[data-test-script-state]');
    let pressed, started;
    for (const press of ['pointerdown', 'keydown']) addEventListener(press, event => pressed = event.timeStamp, true);
    new MutationObserver((_, observer) => {
        if (app.dataset.testScriptState !== 'notRunning') started ??= pressed;
        else if (started) {
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => window.elapsed = performance.now() - started));
        }
    }).observe(app, { attributeFilter: ['data-test-script-state'] });
}"""

Step = Callable[[Page, int], object]


def _rows(texts: Sequence[str], count: int) -> Iterator[Row]:
    """Date the texts over a year. If there are too few, they come again with their words in another order."""
    for number in range(count):
        text = texts[number % len(texts)]
        if number >= len(texts):
            text = " ".join(random.Random(number).sample(words := text.split(), len(words)))
        date = _FIRST_DAY + datetime.timedelta(number * 7 % 366)
        yield Row(Article(text, str(number), date), place=f"row {number}", has_id=True)


def fill(folder: Path, texts: Sequence[str], count: int) -> None:
    """Make a workspace with one collection, a small part of which has been read."""
    collection = Workspace(folder).create("News")
    import_rows(collection, _rows(random.Random(0).sample(list(texts), len(texts)), count), Analyzer())
    index = load_index(collection)
    read = index.keys[index.select(Filter())][: int(count * _SHARE_READ)]
    for entry in collection.entries(read):
        decide(collection, entry, verdict="protest")


def _choose(label: str, *options: str) -> Step:
    def step(page: Page, trial: int) -> None:
        page.get_by_test_id("stMultiSelect").filter(has_text=label).locator("input").click()
        page.get_by_role("option", name=options[trial % len(options)], exact=True).click()

    return step


def _search(page: Page, trial: int) -> None:
    page.get_by_role("textbox", name="Words").fill(_WORDS[trial % len(_WORDS)])
    page.keyboard.press("Enter")


def _slide(page: Page, trial: int) -> None:
    page.get_by_role("slider").first.press("PageUp")


def _set_date(page: Page, trial: int) -> None:
    page.get_by_test_id("stDateInput").first.get_by_role("spinbutton").first.click()
    page.keyboard.type(f"2024{trial + 2:02}15")
    page.get_by_role("heading", name="Collection").click()


_STEPS: dict[str, tuple[str, Step]] = {
    "Filter by words": ("collection", _search),
    "Filter by probability": ("collection", _slide),
    "Filter by language": ("collection", _choose("Language", "Spanish", "English")),
    "Filter by population": ("collection", _choose("Population", "General Population", "Labor")),
    "Filter by type": ("collection", _choose("Type", "Government Policies", "Employment and Wages")),
    "Filter by date": ("collection", _set_date),
    "Filter by review state": ("collection", _choose("Review state", "Unread", "Protest")),
    "Decide and see the next article": ("review", lambda page, trial: page.keyboard.press("p")),
}


def _milliseconds(page: Page, url: str, step: Step, trial: int) -> float:
    page.goto(url)
    settle(page)
    page.wait_for_timeout(500)
    page.evaluate(_STOPWATCH)
    step(page, trial)
    return page.wait_for_function("window.elapsed").json_value()


def compare(large: Path, small: Path) -> list[Comparison]:
    """Time each step on two servers' folders in turn, each time from a freshly opened page."""
    with ExitStack() as stack:
        servers = [Server(folder).start() for folder in (large, small)]
        for server in servers:
            stack.callback(server.stop)
        browser = stack.enter_context(launch(stack.enter_context(sync_playwright())))
        page = browser.new_page(viewport={"width": 1440, "height": 1000})
        page.set_default_timeout(120_000)
        comparisons = []
        for work, (path, step) in _STEPS.items():
            trials = [
                [_milliseconds(page, f"{server.url}/{path}", step, trial) for server in servers]
                for trial in range(_TRIALS)
            ]
            ours, peer = map(statistics.median, zip(*trials, strict=True))
            comparisons.append(Comparison(f"{work}, {LARGE:,} articles", f"{SMALL} articles", ours, peer, "ms", "≤", 2))
    return comparisons


def measure(texts: list[str]) -> list[Comparison]:
    with tempfile.TemporaryDirectory() as scratch:
        large, small = Path(scratch) / "large", Path(scratch) / "small"
        fill(large / "home", texts, LARGE)
        fill(small / "home", texts, SMALL)
        return compare(large, small)
