import datetime

import pytest
from hypothesis import HealthCheck, given, settings, strategies

from micnn.workspace import Filter, decide, load_index
from micnn.workspace.queue import Queue
from micnn.workspace.sorting import sort_positions
from micnn.workspace.summaries import events_over_time, expected_protests, probability_histogram

PROTESTS = ["001", "002", "003", "004", "005", "006"]


def listed(collection, **choices):
    index = load_index(collection)
    entries = collection.entries(index.keys[index.select(Filter(**{"grouped": False} | choices))])
    return sorted(entry.row.article.id for entry in entries)


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"probability": (0.5, 1)}, PROTESTS),
        ({"languages": ("pt",)}, ["004", "009"]),
        ({"languages": ("pt", "en"), "probability": (0, 0.5)}, ["008", "009", "010"]),
        ({"since": datetime.date(2024, 3, 13), "until": datetime.date(2024, 3, 18)}, ["004", "008", "009"]),
        ({"words": "PLANTON"}, ["001", "002"]),
        ({"words": "café safra"}, ["009"]),
        ({"words": "nurs"}, ["003"]),
        ({"words": '"falta de agua"'}, ["005"]),
        ({"words": '"agua de falta"'}, []),
        ({"words": "nurses OR café"}, []),
    ],
)
def test_filters(collection, choices, expected):
    assert listed(collection, **choices) == expected


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(words=strategies.text(strategies.sampled_from("\"'*:^-+()_ aNOT\0é“”")))
def test_nothing_typed_is_search_syntax(collection, words):
    assert set(listed(collection, words=f"nurses {words}")) <= {"003"}


def test_filters_follow_the_analyst(collection, entry):
    assert listed(collection, populations=("Media",)) == []
    decide(collection, entry("007"), verdict="unsure", population="Media", event_type="Housing")
    for choices in ({"states": ("unsure",)}, {"populations": ("Media",)}, {"event_types": ("Housing",)}):
        assert "007" in listed(collection, **choices)
    assert "007" not in listed(collection, states=("unread",))


@pytest.mark.parametrize("read", ["001", "002"])
def test_a_story_is_read_once(collection, entry, read):
    assert len(listed(collection, grouped=True)) == 9
    decide(collection, entry(read), verdict="protest")
    assert listed(collection, grouped=True, states=("protest",)) == [read]
    assert not {"001", "002"} & set(listed(collection, grouped=True, states=("unread",)))
    assert len(listed(collection, states=("unread",))) == 9


def test_the_queue_orders_and_passes_over(collection):
    index, queue = load_index(collection), Queue()
    positions, probability = index.select(Filter()), dict(zip(index.keys, index.probability, strict=True))
    likely, uncertain = (queue.upcoming(index, positions, first, 99) for first in (False, True))
    assert [probability[key] for key in likely] == sorted(index.probability[positions], reverse=True)
    assert [abs(probability[key] - 0.5) for key in uncertain] == sorted(abs(index.probability[positions] - 0.5))
    queue.current = likely[0]
    queue.forward()
    assert queue.upcoming(index, positions, False, 1) == [likely[1]]
    queue.back()
    assert queue.current == likely[0]


def test_expected_protests_start_from_the_model_and_learn_from_verdicts(collection, entry):
    index = load_index(collection)
    rest = index.select(Filter(languages=("es", "pt")))
    before = expected_protests(index, rest)
    assert before.mean == pytest.approx(index.probability[rest].sum(), abs=0.01)
    assert before.low < before.mean < before.high
    for article in ("003", "006"):
        decide(collection, entry(article), verdict="not protest")
    assert expected_protests(load_index(collection), rest).mean < before.mean


def test_the_charts_count_stories(collection, entry):
    decide(collection, entry("003"), verdict="not protest")
    decide(collection, entry("008"), verdict="protest", population="Media")
    index = load_index(collection)
    positions = index.select(Filter())
    assert probability_histogram(index, positions).sum().to_dict() == {
        "protest": 1,
        "not protest": 1,
        "unsure": 0,
        "unread": 7,
    }
    counts, period, undated = events_over_time(index, positions, "population")
    assert counts.sum(axis=1).to_dict() == {f"2024-03-{day}": 1 for day in ("05", "13", "14", "20", "22")}
    assert (counts.loc["2024-03-13", "Media"], period, undated) == (1, "day", 0)


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("column", ["probability", "date", "language", "population", "event_type"])
def test_sorting_follows_the_column_and_puts_empty_values_last(collection, column, descending):
    index = load_index(collection)
    positions = sort_positions(index, index.select(Filter(grouped=False)), column, descending, grouped=False)
    entries = list(collection.entries(index.keys[positions]))
    values = [entry.row.article.date if column == "date" else entry.analysis[column] for entry in entries]
    filled = sorted((value for value in values if value is not None), reverse=descending)
    assert len(set(filled)) > 1
    assert values == filled + [None] * (len(index) - len(filled))
