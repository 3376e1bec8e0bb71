import datetime
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from micnn import MicnnError
from micnn.io import read_articles
from micnn.workspace import Filter, Workspace, decide, import_rows, load_index
from micnn.workspace.database import SCHEMA_VERSION


def test_a_workspace_of_version_1_opens_whole(workspace, news, analyzer):
    """version-1.sqlite was written from invented.csv by the first release. Never write it again."""
    workspace.path.parent.mkdir()
    shutil.copy(Path(__file__).with_name("version-1.sqlite"), workspace.path)
    [collection] = workspace.collections()
    assert (collection.name, collection.keywords()) == ("Marzo", ["agua"])
    entries = {entry.row.article.id: entry for entry in collection.entries()}
    first = entries["001"]
    assert (first.row.article.date, first.row.carried) == (datetime.date(2024, 3, 5), {"fuente": "El Faro del Valle"})
    assert first.analysis["sentences"][0]["text"] == first.row.title == "Maestros bloquean la carretera de Valdemora"
    assert (first.decision.verdict, first.decision.note) == ("protest", "¿Sigue el plantón?")
    assert (first.decision.coding["population"], first.decision.event) == ("Labor", {"places": "Valdemora", "size": ""})
    assert [entries[key].decision.verdict for key in ("003", "005", "007")] == ["unsure", None, "not protest"]
    assert entries["011"].analysis["error"] == "The article has no text."

    # Stored identities, signatures and words must go on matching those that this release computes.
    assert import_rows(collection, read_articles(news.rename(news.with_name("renamed.csv"))), analyzer).known == 10
    copy = next(read_articles(news.with_name("renamed.csv")))
    import_rows(collection, [copy._replace(article=copy.article._replace(id="new"), place="new")], analyzer)
    index = load_index(collection)
    assert len(index.other_reports(first.key)) == 2
    assert index.keys[index.select(Filter(words="planton"))].tolist() == [first.key]
    assert decide(collection, entries["003"], verdict="protest").after["verdict"] == "protest"


def test_a_newer_workspace_is_refused_untouched(workspace, collection):
    with closing(sqlite3.connect(workspace.path)) as connection:
        connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    before = workspace.path.read_bytes()
    with pytest.raises(MicnnError, match="Upgrade micnn"):
        workspace.create("Another")
    assert workspace.path.read_bytes() == before


def test_a_damaged_file_is_reported_untouched(workspace):
    workspace.path.parent.mkdir()
    workspace.path.write_text("not a database " * 100)
    with pytest.raises(MicnnError, match="put back a copy"):
        workspace.collections()
    assert workspace.path.read_text() == "not a database " * 100


def test_the_setting_moves_the_workspace(monkeypatch, tmp_path):
    monkeypatch.setenv("MICNN_HOME", str(tmp_path / "elsewhere"))
    Workspace().create("Moved")
    assert [collection.name for collection in Workspace(tmp_path / "elsewhere").collections()] == ["Moved"]


def test_tabs_can_start_a_new_workspace_at_once(workspace):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(workspace.create, "abcdef"))
    assert sorted(collection.name for collection in workspace.collections()) == list("abcdef")


def test_names_are_checked(workspace):
    first, _ = workspace.create("Año"), workspace.create("Other")
    for name in ("AÑO", " ", "x" * 101):
        with pytest.raises(MicnnError, match="name"):
            workspace.create(name)
    with pytest.raises(MicnnError, match="already"):
        workspace.rename(first, "other")
    workspace.rename(first, "AÑO")
    assert workspace.find("año").name == "AÑO"


def test_deleting_leaves_no_text_and_spares_the_others(workspace, collection, entry, news, analyzer):
    other, seen = workspace.create("Other"), entry("001")
    import_rows(other, list(read_articles(news))[2:3], analyzer)
    decide(collection, seen, note="secreto")
    workspace.delete(collection)
    assert not any(word in workspace.path.read_bytes().lower() for word in (b"aldemora", b"secreto"))
    assert len(load_index(other).select(Filter(words="nurses"))) == 1
    with pytest.raises(MicnnError, match="deleted"):
        decide(collection, seen, verdict="protest")
