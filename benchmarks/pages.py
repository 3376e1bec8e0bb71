"""The dashboard in a real browser, against a Streamlit page that only echoes its input."""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright
from scipy.stats import trim_mean

from benchmarks.browser import Server, launch, settle
from benchmarks.comparison import Comparison
from micnn import Analyzer, Article, MicnnError
from micnn.io import Row
from micnn.paths import APP
from micnn.workspace import Workspace, import_rows

STARTS, PRESSES, WORDS, COLLECTION = 5, 31, 500, 2_000
TARGET = 2.0
_HERE = Path(__file__).parent
_AGAINST = "a Streamlit page that only echoes the text"
_ECHOED = "[data-testid=stText]"
_OUTPUT = (
    "[data-testid=stMain] :is([data-testid=stHtml], [data-testid=stMarkdown], [data-testid=stMetric], "
    "[data-testid=stTable], [data-testid=stDataFrame], .js-plotly-plot)"
)
# Given a page and a turn, get ready and return the press to be timed.
Gesture = Callable[[Page, int], Callable[[], None]]


def _slide(label: str, keys: tuple[str, str] = ("PageUp", "PageDown")) -> Gesture:
    def gesture(page: Page, turn: int) -> Callable[[], None]:
        page.get_by_role("slider", name=label).first.focus()
        return partial(page.keyboard.press, keys[turn % 2])

    return gesture


def _choose(label: str) -> Gesture:
    def gesture(page: Page, _turn: int) -> Callable[[], None]:
        box = page.get_by_role("combobox", name=label).first
        # Scrolling closes an open list.
        box.scroll_into_view_if_needed()
        settle(page)
        box.click()
        return page.get_by_role("option", selected=False).first.click

    return gesture


def _paste(texts: list[str]) -> Gesture:
    def gesture(page: Page, turn: int) -> Callable[[], None]:
        page.get_by_role("textbox", name="Article").fill(texts[turn % len(texts)])
        return page.get_by_role("button", name="Analyze", exact=True).click

    return gesture


# The work, its page, what shows the answer, and the gesture there and on the echo page.
_CONTROLS = (
    ("Analyze: highlight slider", "", ".micnn-verdict", _slide("Highlight", ("Home", "End")), _slide("Slider")),
    ("Collection: probability slider", "collection", _OUTPUT, _slide("Probability"), _slide("Slider")),
    ("Review: order", "review", "article", _choose("Order"), _choose("Choice")),
    ("Terms: slider of how many", "terms", _OUTPUT, _slide("Terms a class"), _slide("Slider")),
    ("Subevents: slider of how often", "subevents", _OUTPUT, _slide("Seen in at least"), _slide("Slider")),
    ("Probabilities: threshold slider", "probabilities", _OUTPUT, _slide("Flag an article"), _slide("Slider")),
    ("Evaluation: compared method", "evaluation", _OUTPUT, _choose("Compared with"), _choose("Choice")),
)


def _open(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.set_default_timeout(60_000)
    page.goto(url, wait_until="commit")
    return page


def _start_up(browser: Browser, server: Server, _turn: int) -> float:
    began = time.perf_counter()
    server.start()
    try:
        with closing(_open(browser, server.url)) as page:
            page.wait_for_function("document.querySelector('textarea') && document.querySelector('.stButton')")
            return 1000 * (time.perf_counter() - began)
    finally:
        server.stop()


def _press(page: Page, output: str, gesture: Gesture, turn: int) -> float:
    """Return the milliseconds from a press until its answer is painted."""
    press = gesture(page, turn)
    settle(page)
    page.evaluate((_HERE / "stopwatch.js").read_text(encoding="utf-8"), output)
    press()
    answer = page.evaluate("answered")
    settle(page)
    return answer


def _compare(work: str, ours: Callable[[int], float], peer: Callable[[int], float], turns: int) -> Comparison:
    """Take turns, so that both meet the same load. The first turn only warms up."""
    times = [(ours(turn), peer(turn)) for turn in range(turns + 1)][1:]
    # Answers are painted on whole frames, between which a median jumps. The mean of the middle half does not.
    our_time, peer_time = trim_mean(times, 0.25).tolist()
    return Comparison(work, _AGAINST, our_time, peer_time, "ms", "≤", TARGET)


def _echo_server(folder: Path) -> Server:
    """Give the echo page our server settings and theme, so that only the pages differ."""
    shutil.copytree(APP / ".streamlit", folder / ".streamlit")
    script = shutil.copy(_HERE / "echo.py", folder)
    return Server(
        folder, [sys.executable, "-m", "streamlit", "run", str(script), "--server.headless=1", "--server.port"]
    )


def _protests(texts: list[str], analyzer: Analyzer) -> Iterator[str]:
    for text in texts:
        words = text.split(" ")
        if len(words) >= WORDS and analyzer.analyze(cut := " ".join(words[:WORDS]), detect_only=True)["is_protest"]:
            yield cut


def measure(texts: list[str]) -> list[Comparison]:
    """Time the start, a click on Analyze, and a control on each page. `texts` are real articles."""
    analyzer = Analyzer()
    pasted = list(islice(_protests(texts, analyzer), PRESSES + 1))
    if len(pasted) < 2:
        raise MicnnError(f"The page benchmarks need two or more protest articles of at least {WORDS} words.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        browser = stack.enter_context(launch(stack.enter_context(sync_playwright())))
        ours, echo = Server(folder), _echo_server(folder / "echo")
        import_rows(Workspace(ours.home).create("News"), (Row(Article(text)) for text in texts[:COLLECTION]), analyzer)
        starts = partial(_start_up, browser, ours), partial(_start_up, browser, echo)
        lines = [_compare("Start to a usable first page", *starts, STARTS)]

        for server in (ours, echo):
            stack.callback(server.start().stop)
        echo_page, analyze_page = _open(browser, echo.url), _open(browser, ours.url)
        click = (f"Click to highlights, {WORDS} words", "", "article", _paste(pasted), _paste(pasted))
        for work, path, output, gesture, echoed in (click, *_CONTROLS):
            page = _open(browser, f"{ours.url}/{path}") if path else analyze_page
            settle(page)
            presses = partial(_press, page, output, gesture), partial(_press, echo_page, _ECHOED, echoed)
            lines.append(_compare(work, *presses, PRESSES))
            if path:
                page.close()
        return lines
