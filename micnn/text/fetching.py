"""Find a language's spaCy pipeline: the installed one, or one fetched once into the user's cache."""

import asyncio
import importlib.util
import os
import shutil
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs
from filelock import FileLock

from micnn.errors import MicnnError
from micnn.languages import LANGUAGES, facts

VERSION = "3.8.0"
INDEX_SECONDS = 10
DOWNLOAD_SECONDS = 900
# Behind a firewall each try waits out its time limit, so a failure stands for a while.
RETRY_SECONDS = 60

Notify = Callable[[str], object]
_failures: dict[tuple[str, Path], tuple[float, str]] = {}


class PipelineError(MicnnError):
    """A spaCy pipeline is neither installed nor to be fetched."""


def to_stderr(message: str) -> None:
    print(message, file=sys.stderr)


async def _download(name: str, channel: str, scratch: Path) -> Path:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    client = Client(timeout=DOWNLOAD_SECONDS)
    wanted = f"spacy-model-{name} =={VERSION}"
    query = Gateway(scratch / "index", client=client).query([channel], ["noarch"], [wanted], recursive=False)
    records = [record for found in await asyncio.wait_for(query, INDEX_SECONDS) for record in found if record.sha256]
    if not records:
        raise LookupError(f"the channel lists no {wanted} with a checksum")
    record = max(records, key=lambda record: record.build_number)
    checksum, _ = await download_and_extract(client, record.url, scratch / "package")
    if checksum != record.sha256:
        raise ValueError("the download does not match its checksum")
    return scratch / "package" / "site-packages" / name / f"{name}-{VERSION}"


def _fetch(name: str, channel: str, folder: Path) -> None:
    """Put the pipeline in `folder`, whole or not at all."""
    scratch = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(scratch, ignore_errors=True)
    # The caller's thread may be running an event loop already, as Jupyter's is.
    pool = ThreadPoolExecutor(1)
    loop = asyncio.new_event_loop()
    task = loop.create_task(_download(name, channel, scratch))
    try:
        pool.submit(loop.run_until_complete, task).result().rename(folder)
    finally:
        loop.call_soon_threadsafe(task.cancel)  # After Ctrl-C, do not wait for the download.
        pool.shutdown()
        loop.close()
        shutil.rmtree(scratch, ignore_errors=True)


def _unavailable(language: str, name: str, folder: Path, reason: str) -> PipelineError:
    return PipelineError(
        f"Tuples, event records, subevents and terms in {LANGUAGES[language]} need the spaCy pipeline {name}, which "
        f"could not be fetched ({reason}). Connect to the internet and try again in a minute, or run "
        f"'python -m spacy download {name}', or copy the folder {folder.name} from another computer into "
        f"{folder.parent}."
    )


def ensure_pipeline(language: str, notify: Notify | None = None) -> str | Path:
    """Return the name or folder of a language's pipeline, fetching it if need be."""
    name: str = facts(language, "pipeline")["name"]
    if importlib.util.find_spec(name):
        return name
    folder = Path(os.environ.get("MICNN_CACHE") or platformdirs.user_cache_dir("micnn")) / f"{name}-{VERSION}"
    if folder.is_dir():
        return folder
    channel = os.environ.get("MICNN_CHANNEL") or "conda-forge"
    retry_at, reason = _failures.get((channel, folder), (0.0, ""))
    if time.monotonic() < retry_at:
        raise _unavailable(language, name, folder, reason)
    (notify or to_stderr)(f"Fetching the {LANGUAGES[language]} spaCy pipeline {name} (about 40 MB), only this once.")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not folder.is_dir():
                _fetch(name, channel, folder)
    except Exception as error:  # rattler's errors share no base class
        reason = str(error).partition("\n")[0] or f"no answer in {INDEX_SECONDS} seconds"
        _failures[channel, folder] = (time.monotonic() + RETRY_SECONDS, reason)
        raise _unavailable(language, name, folder, reason) from error
    return folder
