"""Mine subevent phrases: the paper's two phases, then three steps that get more out of a small corpus."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from micnn.errors import MicnnError
from micnn.extraction.subevents.bootstrapping import Mask, bootstrap, sentence_features
from micnn.extraction.subevents.candidates import Candidates
from micnn.extraction.subevents.corpus import Filter
from micnn.extraction.subevents.grammar import grammar_of
from micnn.extraction.subevents.matching import Matcher
from micnn.extraction.subevents.observations import Observation, observe
from micnn.extraction.subevents.parse_cache import cached_parses, parsable_sentences
from micnn.extraction.subevents.phrases import Phrase
from micnn.extraction.subevents.results import PHRASE_COLUMNS, STRICT_COLUMNS, Results, table_of
from micnn.extraction.subevents.screening import Merit, concrete_phrases
from micnn.extraction.subevents.seeds import default_seeds, seed_phrases
from micnn.languages import LANGUAGES
from micnn.text.document import Document
from micnn.text.tokens import words_of

Progress = Callable[[float, str], object]

_LIST, _PAIR, _ALONE = 3, 2, 1
# A phrase that stands alone has no conjunction to vouch for it, so more is asked of it, and its verb must be in
# a second phrase, which that of a figure of speech seldom is.
_IN_CONJUNCTION = Merit(concreteness=0.2, association=2.0)
_STANDING_ALONE = Merit(concreteness=0.25, association=4.0)
_PARSING_SHARE = 0.8


class _Part(NamedTuple):
    """One language's articles: those to mine, and the others that they are compared with."""

    language: str
    seeds: Sequence[str]
    chosen: list[Document]
    others: list[Document]


def _holds_seed(part: _Part) -> bool:
    matcher = Matcher(seed_phrases(part.seeds, part.language), part.language)
    sentences = (sentence for document in part.chosen for sentence in parsable_sentences(document))
    return any(any(matcher.find(words_of(sentence))) for sentence in sentences)


def _observe(part: _Part, cache: Path, progress: Progress) -> tuple[list[Observation], Mask]:
    """Return each distinct sentence's observation, and whether it opens or closes an article."""
    is_edge: dict[str, bool] = {}
    for document in part.chosen:
        sentences = parsable_sentences(document)
        is_edge |= {sentence: place in (0, len(sentences) - 1) for place, sentence in enumerate(sentences)}
    grammar, observed = grammar_of(part.language), dict[str, Observation]()
    for doc in cached_parses(is_edge, part.language, cache):
        if not len(observed) % 500:
            progress(_PARSING_SHARE * len(observed) / len(is_edge), f"parsing {len(is_edge):,} sentences")
        observed[doc.text] = observe(doc, grammar)
    return [observed[sentence] for sentence in is_edge], np.array(list(is_edge.values()), bool)


def _passing(phrases: set[Phrase], merits: Mapping[Phrase, Merit], least: Merit) -> set[Phrase]:
    return {
        phrase
        for phrase in phrases & merits.keys()
        if all(
            value is None or bound is None or value >= bound for value, bound in zip(merits[phrase], least, strict=True)
        )
    }


def _mine_part(part: _Part, cache: Path, progress: Progress) -> tuple[list[Any], list[Any], dict[str, Any]]:
    language = part.language
    observations, is_edge = _observe(part, cache, progress)
    candidates, features = Candidates(observations, language), sentence_features(observations, language)
    seeds = seed_phrases(part.seeds, language) & candidates.wordings.keys()

    progress(_PARSING_SHARE, "weighing the phrases")
    merits = concrete_phrases(candidates, part.chosen, part.others, language)
    step_of, steps = dict.fromkeys(seeds, "seed"), []

    def take(step: str, found: set[Phrase], least: Merit, phrases_a_verb: int = 1) -> None:
        new = _passing(found, merits, least) - step_of.keys()
        uses = Counter(phrase.verb for phrase in new | step_of.keys())
        new = {phrase for phrase in new if uses[phrase.verb] >= phrases_a_verb}
        step_of.update(dict.fromkeys(new, step))
        steps.append({"step": step, "candidates": len(found), "added": len(new), "total": len(step_of)})

    progress(0.9, "finding sentences like the seeds'")
    first = bootstrap(features, candidates.holding(seeds), is_edge)
    strict = candidates.repeated(first.positive, _LIST)
    take("strict", strict, _IN_CONJUNCTION)
    take("pairs", candidates.repeated(first.positive, _PAIR), _IN_CONJUNCTION)
    progress(0.95, "feeding the phrases back as seeds")
    second = bootstrap(features, candidates.holding(step_of), is_edge)
    take("feedback", candidates.repeated(first.positive | second.positive, _PAIR), _IN_CONJUNCTION)
    # Without other articles to compare with, only the sentences like the seeds' can vouch for a lone phrase.
    searched = np.ones(len(observations), bool) if part.others else first.positive | second.positive
    take("association", candidates.repeated(searched, _ALONE), _STANDING_ALONE, phrases_a_verb=2)

    def row(phrase: Phrase) -> tuple[str, str, int]:
        return language, candidates.wordings[phrase], candidates.counts[phrase]

    phrases = [(*row(phrase), step, *merits.get(phrase, (None, None))) for phrase, step in step_of.items()]
    report = {"sentences": len(observations), "rounds": first.rounds, "feedback_rounds": second.rounds, "steps": steps}
    return phrases, list(map(row, strict)), report


def _split(documents: Sequence[Document], keep: Filter, seeds: Sequence[str] | None) -> list[_Part]:
    parts = []
    for language in LANGUAGES:
        if own := [document for document in documents if document.language == language]:
            kept = keep(own)
            others = [document for document, is_kept in zip(own, kept, strict=True) if not is_kept]
            parts.append(_Part(language, seeds or default_seeds(language), list(compress(own, kept)), others))
    return parts


def mine(
    documents: Sequence[Document],
    keep: Filter,
    cache: Path,
    seeds: Sequence[str] | None = None,
    progress: Progress = lambda share, message: None,
) -> Results:
    """Mine the documents that `keep` chooses, in each language where a seed occurs. `cache` holds the parses."""
    progress(0.0, f"Filtering {len(documents):,} articles")
    parts = _split(documents, keep, seeds)
    if not any(part.chosen for part in parts):
        raise MicnnError(
            f"None of the {len(documents):,} articles passes the filter for protests. "
            "To mine another kind of event, turn the filter off and give your own seeds."
        )
    seeded = [part for part in parts if _holds_seed(part)]
    if not seeded:
        raise MicnnError(
            f"No seed occurs in the {sum(len(part.chosen) for part in parts):,} articles to be mined "
            f'(one seed is "{parts[0].seeds[0]}"). Give seeds that they use, in their language, or more articles.'
        )
    languages: dict[str, dict[str, Any]] = {
        part.language: {
            "articles": len(part.chosen) + len(part.others),
            "chosen": len(part.chosen),
            "seeds": part.seeds,
        }
        | {"sentences": 0, "rounds": [], "feedback_rounds": [], "steps": []}
        for part in parts
    }
    phrases, strict = [], []
    for done, part in enumerate(seeded):

        def report_progress(share: float, message: str, done: int = done, name: str = LANGUAGES[part.language]) -> None:
            progress((done + share) / len(seeded), f"{name}: {message}")

        found, strictly_found, report = _mine_part(part, cache, report_progress)
        phrases += found
        strict += strictly_found
        languages[part.language] |= report
    progress(1.0, "Mined")
    return Results(table_of(phrases, PHRASE_COLUMNS), table_of(strict, STRICT_COLUMNS), {"languages": languages})
