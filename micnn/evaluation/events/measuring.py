"""Score event records, end to end, against model-labelled and people's labels."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path

from micnn.analyzer import Analyzer
from micnn.evaluation.events.examples import Example
from micnn.evaluation.events.fitting import train
from micnn.evaluation.events.labels import Labelled, articles_of, read_table
from micnn.evaluation.events.scoring import Heads, Tally, stems
from micnn.extraction.events.ranking import THRESHOLDS, choose
from micnn.records import ROLES, Analysis, Article
from micnn.text.duplicates import group_near_duplicates
from micnn.text.folding import fold

Scores = dict[tuple[str, ...], Tally]
_PLACE_ENTITIES = ("LOC", "GPE")
_HELD_OUT = 5


def _extracted(analysis: Analysis, role: str, heads: Heads) -> list[set[str]]:
    return [heads((value["start"], value["end"])) for value in analysis.get("event", {}).get(role, [])]


def score_labelled(articles: Sequence[Labelled]) -> Scores:
    """Score every role: as analysed, by language, by the strict rule, and with the protest verdict given."""
    plain = [labelled.article for labelled in articles]
    analyses, given = Analyzer().analyze_many(plain), Analyzer(threshold=0).analyze_many(plain)
    scores: Scores = defaultdict(Tally)
    for labelled, analysis, as_protest in zip(articles, analyses, given, strict=True):
        language = labelled.article.language or ""
        heads = Heads(labelled.article.text, language)
        for role in ROLES:
            extracted, values = _extracted(analysis, role, heads), labelled.words(role)
            labelled_heads = [set().union(*map(heads, spans)) for spans in labelled.values[role]]
            scores[role, "all"].add(extracted, values)
            scores[role, "strict"].add(extracted, labelled_heads)
            scores[role, "verdict given"].add(_extracted(as_protest, role, heads), values)
            scores[role, language].add(extracted, values)
    return scores


def score_held_out(examples: Sequence[Example]) -> Scores:
    """Learn from four fifths of the examples and score the rest, also with lower and higher thresholds."""
    is_held_out = group_near_duplicates(example.words.text for example in examples) % _HELD_OUT == 0
    ranker = train(list(compress(examples, ~is_held_out)))
    scores: Scores = defaultdict(Tally)
    for example in compress(examples, is_held_out):
        words, heads = example.words, Heads(example.words.text, example.words.lexicon.language)
        for role, chances in ranker.chances(example.inputs(ranker)).items():
            for column, shift in (("all", 0), ("thresholds lower by 0.1", 0.1), ("thresholds higher by 0.1", -0.1)):
                chosen = choose(words, example.candidates, chances + shift * (chances > 0), THRESHOLDS[role])
                extracted = [heads(words.span(mention.first, mention.stop)) for mention in chosen]
                scores[role, column].add(extracted, example.labelled.words(role))
    return scores


def _first_subject_and_place(heads: Heads) -> dict[str, list[set[str]]]:
    subjects = [token for doc in heads.docs for token in doc if token.dep_.startswith("nsubj")]
    places = [entity.root for doc in heads.docs for entity in doc.ents if entity.label_ in _PLACE_ENTITIES]
    firsts = {"participants": subjects[:1], "places": places[:1]}
    return {role: [stems(token.text) for token in tokens] for role, tokens in firsts.items()}


def _people_labelled(data: Path) -> Iterator[tuple[str, Article, dict[str, list[str]]]]:
    voa, ucr = read_table(data, "human/voa-en").query("label == 1"), read_table(data, "human/ucr-es").fillna("")
    for article, participants, places in zip(articles_of(voa), voa["participants"], voa["places"], strict=True):
        yield "voa-en", article, {"participants": list(participants), "places": list(places)}
    for article, actor, place in zip(articles_of(ucr), ucr["actor"], ucr["place"], strict=True):
        yield "ucr-es", article, {"participants": [actor], "places": [place]}


def score_people_labelled(data: Path) -> Scores:
    """Score participants and places, on the articles whose text holds a labelled value of the role."""
    cases = []
    for name, article, roles in _people_labelled(data):
        text = fold(article.text)
        present = {role: {value for value in values if value and fold(value) in text} for role, values in roles.items()}
        if any(present.values()):
            cases.append((name, article, present))
    articles = [article for _, article, _ in cases]
    analyses, given = Analyzer().stream(articles), Analyzer(threshold=0).stream(articles)
    scores: Scores = defaultdict(Tally)
    for (name, article, present), analysis, as_protest in zip(cases, analyses, given, strict=True):
        heads = Heads(article.text, article.language or "")
        for role, baseline in _first_subject_and_place(heads).items():
            if values := [stems(value) for value in present[role]]:
                scores[f"{name} {role}", "all"].add(_extracted(analysis, role, heads), values)
                scores[f"{name} {role}", "verdict given"].add(_extracted(as_protest, role, heads), values)
                scores[f"{name} {role}", "first subject, first place name"].add(baseline, values)
    return scores
