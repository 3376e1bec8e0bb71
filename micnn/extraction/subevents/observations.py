"""What the two phases need to know of a parsed sentence."""

from typing import TYPE_CHECKING, NamedTuple

from micnn.extraction.subevents.grammar import Grammar
from micnn.extraction.subevents.phrases import worded_phrases

if TYPE_CHECKING:
    from spacy.tokens import Doc

_NOMINALS = {"NOUN", "PROPN", "PRON"}
_INSIDE_NOUN_PHRASES = {"compound", "flat", "fixed", "poss", "det", "expl:pv", "expl:pass", "expl:impers", "expl"}


class Observation(NamedTuple):
    """`cues` are the heads of the first and last noun phrase and verb phrase, and `positions` run from 0 to 1.

    Each of the `conjunctions` lists its verbs, and each verb its wordings. A lone verb is a conjunction of one.
    """

    cues: tuple[str, ...]
    positions: tuple[float, ...]
    conjunctions: list[list[list[str]]]


def observe(doc: Doc, grammar: Grammar) -> Observation:
    nouns = [token for token in doc if token.pos_ in _NOMINALS and token.dep_ not in _INSIDE_NOUN_PHRASES]
    verbs = [token for token in doc if token.pos_ == "VERB"]
    heads = [tokens[end] if tokens else None for tokens in (nouns, verbs) for end in (0, -1)]
    conjunctions: dict[int, list[list[str]]] = {}
    for verb in verbs:
        if wordings := worded_phrases(verb, grammar):
            first = min(token.i for token in (verb, *verb.conjuncts))
            conjunctions.setdefault(first, []).append(wordings)
    return Observation(
        tuple("" if head is None else head.lower_ for head in heads),
        tuple(0.0 if head is None else head.i / len(doc) for head in heads),
        list(conjunctions.values()),
    )
