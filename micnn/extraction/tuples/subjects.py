"""Find who acts, even where the subject follows the verb, lies in another clause or is dropped."""

from functools import cache

from micnn.extraction.tuples.grammar import Grammar
from micnn.extraction.tuples.phrases import bare, described_noun, noun_phrase
from micnn.extraction.tuples.relations import finite_part, first_conjunct
from micnn.extraction.tuples.tree import subtree
from micnn.extraction.tuples.words import Phrase, Word, in_order


def _disagree(verb: Word, other: Word) -> bool:
    """Tell whether a verb plainly differs in person or number from a noun or another verb."""
    ours, theirs = finite_part(verb) or verb, finite_part(other) or other
    if other.is_noun and other.dependents("conj"):
        return False
    return len(ours.agreement) > 1 and len(theirs.agreement) > 1 and ours.agreement != theirs.agreement


class Subjects:
    def __init__(self, words: Phrase, grammar: Grammar) -> None:
        self.words = words
        self.grammar = grammar
        self.of = cache(self._subject)

    def is_relative_pronoun(self, word: Word) -> bool:
        return word.key in self.grammar.relatives and not word.dependents("oblique", "relative")

    def antecedent(self, verb: Word) -> Phrase:
        """Find the noun that a relative clause or a participle speaks of."""
        clause = first_conjunct(verb)
        noun = clause.head
        if clause.role != "relative" or noun is None or noun.is_verb or noun.index > clause.index:
            return []
        # In "el aumento de las tarifas, que entró en vigor", the nearer noun has the wrong number.
        if _disagree(clause, noun) and noun.role == "nmod" and noun.head and not _disagree(clause, noun.head):
            noun = noun.head
        return described_noun(clause, noun, self.words)

    def _is_plain_noun(self, word: Word) -> bool:
        is_pronoun = word.tag == "PRON" and word.key in self.grammar.noun_negators
        return (word.is_noun or word.tag == "NUM" or is_pronoun) and not word.dependents("case")

    def _may_follow(self, noun: Word, verb: Word) -> bool:
        """Tell the object of "bloquearon la carretera" from the subject of "marcharon un centenar"."""
        is_single = noun.tag == "NOUN" and noun.agreement == "3Sing" and noun.key not in self.grammar.quantities
        return not (is_single and self.grammar.pronouns and _disagree(verb, noun))

    def roots(self, verb: Word) -> Phrase:
        """Find the head words of the subject in a verb's own clause."""
        subjects = verb.dependents("subject")
        if before := [word for word in subjects if word.index < verb.index]:
            # A parser may take each half of "el diputado Ruiz" for a subject.
            joint = self.words[subtree(before[-1])[0].index - 1]
            is_halved = len(before) > 1 and joint.is_noun and joint is subtree(before[-2])[-1]
            return before[-2:] if is_halved else before[-1:]
        if after := [word for word in subjects if self._may_follow(word, verb)]:
            return after[:1]
        nouns = [word for word in verb.dependents("object", "predicate") if self._is_plain_noun(word)]
        is_existential = any(word.key not in self.grammar.clitics for word in verb.dependents("expl"))
        if is_existential or (verb.lemma in self.grammar.intransitives and finite_part(verb)):
            return nouns[:1]
        return []

    def _antecedent_acts(self, verb: Word) -> bool:
        if not finite_part(verb):
            return True
        opening = [word for word in subtree(verb) if word.index < verb.index and word.tag != "PUNCT"][:1]
        if any(word.tag == "ADP" or word.key in self.grammar.relative_adverbs for word in opening):
            return False
        is_object = any(self.is_relative_pronoun(word) for word in verb.dependents("object"))
        return not (is_object and verb.head and _disagree(verb, verb.head))

    def _inherited(self, verb: Word) -> Phrase | str:
        head, finite = verb.head, finite_part(verb)
        if verb.role == "relative" and self._antecedent_acts(verb) and (antecedent := self.antecedent(verb)):
            return antecedent
        while head and not head.is_verb:
            head = head.head
        if head and (finite is None or not self.grammar.pronouns or not _disagree(verb, head)):
            objects = [word for word in head.dependents("object") if word.index < verb.index and word.is_noun]
            if verb.role == "xcomp" and objects:
                return bare(noun_phrase(objects[0], self.words))
            is_quoted = head.lemma in self.grammar.sayings and verb.role == "ccomp" and verb.index < head.index
            if not is_quoted and (found := self.of(head)):
                return found
        if finite is None:
            return ""
        for word in self.words[: verb.index]:
            if word.role == "subject" and word.is_noun and word.agreement == finite.agreement:
                return bare(noun_phrase(word, self.words))
        return self.grammar.pronouns.get(finite.agreement, "")

    def _subject(self, verb: Word) -> Phrase | str:
        """Return a verb's subject, the pronoun that its ending implies, or nothing."""
        roots = self.roots(verb)
        if not roots:
            return self._inherited(verb)
        if self.is_relative_pronoun(roots[-1]) and first_conjunct(verb).role == "relative":
            return self.antecedent(verb)
        if self.is_relative_pronoun(roots[-1]) and self.grammar.pronouns:
            return self._inherited(verb)
        phrase = in_order(word for root in roots for word in noun_phrase(root, self.words))
        if phrase and phrase[0].key in self.grammar.relative_adverbs:  # "whose strikes"
            return self.antecedent(verb) + phrase
        return phrase if roots[-1].is_verb else bare(phrase)
