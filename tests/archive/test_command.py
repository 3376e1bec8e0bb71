import io
from pathlib import Path

import pandas as pd
import pytest

from micnn import Analyzer
from micnn.archive import processes

PROTEST = "Cientos de maestros marcharon ayer por el centro para exigir el pago de sus salarios."
TABLE = f"ID;Fecha;Título;Texto;Zona\n007;25/10/2001;Día de marcha;{PROTEST};Sur\n008;;;;Norte\n"


def test_the_command_gives_what_python_gives(micnn, articles):
    table = articles(8)
    table.to_parquet("a.parquet")
    code, results, messages = micnn("a.parquet", "--detect-only")
    expected = Analyzer().analyze_many(table.text, detect_only=True)
    assert results == [analysis | {"id": name} for analysis, name in zip(expected, table.id, strict=True)]
    assert code == 0 and "8 articles, 4 with a protest, 0 failed" in messages


def test_a_table_keeps_its_columns_and_failed_rows(micnn):
    Path("a.csv").write_text(TABLE, encoding="cp1252")
    code, (good, bad), messages = micnn("a.csv", "--detect-only")
    given = {"title": "Día de marcha", "text_start": 15, "date": "2001-10-25", "columns": {"Zona": "Sur"}}
    assert (good["id"], good["input"], good["is_protest"]) == ("007", given, True)
    assert PROTEST[good["sentences"][1]["start"] - 15 : good["sentences"][1]["end"] - 15] == PROTEST
    assert (bad["id"], bad["error"]) == ("008", "a.csv, row 3: The article has no text.")
    assert code == 0 and "1 failed" in messages and bad["error"] in messages


@pytest.mark.parametrize(
    ("content", "outcomes"),
    [
        (PROTEST.encode("utf-16"), [True]),
        (TABLE.encode(), [True, "no text"]),
        (f'{{"text": "{PROTEST}"}}\n{{"text": "{PROTEST}"}}'.encode(), [True, True]),
        (b"", ["empty"]),
        (b" \n", ["no text"]),
        (bytes(range(256)) * 4, ["binary"]),
    ],
    ids=["text", "csv", "jsonl", "empty", "blank", "binary"],
)
def test_standard_input(micnn, monkeypatch, content, outcomes):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    code, results, _ = micnn("-", "--detect-only")
    assert code == 0
    for result, outcome in zip(results, outcomes, strict=True):
        assert result["is_protest"] if outcome is True else outcome in result["error"]


@pytest.mark.parametrize(
    ("suffix", "read"), [("csv", pd.read_csv), ("xlsx", pd.read_excel), ("parquet", pd.read_parquet)]
)
def test_the_suffix_chooses_an_event_table(micnn, suffix, read):
    Path("a.csv").write_text(TABLE, encoding="utf-8")
    assert micnn("a.csv", "--detect-only", "-o", f"out/b.{suffix}")[0] == 0
    table = read(f"out/b.{suffix}")
    assert PROTEST in table.notes[0] and str(table.event_date[0]).startswith("2001-10-25")
    assert table.Zona.tolist() == ["Sur", "Norte"] and "row 3" in table.error[1]
    assert [path.name for path in Path("out").iterdir()] == [f"b.{suffix}"]


def test_options_reach_the_reader_and_the_analyzer(micnn):
    Path("a.csv").write_text(f"a;b;when\n{PROTEST};{PROTEST[:30]};03/04/2001\n", encoding="utf-8")
    options = "--text-column b --date-column when --month-first --language pt --threshold 0 --detect-only"
    _, (result,), _ = micnn("a.csv", *options.split())
    assert (result["language"], result["is_protest"], result["input"]["date"]) == ("pt", True, "2001-03-04")
    assert result["sentences"][0]["text"] == PROTEST[:30].strip()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gone.csv -o old.jsonl", "no file or folder"),
        ("a.csv -o old.jsonl --text-column z", "no column 'z'"),
        ("a.csv ambiguous.csv -o old.jsonl", "--day-first or --month-first"),
        ("empty.csv -o old.jsonl", "left as it was"),
        ("a.csv -o old.jsonl --model nowhere", "not a model"),
        ("a.csv -o old.jsonl --language fr", "not supported"),
        ("a.csv -o old.jsonl --tuple-style other", "no tuple style"),
        ("a.csv -o a.csv", "also an input"),
        (". -o a.csv", "also an input"),
        ("a.csv -o .", "is a folder"),
        ("a.csv -o b.docx", "does not write 'docx'"),
    ],
)
def test_a_refused_run_names_the_cause_and_changes_no_file(micnn, arguments, message):
    files = {"a.csv": TABLE, "ambiguous.csv": "date,text\n03/04/2001,a b", "empty.csv": "", "old.jsonl": "kept"}
    for name, content in files.items():
        Path(name).write_bytes(content.encode())
    code, _, messages = micnn(*arguments.split())
    assert code == 1 and message in messages
    assert {path.name: path.read_bytes().decode() for path in Path().iterdir()} == files


def test_worker_processes_give_the_same_lines(micnn, articles, monkeypatch):
    monkeypatch.setattr("micnn.archive.chunks._CHUNK_CHARACTERS", 10_000)
    articles(100).to_csv("a.csv", index=False)
    shared, alone = (micnn("a.csv", "--detect-only", "--workers", count)[1] for count in "21")
    assert len(shared) == 100 and shared == alone


def test_only_a_long_full_analysis_starts_workers(micnn, articles, monkeypatch):
    helpers = []

    def shared(chunks, own, count):
        helpers.append(count)
        return map(own.analyse, chunks)

    articles(40).query("index % 4 == 0").to_csv("a.csv", index=False)
    monkeypatch.setattr("micnn.archive.chunks._CHUNK_CHARACTERS", 2000)
    monkeypatch.setattr(processes, "_shared", shared)
    monkeypatch.setattr(processes, "_affordable_workers", lambda: 4)
    _, short, messages = micnn("a.csv")
    assert not helpers and ("left out" in messages or short[0]["event"]["participants"])
    monkeypatch.setattr(processes, "_WORTH_SECONDS", 0)
    articles(400).query("index % 4 == 0").to_csv("a.csv", index=False)
    assert len(micnn("a.csv")[1]) == 100 and helpers == [3]
