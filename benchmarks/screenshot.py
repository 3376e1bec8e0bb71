"""Rebuild the picture of the Analyze page: python -m benchmarks.screenshot."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.browser import Server, launch, settle

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "analyze.png"


def main() -> None:
    with ExitStack() as stack:
        server = Server(Path(stack.enter_context(tempfile.TemporaryDirectory()))).start()
        stack.callback(server.stop)
        browser = stack.enter_context(launch(stack.enter_context(sync_playwright())))
        page = browser.new_page(viewport={"width": 1440, "height": 1080})
        page.set_default_timeout(120_000)
        page.goto(server.url)
        page.get_by_role("button", name="Try a sample").click()
        page.get_by_role("menuitem", name="Nurses march").click()
        page.wait_for_selector(".micnn-tuples")
        page.mouse.click(1000, 110)
        settle(page)
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
