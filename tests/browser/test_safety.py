"""The dashboard is private however it is started. Every test also fails on a request to another host."""

import sys
import time
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from micnn.paths import APP

MICNN = [sys.executable, "-c", "from micnn.cli import main; main()", "dashboard", "--port"]
STREAMLIT = [sys.executable, "-m", "streamlit", "run", str(APP / "dashboard.py"), "--server.port"]


@pytest.fixture(scope="module", params=[MICNN, STREAMLIT], ids=["micnn", "streamlit"])
def server(request, start_server, tmp_path_factory):
    """A first start on a desktop, from another folder, with a stand-in for the user's browser."""
    user = tmp_path_factory.mktemp("user")
    opener = user / "browser"
    opener.write_text(f'#!/bin/sh\necho "$1" > "{user}/opened"\n')
    opener.chmod(0o700)
    desktop = {"HOME": str(user), "BROWSER": str(opener), "STREAMLIT_SERVER_HEADLESS": "false"}
    server = start_server(command=request.param, env=desktop)
    server.opened = user / "opened"
    yield server
    server.stop()


def handshake(server, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    connection.request("GET", "/_stcore/stream", headers=upgrade | {"Sec-WebSocket-Key": "A" * 22 + "=="} | headers)
    status = connection.getresponse().status
    connection.close()
    return status


def test_a_sub_page_opened_first_has_the_one_menu_and_no_deploy_button(server, open_page, menu_links):
    page = open_page("review")
    expect(page.get_by_test_id("stSidebarNav")).to_have_count(0)
    assert len(list(menu_links(page))) == len(list(APP.glob("pages/*.py")))
    assert page.title() == "Review · micnn"
    page.get_by_test_id("stMainMenu").get_by_role("button").click()
    expect(page.get_by_text("Print")).to_be_visible()
    assert page.get_by_text("Deploy").count() == 0


def test_it_listens_on_loopback_only(server, listening_addresses):
    assert listening_addresses(server) == {"127.0.0.1"}


def test_it_opens_the_browser_and_asks_nothing(server):
    deadline = time.monotonic() + 60
    while not (server.opened.exists() and server.opened.read_text()) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert server.opened.read_text().strip() == server.url
    log = server.log.read_text().lower()
    assert server.url in log
    assert not [words for words in ("email", "usage statistics", "network url", "external url") if words in log]


def test_the_browser_is_told_to_load_from_no_other_origin(server, open_page):
    page = open_page()
    # The same server under its other name is another origin.
    load = """url => new Promise(done => Object.assign(new Image(),
        {onload: () => done(true), onerror: () => done(false), src: url + "/favicon.png"}))"""
    assert page.evaluate(load, server.url)
    elsewhere = page.context.browser.new_page()
    elsewhere.goto(f"http://localhost:{server.port}")
    assert not elsewhere.evaluate(load, server.url)
    elsewhere.close()


def test_only_its_own_pages_may_connect(server):
    assert handshake(server, Origin=server.url) == 101
    assert handshake(server, Origin=f"http://localhost:{server.port}") == 403
    assert handshake(server, Host="rebound.invalid") == 403
