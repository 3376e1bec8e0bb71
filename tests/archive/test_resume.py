import shutil
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import psutil
import pytest

from micnn.archive.job import Tally
from micnn.paths import SHIPPED_MODEL

RUN = ("a.csv", "--detect-only", "-o", "out.jsonl")


@pytest.fixture
def interrupt(micnn, articles, monkeypatch):
    """Run as if Ctrl+C were pressed at the eleventh of thirty articles."""
    articles(30).to_csv("a.csv", index=False)
    add = Tally.add

    def add_ten(tally, line):
        if tally.articles == 10:
            raise KeyboardInterrupt
        add(tally, line)

    def run(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(Tally, "add", add_ten)
            code, _, messages = micnn(*arguments)
        assert code == 130 and "same command again" in messages

    return run


def test_a_killed_run_keeps_the_old_output_and_resumes(micnn, articles):
    articles(5000).to_csv("a.csv", index=False)
    Path("out.jsonl").write_text("old")
    with subprocess.Popen([sys.executable, "-c", "from micnn.cli import main; main()", "analyze", *RUN]) as process:
        while process.poll() is None and not any(path.stat().st_size for path in Path().glob("*.partial")):
            time.sleep(0.01)
        psutil.Process(process.pid).suspend()
        rival = micnn(*RUN)
        process.kill()
    assert rival[0] == 1 and "Another run" in rival[2]
    assert Path("out.jsonl").read_text() == "old"
    assert "Resuming after article" in micnn(*RUN)[2]
    assert pd.read_json("out.jsonl", lines=True, dtype=False).id.tolist() == [f"{n:05}" for n in range(5000)]
    assert sorted(path.name for path in Path().iterdir()) == ["a.csv", "out.jsonl"]


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv"])
@pytest.mark.parametrize("debris", [b'{"id":"00010","lang', b"\0\0\0\n"])
def test_a_resumed_run_writes_what_a_whole_one_does(micnn, interrupt, output, debris):
    interrupt(*RUN[:3], output)
    assert not Path(output).exists()
    with next(Path().glob("*.partial")).open("ab") as file:
        file.write(debris)
    assert "Resuming after article 10." in micnn(*RUN[:3], output)[2]
    micnn(*RUN[:3], f"whole-{output}")
    assert Path(output).read_bytes() == Path(f"whole-{output}").read_bytes()


@pytest.mark.parametrize("change", ["input", "option", "model", "restart"])
def test_another_run_does_not_take_up_the_lines(micnn, interrupt, change):
    shutil.copytree(SHIPPED_MODEL, "model")
    interrupt(*RUN, "--model", "model")
    if edited := {"input": "a.csv", "model": "model/model.json"}.get(change):
        Path(edited).write_bytes(Path(edited).read_bytes() + b"\n")
    more = {"option": ["--threshold", "0.9"], "restart": ["--restart"]}.get(change, [])
    code, _, messages = micnn(*RUN, "--model", "model", *more)
    assert code == 0 and "Resuming" not in messages and "30 articles" in messages
    assert not list(Path().glob("*.partial"))
