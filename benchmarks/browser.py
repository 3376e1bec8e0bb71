"""A real server and a real browser, for the page benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright

DASHBOARD = (sys.executable, "-c", "from micnn.cli import main; main()", "dashboard", "--no-browser", "--port")
_START_SECONDS = 120


class Server:
    """A server on a free loopback port, which is appended to `command`. It runs in, and stores under, `folder`."""

    def __init__(self, folder: Path, command: Sequence[str] = DASHBOARD, env: Mapping[str, str] | None = None) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder, self.home, self.log = folder, folder / "home", folder / "server.log"
        self.command = [*command, str(self.port)]
        self.env = {**os.environ, "MICNN_HOME": str(self.home), **(env or {})}

    def start(self) -> Server:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, env=self.env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        deadline = time.monotonic() + _START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.01)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text(encoding='utf-8')}")

    def stop(self) -> None:
        """Kill the server, giving it no chance to save anything."""
        self.process.kill()
        self.process.wait()

    def restart(self) -> None:
        self.stop()
        self.start()


def find_chromium(playwright: Playwright) -> str | None:
    """Return Playwright's own Chromium if it is installed, else the system's."""
    names = (playwright.chromium.executable_path, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find_chromium(playwright))


def settle(page: Page) -> None:
    """Wait until the page's script has run and everything that it sent is drawn."""
    page.wait_for_function(
        """() => {
            const busy = !document.querySelector('[data-test-script-state=notRunning] [data-testid=stElementContainer]')
                || document.querySelector('[data-testid=stSkeleton], [data-stale=true]');
            if (busy || !window.quietSince) window.quietSince = performance.now();
            return performance.now() - window.quietSince > 250 && delete window.quietSince;
        }""",
        polling=20,
    )
