"""The shipped model through the public class. All text here is invented."""

import json
import unicodedata

import pytest

from micnn import Analyzer, Article, MicnnError
from micnn.paths import SHIPPED_MODEL

PROTEST = "Cientos de maestros marcharon ayer por el centro de Oaxaca y bloquearon la avenida para exigir su salario."
QUIET = "El museo de la ciudad abrirá una sala de cerámica antigua con piezas donadas por varias familias."


@pytest.fixture(scope="module")
def analyzer():
    return Analyzer()


def keys(analysis):
    return [index for index, sentence in enumerate(analysis["sentences"]) if sentence["key"]]


def test_a_protest_is_found_and_coded(analyzer):
    text = f"  😀 {QUIET}\r\n\r\n{PROTEST}\n"
    found = analyzer.analyze(text, detect_only=True)
    assert (found["language"], found["is_protest"], keys(found)) == ("es", True, [1])
    assert (found["population"], found["event_type"]) == ("Education", "Employment and Wages")
    assert [text[one["start"] : one["end"]] for one in found["sentences"]] == [f"😀 {QUIET}", PROTEST]
    assert json.loads(json.dumps(found)) == found


def test_other_news_gets_no_highlight_and_no_class(analyzer):
    found = analyzer.analyze(QUIET, detect_only=True)
    assert (found["is_protest"], keys(found), found["population"]) == (False, [], None)


def test_an_announced_strike_is_planned(analyzer):
    found = analyzer.analyze("Rail workers will go on strike next month, their union announced on Monday.", True)
    assert not found["is_protest"]
    assert found["planned_probability"] > 0.5


def test_a_protest_in_sentence_200_is_found(analyzer):
    found = analyzer.analyze(" ".join([QUIET] * 199 + [PROTEST]), detect_only=True)
    assert (found["is_protest"], keys(found)) == (True, [199])


def test_a_protest_at_the_end_of_a_long_sentence_counts(analyzer):
    lead = QUIET.replace(".", " y ") * 30
    with_protest, without = analyzer.analyze_many([lead + PROTEST, lead + QUIET], detect_only=True)
    assert len(with_protest["sentences"]) == 1
    assert with_protest["probability"] > without["probability"] + 0.3


def test_case_and_accents_do_not_move_the_probability(analyzer):
    text = f"{QUIET} {PROTEST}"
    plain = unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode()
    found = analyzer.analyze_many([text, text.upper(), text.lower(), plain], detect_only=True)
    assert [one["probability"] for one in found] == pytest.approx([found[0]["probability"]] * 4, abs=2e-4)


def test_results_keep_their_order_and_do_not_depend_on_their_batch(analyzer):
    texts = [f"{QUIET} " * (index % 9) + (PROTEST if index % 3 else "") for index in range(300)]
    together = analyzer.analyze_many([Article(text, str(index)) for index, text in enumerate(texts)], True)
    assert [one["id"] for one in together] == list(map(str, range(300)))
    for index in (1, 98, 299):
        alone = analyzer.analyze(texts[index], detect_only=True)
        assert together[index]["probability"] == pytest.approx(alone["probability"], abs=2e-4)


def test_bad_articles_get_a_reason_and_the_rest_go_on(analyzer):
    french = "Des milliers de personnes ont manifesté hier à Lyon."
    *failed, good = analyzer.analyze_many(["", None, "\0\1\2abc", french, PROTEST], detect_only=True)
    assert [(one["is_protest"], bool(one["error"])) for one in failed] == [(None, True)] * 4
    assert good["is_protest"]


def test_thresholds_are_the_users_to_set(analyzer):
    everything = Analyzer(analyzer.model, threshold=0, highlight=0).analyze(f"{QUIET} {QUIET}", detect_only=True)
    assert keys(everything) == [0, 1]
    with pytest.raises(MicnnError, match="from 0 to 1"):
        Analyzer(analyzer.model, threshold=50)


def test_one_text_is_not_taken_for_a_list_of_letters(analyzer):
    with pytest.raises(MicnnError, match=r"Use analyze\(\)"):
        analyzer.analyze_many(PROTEST)


def test_the_shipped_model_stays_under_25_megabytes():
    assert 0 < sum(path.stat().st_size for path in SHIPPED_MODEL.iterdir()) <= 25_000_000
