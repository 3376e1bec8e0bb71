import itertools
import json

import pandas as pd
import pytest

from micnn import cli

# Invented sentences, combined into many different articles.
OPENINGS = [
    "Cientos de maestros marcharon ayer por el centro de la ciudad para exigir el pago de sus salarios.",
    "La biblioteca municipal abrió una sala de lectura infantil.",
    "Hundreds of nurses went on strike and marched to the ministry to demand higher pay.",
    "The orchestra announced its spring programme on Monday.",
]


@pytest.fixture
def articles():
    texts = (f"{text} {number}. {text}" * (1 + number % 3) for number, text in enumerate(itertools.cycle(OPENINGS)))

    def table(count):
        return pd.DataFrame(
            {"id": [f"{number:05}" for number in range(count)], "text": list(itertools.islice(texts, count))}
        )

    return table


@pytest.fixture
def micnn(monkeypatch, capfd, tmp_path):
    """Run `micnn analyze` in this process, in an empty folder. Give its exit status, results and messages."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["micnn", "analyze", *arguments])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        output, messages = capfd.readouterr()
        code = stopped.value.code
        results = [json.loads(line) for line in output.split("\n") if line]
        return (1, results, messages + code) if isinstance(code, str) else (code, results, messages)

    return run
