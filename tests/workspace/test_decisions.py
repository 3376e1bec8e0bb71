import dataclasses
import datetime
import random

import pytest

from micnn import Analyzer, MicnnError
from micnn.workspace import Filter, decide, decisions_corpus, load_index, undo
from micnn.workspace.analysing import analyse_again
from micnn.workspace.decisions import ConflictError
from micnn.workspace.entries import Decision


def test_a_decision_is_stored_apart_with_the_model_and_the_time(collection, entry, analyzer):
    before = entry("003")
    decide(collection, before, verdict="not protest", population="Media", places="Elsewhere")
    after = entry("003")
    assert after.analysis == before.analysis
    assert (after.decision.verdict, after.decision.coding) == (
        "not protest",
        {"population": "Media", "places": "Elsewhere"},
    )
    assert after.decision.model_version == analyzer.model.version
    age = datetime.datetime.now(datetime.UTC) - datetime.datetime.fromisoformat(after.decision.decided_at)
    assert 0 <= age.total_seconds() < 60


def test_undo_retraces_any_steps(collection, entry):
    choose, key = random.Random(0).choice, entry("001").key
    values = {"verdict": ["protest", "unsure", None], "note": ["a", "b", None], "places": ["here", "", None]}
    steps = []
    for _ in range(30):
        seen, part = collection.entry(key), choose(list(values))
        steps.append((seen.decision, decide(collection, seen, {"population": "Labor"}, **{part: choose(values[part])})))
    for decision, change in reversed(steps):
        undo(collection, change)
        assert collection.entry(key).decision._replace(decided_at=None) == decision._replace(decided_at=None)
    assert collection.entry(key).decision == Decision()


def test_two_tabs_merge_different_parts_and_never_overwrite(collection, entry):
    first_tab, second_tab = entry("001"), entry("001")
    change = decide(collection, first_tab, verdict="protest")
    decide(collection, second_tab, note="check the place")
    decide(collection, second_tab, verdict="protest")
    with pytest.raises(ConflictError, match="verdict"):
        decide(collection, second_tab, verdict="not protest")
    assert (entry("001").decision.verdict, entry("001").decision.note) == ("protest", "check the place")
    decide(collection, entry("001"), verdict="unsure")
    with pytest.raises(ConflictError):
        undo(collection, change)
    assert entry("001").decision.verdict == "unsure"


@pytest.mark.parametrize("parts", [{"verdict": "yes"}, {"population": "Cats"}, {"colour": "red"}])
def test_an_unknown_value_is_refused(collection, entry, parts):
    with pytest.raises(MicnnError, match=next(iter(parts))):
        decide(collection, entry("001"), **parts)


def test_another_model_changes_scores_but_no_decision(collection, entry, analyzer):
    seen = entry("003")
    decided = decide(collection, seen, {"population": seen.analysis["population"]}, verdict="protest").entry.decision
    # A model that codes nothing.
    analyse_again(collection, Analyzer(dataclasses.replace(analyzer.model, version="other", coders={})))
    assert (entry("003").model_version, entry("003").analysis["population"]) == ("other", None)
    assert entry("003").decision == decided
    index = load_index(collection)
    assert index.model_versions == {"other"}
    assert index.keys[index.select(Filter(populations=(seen.analysis["population"],)))].tolist() == [seen.key]


def test_the_corpus_holds_only_the_analysts_own_verdicts(collection, entry):
    for article, verdict in {"001": "protest", "002": "protest", "003": "unsure", "007": "not protest"}.items():
        decide(collection, entry(article), {"population": "Labor", "event_type": "Other"}, verdict=verdict)
    decide(collection, entry("002"), population="Education")
    corpus = decisions_corpus(collection).fillna("")
    assert corpus[["id", "label", "population", "language"]].to_numpy().tolist() == [
        ["001", 1, "Labor", "es"],
        ["002", 1, "Education", "es"],
        ["007", 0, "", "es"],
    ]
    assert corpus["group"][0] == corpus["group"][1] != corpus["group"][2]
