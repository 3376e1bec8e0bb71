"""Fetch a stand-in pipeline from a channel that the test serves on loopback."""

import asyncio
import hashlib
import io
import json
import os
import socket
import subprocess
import sys
import tarfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import pytest

from micnn.text import fetching, pipelines
from micnn.text.pipelines import PipelineError, ensure_pipeline, parse

NAME = "es_core_news_md"
PACKAGE = f"spacy-model-{NAME}-3.8.0-0.tar.bz2"
pytestmark = pytest.mark.skipif(find_spec(NAME) is not None, reason="an installed pipeline is never fetched")


def publish(folder, checksum=None):
    (folder / "noarch").mkdir(parents=True, exist_ok=True)
    package = folder / "noarch" / PACKAGE
    with tarfile.open(package, "w:bz2") as archive:
        member = tarfile.TarInfo(f"site-packages/{NAME}/{NAME}-3.8.0/meta.json")
        member.size = 2
        archive.addfile(member, io.BytesIO(b"{}"))
    record = {"name": f"spacy-model-{NAME}", "version": "3.8.0", "build": "0", "build_number": 0, "depends": []}
    record["sha256"] = checksum or hashlib.sha256(package.read_bytes()).hexdigest()
    index = {"info": {"subdir": "noarch"}, "packages": {PACKAGE: record}}
    (folder / "noarch" / "repodata.json").write_text(json.dumps(index))


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MICNN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    return tmp_path / "cache"


@pytest.fixture
def downloads(cache, tmp_path, monkeypatch):
    """Serve a channel, and list the downloads of its package."""
    seen = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            if self.path.endswith(PACKAGE):
                seen.append(self.path)

    publish(tmp_path / "channel")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("MICNN_CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        yield seen
        server.shutdown()


def folders(cache):
    return [path.name for path in cache.iterdir() if path.is_dir()]


def test_a_pipeline_is_fetched_once_with_a_message(cache, downloads, capsys):
    folder = ensure_pipeline("es")
    assert (folder / "meta.json").read_text() == "{}"
    assert ensure_pipeline("es") == folder
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("Fetching"), len(downloads)) == ("", 1, 1)
    assert folders(cache) == [folder.name]


def test_an_installed_pipeline_is_used(downloads, tmp_path, monkeypatch):
    (tmp_path / "site" / NAME).mkdir(parents=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert (ensure_pipeline("es"), downloads) == (NAME, [])


def test_threads_and_processes_share_one_download(downloads):
    script = "from micnn.text.pipelines import ensure_pipeline; assert (ensure_pipeline('es') / 'meta.json').exists()"
    with ThreadPoolExecutor(4) as pool:
        processes = [pool.submit(subprocess.run, [sys.executable, "-c", script], env=os.environ) for _ in range(2)]
        threads = [pool.submit(ensure_pipeline, "es", lambda _: time.sleep(0.2)) for _ in range(2)]
    assert [process.result().returncode for process in processes] == [0, 0]
    assert all((thread.result() / "meta.json").exists() for thread in threads)
    assert len(downloads) == 1


def test_it_works_inside_a_running_event_loop(downloads):
    messages = []

    async def cell():
        return ensure_pipeline("es", messages.append)

    assert asyncio.run(cell()).is_dir()
    assert len(messages) == 1


def test_a_wrong_checksum_leaves_nothing(cache, downloads, tmp_path):
    publish(tmp_path / "channel", checksum="0" * 64)
    with pytest.raises(PipelineError, match="checksum"):
        ensure_pipeline("es")
    assert folders(cache) == []


@pytest.mark.parametrize("listens", [False, True], ids=["refused", "silent"])
def test_offline_the_error_says_how_to_get_it_and_is_not_waited_for_twice(cache, monkeypatch, listens):
    monkeypatch.setattr(fetching, "INDEX_SECONDS", 0.3)
    messages = []
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if listens:
            server.listen()
        monkeypatch.setenv("MICNN_CHANNEL", f"http://127.0.0.1:{server.getsockname()[1]}/channel")
        for _ in range(2):
            with pytest.raises(PipelineError, match=f"python -m spacy download {NAME}"):
                ensure_pipeline("es", messages.append)
    assert len(messages) == 1
    assert folders(cache) == []


def test_a_damaged_pipeline_is_named(cache, downloads, monkeypatch):
    monkeypatch.setattr(pipelines, "_readers", {})
    with pytest.raises(PipelineError, match=f"{NAME}-3.8.0 is damaged"):
        next(parse(["Marcharon."], "es"))
