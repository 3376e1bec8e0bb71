"""Tell subevents from other verb phrases: they are concrete, and commoner in the chosen articles than in the rest."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import pandas as pd

from micnn.extraction.subevents.candidates import Candidates
from micnn.extraction.subevents.grammar import grammar_of
from micnn.extraction.subevents.matching import Matcher
from micnn.extraction.subevents.phrases import Phrase
from micnn.extraction.subevents.vectors import concreteness
from micnn.languages import facts
from micnn.text.document import Document
from micnn.text.tokens import words_of

_LEAST_VERB, _LEAST_NOUN, _LEAST_OWN = -0.3, -0.2, 0.25


class Merit(NamedTuple):
    """`association` is how many times commoner the phrase is in the chosen articles; None if there are no others."""

    concreteness: float
    association: float | None


def _tally(documents: Sequence[Document], matcher: Matcher) -> tuple[Counter[Phrase], int]:
    articles, length = Counter[Phrase](), 0
    for document in documents:
        articles.update({match.phrase for match in matcher.find(words_of(document.text))})
        length += len(document.text)
    return articles, length


def _concrete(candidates: Candidates, language: str) -> dict[Phrase, float]:
    """Score the phrases that could be acts, half by their own words and half by the nouns that their verb takes.

    The second half tells "hurl", which takes stones, from "come", which takes anything.
    """
    no_act = facts(language, "subevents")["no_act"]
    vague = set(map(grammar_of(language).noun_stem, no_act["nouns"].split()))
    phrases = list(candidates.counts)
    table = pd.DataFrame(phrases, columns=Phrase._fields).assign(uses=list(candidates.counts.values()))
    verbs, nouns = concreteness([candidates.wordings[phrase] for phrase in phrases], language)
    sums = table.assign(weighted=table.uses * nouns).groupby("verb")[["weighted", "uses"]].transform("sum")
    own = (verbs + nouns) / 2
    could_be = (verbs >= _LEAST_VERB) & (nouns >= _LEAST_NOUN) & (own >= _LEAST_OWN)
    could_be &= ~table.verb.isin(no_act["verbs"].split()) & ~table.noun.isin(vague)
    return dict(compress(zip(phrases, (own + sums.weighted / sums.uses) / 2, strict=True), could_be))


def concrete_phrases(
    candidates: Candidates, chosen: Sequence[Document], others: Sequence[Document], language: str
) -> dict[Phrase, Merit]:
    """Return the merits of the phrases that could be acts."""
    concrete = _concrete(candidates, language)
    matcher = Matcher(concrete, language)
    (inside, inside_length), (outside, outside_length) = _tally(chosen, matcher), _tally(others, matcher)

    def association(phrase: Phrase) -> float | None:
        # Half an article is added, so that a phrase that the others lack is not infinitely associated.
        return inside[phrase] / inside_length / ((outside[phrase] + 0.5) / outside_length) if others else None

    return {phrase: Merit(score, association(phrase)) for phrase, score in concrete.items()}
