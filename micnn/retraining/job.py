"""Start, watch and cancel the one retraining. Its state is on disk, so it outlives a page and the dashboard."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

import psutil
from filelock import FileLock

import micnn
from micnn.errors import MicnnError
from micnn.retraining.files import read_record, write_record
from micnn.retraining.shelf import comparison_file, new_model_folder
from micnn.settings import data_folder

if TYPE_CHECKING:
    import pandas as pd

ORDER, PROGRESS, _PROCESS, _LOG = "order.json", "progress.json", "process.json", "log.txt"


class Job(NamedTuple):
    """`message` is what the job is doing, or why it failed. `model` is where its model goes."""

    state: Literal["running", "done", "failed"]
    share: float
    message: str
    source: str
    model: Path
    started: float


def _folder() -> Path:
    return data_folder().resolve() / "retraining"


@contextmanager
def _taking_turns() -> Iterator[None]:
    """Keep two tabs from starting or clearing a job at once."""
    try:
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(data_folder() / "retraining.lock"):
            yield
    except OSError as error:
        raise MicnnError(f"{_folder()} cannot be used ({error}). Check that you may write there.") from error


def _worker(pid: int) -> psutil.Process | None:
    """Return the training process if it lives. After a reboot, its number may be another program's."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        if process.cmdline()[-2:] == [__package__, str(_folder())]:
            return process
    return None


def current_job() -> Job | None:
    """Return the running job, or the last one until it is cleared."""
    if not (record := read_record(_folder() / _PROCESS)):
        return None
    # In this order, a job that ends meanwhile is not taken for one that died.
    is_alive, model = _worker(record["pid"]) is not None, Path(record["model"])
    progress = read_record(_folder() / PROGRESS) or {"share": 0.0, "message": "Starting"}
    job = Job("running", progress["share"], progress["message"], record["source"], model, record["started"])
    if model.is_dir() or job.share == 1:
        return job._replace(state="done")
    if progress.get("failed"):
        return job._replace(state="failed")
    if not is_alive:
        reason = f"It was stopped, or ran out of memory. Start it again. Its log is {_folder() / _LOG}."
        return job._replace(state="failed", message=reason)
    return job


def start_job(corpus: pd.DataFrame, source: str, in_use: Path | None = None) -> None:
    """Retrain on a corpus, which `source` names. The model `in_use`, if not the shipped one, is compared too."""
    from micnn.retraining.examples import check_enough

    check_enough(corpus)
    with _taking_turns():
        if (job := current_job()) and job.state == "running":
            raise MicnnError(f"A retraining on {job.source} is running. Wait for it, or cancel it.")
        _clear()
        folder, model = _folder(), str(new_model_folder(source))
        folder.mkdir()
        order = {"source": source, "model": model, "in_use": in_use and str(in_use)}
        write_record(folder / ORDER, corpus=corpus.to_dict("list"), **order)
        with (folder / _LOG).open("wb") as log:
            process = psutil.Popen(
                [sys.executable, "-m", __package__, str(folder)],
                # There, `-m` finds this same micnn, installed or not.
                cwd=Path(micnn.__file__).parents[1],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        write_record(folder / _PROCESS, pid=process.pid, source=source, model=model, started=process.create_time())


def _clear() -> None:
    if record := read_record(_folder() / _PROCESS):
        if worker := _worker(record["pid"]):
            with suppress(psutil.NoSuchProcess):
                # On Windows, a virtual environment's Python starts the real one as its child.
                family = [*worker.children(recursive=True), worker]
                for process in family:
                    process.kill()
                psutil.wait_procs(family, timeout=5)
        if not Path(record["model"]).is_dir():
            comparison_file(Path(record["model"])).unlink(missing_ok=True)
    if _folder().exists():
        shutil.rmtree(_folder())


def clear_job(job: Job) -> None:
    """Cancel a running job, or forget an ended one. A finished model stays, as does a job that was started since."""
    with _taking_turns():
        if (current := current_job()) and current.started == job.started:
            _clear()
