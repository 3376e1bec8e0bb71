"""Turn labelled articles into what the network reads, and what it should answer."""

import sys
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from micnn.analyzer import Analyzer
from micnn.evaluation.events.labels import Labelled
from micnn.evaluation.events.scoring import is_right, stems
from micnn.extraction.events.candidates import Candidate, find_candidates
from micnn.extraction.events.inputs import Inputs, encode
from micnn.extraction.events.mentions import Scene
from micnn.extraction.events.ranking import Ranker
from micnn.extraction.events.traits import word_traits
from micnn.extraction.events.words import Words
from micnn.extraction.parsed import ParsedSentence
from micnn.languages import LANGUAGES
from micnn.records import ROLES
from micnn.text.pipelines import parse


class Example(NamedTuple):
    labelled: Labelled
    words: Words
    candidates: list[Candidate]
    traits: list[list[str]]

    def inputs(self, ranker: Ranker) -> Inputs:
        return encode(self.words, self.traits, self.candidates, ranker.rows)

    def _occurrences(self, role: str) -> Iterator[tuple[int, int]]:
        """Yield every place that has a labelled wording: a label points to only one of them."""
        forms, starts = self.words.forms, [start for start, _ in self.words.spans]
        for start, end in (span for mentions in self.labelled.values[role] for span in mentions):
            if wording := forms[bisect_left(self.words.spans, (start, start + 1)) : bisect_left(starts, end)]:
                firsts = (first for first, form in enumerate(forms) if form == wording[0])
                yield from ((at, at + len(wording)) for at in firsts if forms[at : at + len(wording)] == wording)

    def answers(self) -> tuple[Tensor, Tensor]:
        """Tell, by role, which words lie in a value or open one, and which candidates are values."""
        words = torch.zeros(len(self.words.forms), 2, len(ROLES))
        shown = [candidate.mentions[0] for candidate in self.candidates]
        heads = [stems(self.words.written(mention.head)) for mention in shown]
        verdicts = []
        for column, role in enumerate(ROLES):
            places, values = set(self._occurrences(role)), self.labelled.words(role)
            for first, stop in places:
                words[first:stop, 0, column] = words[first, 1, column] = 1
            # The scoring rule would let "Mayo" pass for "Plaza de Mayo", but the network should not learn that.
            openings = {first for first, _ in places}
            verdicts.append(
                [
                    is_right(head, values) and (not mention.is_inner or mention.first in openings)
                    for mention, head in zip(shown, heads, strict=True)
                ]
            )
        return words.flatten(1), torch.tensor(verdicts).T.float()


def prepare(articles: Sequence[Labelled]) -> list[Example]:
    """Read articles as analysis would."""
    # These are all protests, so each is given key sentences whatever the verdict.
    analyses = Analyzer(threshold=0).analyze_many([labelled.article for labelled in articles], detect_only=True)
    texts: dict[str, list[str]] = {language: [] for language in LANGUAGES}
    for analysis in analyses:
        texts[analysis["language"] or ""] += (one["text"] for one in analysis["sentences"] if one["key"])
    docs = {language: parse(some, language, without=("lemmatizer",)) for language, some in texts.items()}
    examples = []
    for labelled, analysis in zip(articles, analyses, strict=True):
        sentences, language = analysis["sentences"], analysis["language"] or ""
        key = [ParsedSentence(at, one["start"], next(docs[language])) for at, one in enumerate(sentences) if one["key"]]
        scene = Scene(Words(labelled.article.text, sentences, key, language))
        candidates = find_candidates(scene, labelled.article.date)
        traits = [list(map(sys.intern, some)) for some in word_traits(scene, candidates)]
        examples.append(Example(labelled, scene.words, candidates, traits))
    return examples
