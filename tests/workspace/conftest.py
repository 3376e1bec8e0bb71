"""invented.csv has ten invented articles and an empty row. 001 to 006 are protests, and 002 is a copy of 001."""

from pathlib import Path

import pytest

from micnn import Analyzer
from micnn.io import read_articles
from micnn.workspace import Workspace, import_rows


@pytest.fixture(scope="session")
def analyzer():
    return Analyzer()


@pytest.fixture
def news(tmp_path):
    """A copy of the file, which a test may change."""
    path = tmp_path / "news.csv"
    path.write_bytes(Path(__file__).with_name("invented.csv").read_bytes())
    return path


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "home")


@pytest.fixture
def collection(workspace, news, analyzer):
    collection = workspace.create("March")
    import_rows(collection, read_articles(news), analyzer)
    return collection


@pytest.fixture
def entry(collection):
    """Read an article afresh, by its id."""
    return lambda wanted: next(entry for entry in collection.entries() if entry.row.article.id == wanted)
