"""A sentence as plain words, with one set of dependency labels for all pipelines."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from micnn.extraction.tuples.grammar import Grammar
from micnn.text.folding import fold

if TYPE_CHECKING:
    from spacy.tokens import Span

# Universal Dependencies and ClearNLP labels, under the role that each plays here. Others keep their name.
_LABELS = {
    "subject": "nsubj nsubjpass nsubj:pass csubj csubjpass",
    "aux": "auxpass aux:pass",
    "particle": "prt expl:pv expl:pass expl:impers",
    "object": "obj dobj dative iobj",
    "predicate": "attr acomp oprd",
    "oblique": "obl obl:arg obl:tmod prep npadvmod",
    "agent": "obl:agent",
    "adverb": "advmod neg",
    "relative": "relcl acl acl:relcl",
    "flat": "flat:name",
}
_ROLES = {label: role for role, labels in _LABELS.items() for label in labels.split()}
_QUOTES = frozenset({'"', "'", "`", "``", "''", "“", "”", "‘", "’", "«", "»"})
_SIGNS = frozenset("%$€£#&+")


@dataclass(slots=True, eq=False)
class Word:
    """`key` and `lemma` are folded. `form` is a verb's Fin, Inf, Ger or Part; `agreement` is like "3Plur"."""

    index: int
    text: str
    space: str
    key: str
    lemma: str
    tag: str
    role: str
    form: str
    agreement: str
    is_subjunctive: bool
    is_possessive: bool
    is_negator: bool = False
    head: Word | None = field(default=None, repr=False)
    children: list[Word] = field(default_factory=list, repr=False)

    @property
    def is_verb(self) -> bool:
        return self.tag in ("VERB", "AUX")

    @property
    def is_noun(self) -> bool:
        return self.tag in ("NOUN", "PROPN")

    @property
    def is_quote(self) -> bool:
        return self.text in _QUOTES and self.tag == "PUNCT"

    @property
    def is_clause(self) -> bool:
        return self.is_verb and (self.form == "Fin" or bool(self.dependents("subject", "aux")))

    def dependents(self, *roles: str) -> list[Word]:
        return [child for child in self.children if child.role in roles]


Phrase = list[Word]


class Extraction(NamedTuple):
    """A tuple as words. A string stands for a word that the sentence leaves out."""

    verb: Word
    arg1: Phrase | str
    relation: Phrase | str
    arg2: Phrase


@lru_cache(50_000)
def _key(text: str) -> str:
    return fold(text.replace("’", "'"))


@cache
def _inflection(morphology: str) -> tuple[str, str, bool, bool]:
    features = dict(feature.split("=") for feature in morphology.split("|") if feature)
    form = "Ger" if features.get("Aspect") == "Prog" else features.get("VerbForm", "")
    agreement = features.get("Person", "3") + features.get("Number", "")
    return form, agreement, features.get("Mood") == "Sub", "Poss" in features


def read_words(sentence: Span, grammar: Grammar) -> Phrase:
    """List a parsed sentence's words, without white space, each linked to its head."""
    words: dict[int, Word] = {}
    heads: dict[int, int] = {}
    for token in sentence:
        if token.pos_ == "SPACE":
            if words:
                words[next(reversed(words))].space = " "
            continue
        text, tag, role = token.text, token.pos_, _ROLES.get(token.dep_, token.dep_)
        if text in _SIGNS:
            tag = "SYM"
        elif tag == "DET" and _key(text) in grammar.contractions:
            tag = "ADP"
        elif (token.is_punct and tag != "PART") or text == "``":
            tag = "PUNCT"
        inflection = _inflection(str(token.morph))
        words[token.i] = Word(
            len(words), text, token.whitespace_, _key(text), _key(token.lemma_), tag, role, *inflection
        )
        heads[token.i] = token.head.i
    for index, word in words.items():
        if heads[index] != index and heads[index] in words:
            word.head = words[heads[index]]
            word.head.children.append(word)
    listed = list(words.values())
    for word, following in zip(listed, [*listed[1:], None], strict=False):
        if word.key in grammar.verb_negators or word.key in grammar.noun_negators or word.key in grammar.privatives:
            word.is_negator = following is None or f"{word.key}_{following.key}" not in grammar.false_negations
    return listed


def in_order(words: Iterable[Word]) -> Phrase:
    return sorted(set(words), key=lambda word: word.index)
