"""micnn as users install it: from the wheel and from a git URL, outside the checkout."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from micnn.samples import load_samples

pytestmark = pytest.mark.installed
CHECKOUT = Path(__file__).parents[2]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options).stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def micnn(request, environment, tmp_path_factory):
    source = f"git+{CHECKOUT.as_uri()}"
    if request.param == "wheel":
        dist = tmp_path_factory.mktemp("dist")
        run(sys.executable, "-m", "build", "--outdir", dist, CHECKOUT)
        [source] = dist.glob("*.whl")
    run(environment / "bin/pip", "install", source, cwd=environment)
    yield environment / "bin/micnn"
    run(environment / "bin/pip", "uninstall", "--yes", "micnn", cwd=environment)


def test_analyze_works_in_full(micnn, tmp_path):
    result = json.loads(run(micnn, "analyze", "-", input=load_samples()[0].text, cwd=tmp_path))
    assert result["is_protest"]
    assert result["event"]["participants"]


def test_every_page_works_and_is_private(micnn, start_server, open_page, settle, listening_addresses, menu_links):
    server = start_server(command=[str(micnn), "dashboard", "--no-browser", "--port"])
    assert listening_addresses(server) == {"127.0.0.1"}
    page = open_page(server=server)
    page.get_by_role("textbox", name="Article").fill(load_samples()[0].text)
    page.get_by_role("button", name="Analyze").click()
    expect(page.locator(".micnn-event")).to_be_visible()
    expect(page.get_by_role("button", name="Deploy")).to_have_count(0)
    visited = set()
    for link in menu_links(page):
        link.click()
        settle(page)
        errors = page.get_by_test_id("stException").or_(page.get_by_test_id("stAlertContentError"))
        assert errors.all_inner_texts() == [], page.url
        visited.add(page.url)
    assert len(visited) == len(list(CHECKOUT.glob("pages/*.py")))
