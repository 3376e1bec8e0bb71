import datetime
import io
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pandas as pd
import pytest

from micnn import Article, MicnnError
from micnn.io import list_sources, read_articles
from micnn.io.export import export_bytes
from micnn.workspace import Filter, add_article, decide, import_rows, load_index
from micnn.workspace.exporting import records
from micnn.workspace.import_job import ImportJob, Reading

TEXT = "Los vecinos marcharon ayer por el centro para exigir agua potable."


def upload(content, name="rows.csv"):
    file = io.BytesIO(content.encode())
    file.name = name
    return file


def test_every_row_is_stored_with_its_analysis(workspace, news, analyzer):
    collection, rows = workspace.create("March"), list(read_articles(news))
    imported = import_rows(collection, rows, analyzer)
    assert (imported.added, imported.known) == (10, 0)
    assert imported.failures == [("news.csv, row 12", "The article has no text.")]
    entries = list(collection.entries())
    assert [entry.row for entry in entries] == [row._replace(done=1.0) for row in rows]
    expected = analyzer.analyze_many([row.article for row in rows[:10]], detect_only=True)
    assert [entry.analysis for entry in entries[:10]] == expected
    assert {entry.model_version for entry in entries} == {analyzer.model.version}


@pytest.mark.parametrize(
    "change", ["none", "renamed and reversed", "as a workbook", "exported", "no id", "no title", "no date"]
)
def test_importing_again_doubles_nothing_and_keeps_decisions(collection, entry, news, analyzer, change):
    key = decide(collection, entry("003"), verdict="protest", note="kept").entry.key
    table, columns = pd.read_csv(news, dtype=str), {}
    if change == "renamed and reversed":
        table[::-1].to_csv(news := news.with_name("other.csv"), index=False)
    elif change == "as a workbook":
        table.to_excel(news := news.with_suffix(".xlsx"), index=False)
    elif change == "exported":
        news.write_bytes(export_bytes(records(load_index(collection), collection.entries()), "csv"))
    elif change != "none":
        columns = {change.removeprefix("no "): None}
    imported = import_rows(collection, read_articles(news, columns), analyzer)
    assert (imported.added, imported.known, len(imported.failures)) == (0, 10, 1)
    assert len(collection.article_keys()) == 11
    assert (collection.entry(key).decision.verdict, collection.entry(key).decision.note) == ("protest", "kept")


def test_rows_with_one_text_are_all_kept_but_only_once(workspace, analyzer):
    collection, content = workspace.create("Wire"), f"text,outlet\n{TEXT},A\n{TEXT},A\n{TEXT},B\n"
    imported = import_rows(collection, read_articles([upload(content), upload(content)]), analyzer)
    assert (imported.added, imported.known) == (3, 3)
    assert import_rows(collection, read_articles(upload(f"text,outlet\n{TEXT},C\n", "more.csv")), analyzer).added == 1
    assert len(load_index(collection).select(Filter())) == 1


def test_a_second_answer_on_day_and_month_corrects_the_date(workspace, analyzer):
    collection = workspace.create("Dates")
    for day_first in (False, True):
        import_rows(collection, read_articles(upload(f"text,date\n{TEXT},03/04/2024\n"), day_first=day_first), analyzer)
    assert [entry.row.article.date for entry in collection.entries()] == [datetime.date(2024, 4, 3)]


def test_a_mended_row_replaces_its_failure(collection, news, analyzer):
    news.write_text(news.read_text(encoding="utf-8").replace("Sin texto,", f"Sin texto,{TEXT}"), encoding="utf-8")
    assert import_rows(collection, read_articles(news), analyzer).added == 1
    assert (len(load_index(collection)), load_index(collection).failed) == (11, [])


def test_a_pasted_article_is_added_once_and_checked(collection, analyzer):
    assert [add_article(collection, Article(f"{TEXT} \ud800"), analyzer) for _ in range(2)] == [True, False]
    with pytest.raises(MicnnError, match="no text"):
        add_article(collection, Article(" "), analyzer)
    assert len(collection.article_keys()) == 12


def many_rows(count):
    return "id,text\n" + "".join(f"{number},{TEXT} Eran {number} personas.\n" for number in range(count))


def test_two_tabs_can_import_one_file_at_once(workspace, analyzer):
    collection = workspace.create("Twice")
    with ThreadPoolExecutor(2) as pool:
        counts = pool.map(lambda _: import_rows(collection, read_articles(upload(many_rows(600))), analyzer), "ab")
        assert sum(count.added for count in counts) == 600
    assert len(collection.article_keys()) == 600


def test_a_late_ambiguous_date_ends_only_its_own_file(workspace, news, analyzer):
    dated = upload(f"text,date\n{TEXT},01/01/2024\n{TEXT},01/02/2024\n")
    job = ImportJob(workspace.create("Late"), [Reading(source) for source in list_sources([dated, news])], analyzer)
    job.run()
    assert (job.error, job.ambiguous["rows.csv"].value, job.imported.added) == (None, "01/02/2024", 11)


# Waits to be killed in the middle of its second transaction, once part of that has reached the file.
IMPORT_AND_WAIT = """
import sys
from micnn import Analyzer
from micnn.io import read_articles
from micnn.workspace import Workspace, importing

store = importing.store_analysis

def store_and_wait(connection, key, analysis, version):
    connection.execute("PRAGMA cache_size = 1")
    store(connection, key, analysis, version)
    if analysis["id"] == "400":
        print("writing", flush=True)
        sys.stdin.read()

importing.store_analysis = store_and_wait
importing.import_rows(Workspace(sys.argv[1]).find("March"), read_articles(sys.argv[2]), Analyzer())
"""


def test_a_kill_during_import_leaves_a_sound_workspace(workspace, collection, entry, analyzer, tmp_path):
    decide(collection, entry("003"), verdict="protest")
    (path := tmp_path / "many.csv").write_text(many_rows(600), encoding="utf-8")
    command = [sys.executable, "-c", IMPORT_AND_WAIT, workspace.path.parent, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        reached = process.stdout.readline().strip()
        process.kill()
    assert reached == b"writing"
    assert workspace.path.with_name(f"{workspace.path.name}-journal").stat().st_size > 0

    assert len(list(collection.entries())) == len(collection.article_keys()) == 11 + 256
    assert entry("003").decision.verdict == "protest"
    with closing(sqlite3.connect(workspace.path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        connection.execute("INSERT INTO words (words, rank) VALUES ('integrity-check', 1)")
    imported = import_rows(collection, read_articles(path), analyzer)
    assert (imported.known, imported.added) == (256, 344)
