"""The `full` style: tuples read from the dependency parse."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from micnn.extraction.tuples.grammar import Grammar
from micnn.extraction.tuples.phrases import conjuncts, described_noun, is_negative, is_set_off, noun_of, noun_phrase
from micnn.extraction.tuples.relations import Relations, finite_part, first_conjunct
from micnn.extraction.tuples.subjects import Subjects
from micnn.extraction.tuples.tree import reshape, subtree
from micnn.extraction.tuples.words import Extraction, Phrase, Word, in_order

_CORE_ROLES = ("object", "predicate", "agent", "subject", "xcomp", "ccomp")
_NOT_PREDICATES = frozenset({"aux", "amod", "compound", "fixed", "flat", "case", "mark", "oblique"})
# Participles and gerunds that say something of a noun, with no tense and no subject of their own.
_REDUCED_CLAUSES = frozenset((role, form) for role in ("relative", "advcl") for form in ("Part", "Ger"))


class _Sentence:
    def __init__(self, words: Phrase, grammar: Grammar) -> None:
        self.words = words
        self.grammar = grammar
        self.relations = Relations(words, grammar)
        self.subjects = Subjects(words, grammar)
        self._is_asserted = cache(self._judge_assertion)

    def _is_spliced(self, clause: Word, head: Word) -> bool:
        """Tell whether a clause only stands beside its head, across a semicolon."""
        return any(word.text == ";" for word in self.words[clause.index : head.index])

    def _judge_assertion(self, verb: Word) -> bool:
        """Tell a clause that stands as a fact from one that is supposed, or lies under a negation or denial."""
        clause = first_conjunct(self.relations.main_verb(verb))
        head = clause.head
        if head is None or self._is_spliced(clause, head):
            return True
        if any(word.key in self.grammar.conditionals for word in clause.dependents("mark")):
            return False
        if clause.role == "relative":
            return not is_negative(self.subjects.antecedent(clause))
        if not head.is_verb or not (clause.role in _CORE_ROLES or (clause.role == "advcl" and not finite_part(clause))):
            return True
        subjects = [root for root in self.subjects.roots(head) if root is not clause]
        speakers = [word for root in subjects for word in noun_phrase(root, self.words)]
        relation = self.relations.of(head)
        is_denied = is_negative(relation + speakers) or any(word.lemma in self.grammar.denials for word in relation)
        return not is_denied and self._is_asserted(head)

    def heads_tuple(self, word: Word) -> bool:
        if not word.is_verb or (word.role in _NOT_PREDICATES and not word.dependents("subject")):
            return False
        if any(self.relations.governor(child) for child in word.dependents("xcomp") if child.is_verb):
            return False
        clause = first_conjunct(self.relations.main_verb(word))
        stands_alone = finite_part(clause) or clause.dependents("subject") or clause.role == "ROOT"
        return bool(stands_alone or (clause.role, clause.form) in _REDUCED_CLAUSES) and self._is_asserted(word)

    def _is_complement(self, word: Word, verb: Word) -> bool:
        if word.tag == "PUNCT" or self._is_spliced(word, verb) or (word.is_verb and self.relations.governor(word)):
            return False
        if word.key in self.grammar.relative_adverbs or self.subjects.is_relative_pronoun(noun_of(word)):
            return False
        if word.role in ("subject", "adverb") and word.index < verb.index:
            return False
        if word.role in ("oblique", "nmod", "adverb"):
            return not any(first.key in self.grammar.connectors for first in noun_phrase(word, self.words)[:2])
        is_reported = word.role == "advcl" and verb.lemma in self.grammar.sayings and word.index > verb.index
        return word.role in _CORE_ROLES or (is_reported and word.is_clause and not verb.dependents("ccomp", "object"))

    def _complements(self, verb: Word, relation: Phrase) -> Phrase:
        """List the head words of a verb's complements: first what it acts on, then where, when and how."""
        taken = {*relation, *self.subjects.roots(verb)}
        found = [child for child in verb.children if child not in taken and self._is_complement(child, verb)]
        core = [word for word in found if word.role in _CORE_ROLES or word.is_clause]
        if clauses := [word for word in core if word.is_verb and finite_part(word)]:
            return [word for word in core if word not in clauses] + clauses
        circumstances = [word for word in found if word not in core and word.index > verb.index]
        return core + [word for word in circumstances if not is_set_off(word, self.words)] or found[:1]

    def _implied_complement(self, verb: Word, subject: Phrase | str) -> Phrase:
        """Find the object of "la marcha que convocaron", or what "…, dijo" reports."""
        main = self.relations.main_verb(verb)
        if verb.lemma in self.grammar.sayings and verb.role in ("parataxis", "advcl", "dep") and verb.head:
            return subtree(verb.head, lambda word: word is verb)
        antecedent = self.subjects.antecedent(main)
        opening = next(word for word in subtree(main) if word.tag != "PUNCT")
        is_object = opening.tag != "ADP" and opening.key not in self.grammar.relative_adverbs and finite_part(main)
        return antecedent if is_object and antecedent != subject else []

    def _split_link(self, verb: Word, relation: Phrase, arg2: Phrase) -> tuple[Phrase, Phrase]:
        """Move the adverbs and prepositions that lead from the verb to its complement into the relation."""

        def is_link(word: Word) -> bool:
            if word.tag == "ADP" or word.role == "case":
                return True
            if word.role == "fixed" and word.head:
                return is_link(word.head)
            if word.tag == "ADJ":  # "was supportive of"
                return word.index == verb.index + 1 and any(following.tag == "ADP" for following in arg2[1:2])
            return self.relations.is_modifier(word) and word.head is verb

        link = list(takewhile(is_link, arg2))
        if len(link) == len(arg2) or arg2[0].index < verb.index:
            return relation, arg2
        return in_order(relation + link), arg2[len(link) :]

    def verb_tuples(self, verb: Word) -> Iterator[Extraction]:
        main = self.relations.main_verb(verb)
        subject = self.subjects.of(main)
        if not subject:
            return
        relation = self.relations.of(verb)
        roots = self._complements(verb, relation)
        if not roots and (governor := self.relations.governor(verb)) and verb.role == "xcomp":
            roots = self._complements(governor, relation)
        phrases = [subtree(root) if root.is_verb else noun_phrase(root, self.words) for root in roots]
        implied = [] if any(root.role in _CORE_ROLES for root in roots) else self._implied_complement(verb, subject)
        firsts, rest = [implied], phrases
        if roots and not implied:
            firsts = phrases[:1] if roots[0].is_verb else conjuncts(roots[0], self.words, self.grammar)
            rest = phrases[1:]
        elif not implied:
            has_purpose = any(self.relations.governor(child) for child in verb.dependents("advcl") if child.is_verb)
            if isinstance(subject, str):
                says_nothing = verb.tag == "AUX" or first_conjunct(main).role != "ROOT"
            else:  # "hubo heridos" says something; "los heridos fueron" does not.
                says_nothing = verb.tag == "AUX" and subject[0].index < verb.index
            if has_purpose or says_nothing or not finite_part(first_conjunct(main)):
                return
        for first in firsts:
            arg2 = [
                word for phrase in [first, *rest] for word in phrase if word.tag != "PUNCT" and word not in relation
            ]
            yield Extraction(verb, subject, *self._split_link(verb, relation, arg2))

    def appositions(self, word: Word) -> Iterator[Extraction]:
        noun = word.head
        if word.role != "appos" or noun is None or not (word.is_noun and noun.is_noun):
            return
        # Two names are a place and its region, and two bare nouns are a list.
        if word.tag == noun.tag and not (word.tag == "NOUN" and word.dependents("det")):
            return
        following = self.words[subtree(word)[-1].index :][:2]
        is_closed = len(following) < 2 or any(mark.tag == "PUNCT" for mark in following)
        before, after = described_noun(word, noun, self.words), noun_phrase(word, self.words)
        name, description = (after, before) if word.tag == "PROPN" else (before, after)
        if is_closed and is_set_off(word, self.words) and len(description) > 1 and not is_negative(name):
            yield Extraction(word, name, self.grammar.copula, description)


def full_tuples(words: Phrase, grammar: Grammar) -> Iterator[Extraction]:
    reshape(words)
    sentence = _Sentence(words, grammar)
    for word in words:
        if sentence.heads_tuple(word):
            yield from sentence.verb_tuples(word)
        yield from sentence.appositions(word)
