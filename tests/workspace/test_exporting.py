import json

import pytest

from micnn.io.export import export_bytes
from micnn.io.export.event_row import model_values
from micnn.text.pipelines import PipelineError, ensure_pipeline
from micnn.workspace import decide, load_index
from micnn.workspace.analysing import to_review, with_details
from micnn.workspace.exporting import records


@pytest.fixture
def pipeline():
    try:
        ensure_pipeline("en")
    except PipelineError as error:
        pytest.skip(str(error))


def exported(collection, entries):
    lines = export_bytes(records(load_index(collection), entries), "jsonl").splitlines()
    return {row["id"]: row for row in map(json.loads, lines)}


def test_every_row_comes_out_and_a_copy_says_whose_decision_it_has(collection, entry):
    decide(collection, entry("002"), verdict="protest", places="Valdemora")
    rows = exported(collection, collection.entries())
    assert list(rows) == [f"{number:03}" for number in range(1, 12)]
    for article, taken_from in (("001", "002"), ("002", None)):
        row = rows[article]
        assert (row["analyst_verdict"], row["location"], row["story_reports"]) == ("protest", "Valdemora", 2)
        assert row["decision_taken_from"] == taken_from
    assert rows["001"]["story"] == rows["002"]["story"] != rows["003"]["story"]
    assert (rows["003"]["analyst_verdict"], rows["011"]["error"]) == (None, "The article has no text.")


def test_details_are_the_analyzers_own_and_are_stored(collection, entry, analyzer, pipeline):
    assert "event" not in entry("003").analysis
    [detailed] = with_details(collection, [entry("003")], analyzer)
    assert detailed.analysis == entry("003").analysis == analyzer.analyze(detailed.row.article)
    assert "nurses" in exported(collection, [entry("003")])["003"]["actor1"].lower()


def test_a_protest_that_the_model_missed_is_exported_as_it_was_shown(collection, entry, analyzer, pipeline):
    missed, shown = to_review(collection, entry("008").key, analyzer)
    assert missed.analysis["population"] is None
    decide(collection, missed, model_values(shown), verdict="protest")
    row = exported(collection, with_details(collection, [entry("008")], analyzer))["008"]
    assert (row["is_protest"], row["model_is_protest"], row["model_population"]) == (True, False, None)
    assert row["population"] == shown["population"] is not None


def test_without_a_pipeline_the_rows_still_come(collection, entry, analyzer, monkeypatch):
    def refuse(analyses, articles):
        raise PipelineError(f"no {analyses[0]['language']}")

    monkeypatch.setattr(analyzer, "add_details", refuse)
    notices = []
    rows = exported(collection, with_details(collection, collection.entries(), analyzer, notices.append))
    assert (len(rows), rows["003"]["is_protest"], rows["003"]["actor1"]) == (11, True, None)
    assert sorted(notices) == ["no en", "no es", "no pt"]
    assert "event" not in entry("003").analysis
