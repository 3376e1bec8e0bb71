"""Real dashboards in a real Chromium. Without one, these tests are skipped."""

import os
from contextlib import suppress
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import TimeoutError as BrowserTimeout
from playwright.sync_api import expect, sync_playwright

from benchmarks import browser as harness

# The first article waits for torch, and its details for spaCy.
TIMEOUT = 90_000


@pytest.fixture(scope="module")
def browser():
    # Playwright keeps an event loop running, which tests outside this folder must not inherit.
    with sync_playwright() as playwright:
        if not harness.find_chromium(playwright):
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("No browser, so the browser tests cannot run. Get one: playwright install chromium")
        expect.set_options(timeout=TIMEOUT)
        with harness.launch(playwright) as browser:
            yield browser


@pytest.fixture(scope="module")
def start_server(browser, tmp_path_factory):
    """Start dashboards, each with an empty data folder: `start_server(env={...})`."""
    servers = []

    def start(**options):
        servers.append(harness.Server(tmp_path_factory.mktemp("server"), **options).start())
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(scope="module")
def server(start_server):
    """The dashboard that the tests of one file share."""
    return start_server()


@pytest.fixture
def settle():
    return harness.settle


@pytest.fixture
def choose():
    def choose(page, label, option):
        wanted = page.get_by_role("option", name=option, exact=True)
        # A scroll, or a chart that arrives late, closes an open list.
        for _ in range(5):
            page.get_by_role("combobox", name=label).click()
            with suppress(BrowserTimeout):
                wanted.click(timeout=5_000)
                return page.keyboard.press("Escape")  # A list of several choices stays open.
        pytest.fail(f"{label} does not offer {option}")

    return choose


@pytest.fixture
def menu_links():
    def links(page):
        """Yield every link of the menu, with its section open."""
        yield from page.get_by_test_id("stTopNavLink").all()
        for section in page.get_by_test_id("stTopNavSection").all():
            section.click()
            inside = page.get_by_test_id("stTopNavDropdownLink")
            inside.first.wait_for()
            for link in inside.all():
                if section.get_attribute("aria-expanded") != "true":
                    section.click()
                yield link
            page.keyboard.press("Escape")
            expect(inside).to_have_count(0)

    return links


@pytest.fixture
def open_page(browser, request):
    """Open a page in a new tab. The test fails if any tab shows a traceback or asks another host for anything."""
    context = browser.new_context(viewport={"width": 1440, "height": 1000})
    context.set_default_timeout(TIMEOUT)
    requested, logged = [], []
    context.on("request", lambda sent: requested.append(sent.url))
    context.on("console", lambda message: logged.append(message.text))

    def open_page(path="", server=None):
        page = context.new_page()
        page.goto(f"{(server or request.getfixturevalue('server')).url}/{path}")
        harness.settle(page)
        return page

    yield open_page
    tracebacks = [text for page in context.pages for text in page.get_by_test_id("stException").all_inner_texts()]
    context.close()
    assert not tracebacks
    assert {urlsplit(url).hostname for url in requested} <= {"127.0.0.1", None}
    assert not [message for message in logged if "Content Security Policy" in message]


@pytest.fixture
def listening_addresses():
    def addresses(server):
        connections = psutil.Process(server.process.pid).net_connections()
        return {connection.laddr.ip for connection in connections if connection.status == psutil.CONN_LISTEN}

    return addresses
