"""Verb phrases: what one is, and how they are read off a parse."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from micnn.extraction.subevents.grammar import Grammar
from micnn.text.folding import fold

if TYPE_CHECKING:
    from spacy.tokens import Token

# The English pipeline has its own labels; the others have those of Universal Dependencies.
_OBJECTS = {"obj", "dobj", "obl", "iobj", "obl:arg"}
_PASSIVE_SUBJECTS = {"nsubjpass", "nsubj:pass"}


class Phrase(NamedTuple):
    """A phrase in any inflection: folded infinitive, preposition or particle ("" if none), and noun stem."""

    verb: str
    link: str
    noun: str

    @classmethod
    def of(cls, wording: str, grammar: Grammar) -> Phrase:
        """Read a wording such as "quemar llantas" or "clash with police"."""
        verb, *rest = fold(wording).split()
        link = grammar.prepositions.get(rest[0], "") if len(rest) > 1 else ""
        return cls(verb, link, grammar.noun_stem(rest[-1]) if rest else "")


def infinitive_of(verb: Token, grammar: Grammar) -> str | None:
    """Return the verb's infinitive, or None if the pipeline's lemma cannot be it."""
    lemma = verb.lemma_.partition(" ")[0].lower()
    if fold(lemma) not in grammar.irregular.values():
        lemma = grammar.irregular.get(fold(verb.text), lemma)
    is_sound = lemma.isalpha() and lemma.endswith(grammar.infinitive_endings)
    return lemma if is_sound and fold(lemma) in grammar.infinitives(fold(verb.text)) else None


def _preposition(tokens: Iterator[Token], grammar: Grammar) -> str:
    return next((grammar.prepositions.get(fold(token.text), "") for token in tokens), "")


def _complement_heads(verb: Token, grammar: Grammar) -> Iterator[tuple[str, Token]]:
    for child in verb.children:
        if child.dep_ in _OBJECTS and child.i > verb.i:
            markers = (token for token in child.lefts if token.dep_ == "case")
            particles = (token for token in verb.rights if token.dep_ == "prt")
            link = _preposition(markers, grammar) or _preposition(particles, grammar)
            if link or child.dep_ != "obl":
                yield link, child
        elif child.dep_ == "prep" and child.i > verb.i and (link := grammar.prepositions.get(fold(child.text), "")):
            yield from ((link, noun) for noun in child.rights if noun.dep_ == "pobj")
        elif child.dep_ in _PASSIVE_SUBJECTS:
            yield "", child


def complements(verb: Token, grammar: Grammar) -> Iterator[tuple[str, Token]]:
    """Yield the link and noun of each object and prepositional phrase of a verb, and of a passive's subject."""
    for link, head in _complement_heads(verb, grammar):
        if fold(head.text) in grammar.quantities:
            inner = [token for token in head.subtree if token.i > head.i and token.dep_ in ("nmod", "pobj")]
            head = inner[0] if inner else head
        yield link, head
        for other in head.conjuncts:
            if other.i > head.i and not any(token.dep_ == "case" for token in other.lefts):
                yield link, other


def worded_phrases(verb: Token, grammar: Grammar) -> list[str]:
    """Word a verb's phrases: its objects or, if it has none, its first prepositional phrase."""
    infinitive = infinitive_of(verb, grammar)
    found = list(complements(verb, grammar)) if infinitive else []
    return [
        " ".join(filter(None, (infinitive, grammar.spellings.get(link), noun.lower_)))
        for link, noun in [(link, noun) for link, noun in found if not link] or found[:1]
        if noun.pos_ == "NOUN" and noun.is_alpha and len(noun) > 2
    ]
