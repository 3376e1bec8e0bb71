"""The verbs of a dependency tree, each with its auxiliaries, clitics and negation."""

from functools import cache

from micnn.extraction.tuples.grammar import Grammar
from micnn.extraction.tuples.phrases import is_negative, is_set_off, noun_phrase
from micnn.extraction.tuples.tree import subtree
from micnn.extraction.tuples.words import Phrase, Word, in_order


def first_conjunct(verb: Word) -> Word:
    while verb.role == "conj" and verb.head and verb.head.is_verb:
        verb = verb.head
    return verb


def finite_part(verb: Word) -> Word | None:
    """Find the word that carries a verb's tense: "fueron" in "fueron detenidos"."""
    return next((word for word in [*verb.dependents("aux"), verb] if word.form == "Fin"), None)


class Relations:
    def __init__(self, words: Phrase, grammar: Grammar) -> None:
        self.words = words
        self.grammar = grammar
        # Each verb of a long chain asks about all those before it.
        self.governor = cache(self._governor)
        self.of = cache(self._relation)
        self._shared_group = cache(self._find_shared_group)

    def _governor(self, verb: Word) -> Word | None:
        """Find the verb that this one leans on: "decidieron" in "decidieron marchar", or a purpose's main verb."""
        first = first_conjunct(verb)
        head = first.head
        if head is None or not head.is_verb or first.index < head.index:
            return None
        if any(finite_part(word) or word.dependents("subject") for word in (verb, first)):
            return None
        if first.role == "advcl":
            return head if first.form == "Inf" and not is_set_off(first, self.words) else None
        between = self.words[head.index + 1 : subtree(first)[0].index]
        is_adjacent = all(word.tag in ("ADV", "PART") or word.role == "particle" for word in between)
        return head if first.role == "xcomp" and is_adjacent else None

    def main_verb(self, verb: Word) -> Word:
        while governor := self.governor(verb):
            verb = governor
        return verb

    def is_modifier(self, word: Word) -> bool:
        grammar = self.grammar
        return word.tag == "ADV" and word.key not in grammar.connectors and word.key not in grammar.relative_adverbs

    def _negates(self, root: Word) -> bool:
        return is_negative([word for word in noun_phrase(root, self.words) if word.key not in self.grammar.privatives])

    def _own_group(self, verb: Word) -> Phrase:
        grammar, words = self.grammar, self.words
        group = [verb]
        for child in verb.children:
            is_clitic = child.key in grammar.clitics and child.tag == "PRON" and 0 < verb.index - child.index < 4
            if child.role in ("aux", "particle", "expl") or (
                is_clitic and words[child.index + 1].key not in grammar.relatives
            ):
                group += subtree(child)
            elif child.role in ("adverb", "oblique", "preconj") and child.index < verb.index and self._negates(child):
                group += noun_phrase(child, words)
        start = min(word.index for word in group)
        inside = [word for word in words[start : verb.index] if word.head in group and not word.children]
        group += [word for word in inside if self.is_modifier(word) or word.tag in ("ADP", "SCONJ", "PART")]
        for word in reversed(words[:start]):
            is_own_adverb = self.is_modifier(word) and word.head is verb and not word.children
            if not (is_own_adverb or word.key in grammar.verb_negators):
                break
            group.append(word)
        following = words[verb.index + 1 : verb.index + 2] + verb.dependents("adverb")
        negators = grammar.verb_negators - grammar.alternatives
        return group + [word for word in following if word.is_negator and word.key in negators]

    def _conjunction(self, verb: Word) -> str | None:
        """Find the conjunction that joins a verb, or the list that it is in, to the verb before."""
        first = first_conjunct(verb)
        start = verb.head.index if verb.head else 0
        joins = (word for word in self.words[start:] if word.role == "cc")
        return next((word.key for word in joins if word.head and first_conjunct(word.head) is first), None)

    def _find_shared_group(self, verb: Word) -> Phrase:
        """Find the auxiliaries and negation that a coordinated verb takes from the one before it."""
        head, grammar = verb.head, self.grammar
        if verb.role != "conj" or head is None or not head.is_verb or verb.dependents("subject"):
            return []
        if finite_part(verb) not in (None, verb) or is_negative(self._own_group(verb)):
            return []
        conjunction = self._conjunction(verb)
        before = [word for word in self._own_group(head) + self._shared_group(head) if word.index < head.index]
        shares_auxiliary = verb.form != "Fin" and verb.form == head.form
        auxiliaries = [word for word in before if word.role == "aux"] if shares_auxiliary else []
        if conjunction in grammar.clause_breaks:
            return auxiliaries
        if shares_auxiliary or conjunction in grammar.alternatives:
            return auxiliaries + [word for word in before if word.is_negator]
        return []

    def _relation(self, verb: Word) -> Phrase:
        """List the words of a verb's relation, from those of the verbs that it leans on."""
        group = self._own_group(verb) + self._shared_group(verb)
        if governor := self.governor(verb):
            marks = verb.dependents("mark") or first_conjunct(verb).dependents("mark")
            group += self.of(governor) + [word for mark in marks for word in subtree(mark)]
        return in_order(group)
