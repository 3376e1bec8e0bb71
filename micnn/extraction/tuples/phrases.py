"""Noun phrases cut from a dependency tree."""

from itertools import dropwhile, takewhile

from micnn.extraction.tuples.grammar import Grammar
from micnn.extraction.tuples.tree import subtree
from micnn.extraction.tuples.words import Phrase, Word, in_order

_PAUSES = frozenset({",", "(", "—", "–", "--", ";", ":"})
# A relative clause of up to this many words stays in its argument.
_SHORT_CLAUSE = 6
# A longer list reads better as one argument.
_LONGEST_SPLIT_LIST = 3


def is_set_off(root: Word, words: Phrase) -> bool:
    """Tell whether a comma, dash or bracket stands before a word's phrase."""
    first = next((word for word in subtree(root) if word.tag != "PUNCT"), root)
    marks = takewhile(lambda word: word.tag == "PUNCT", reversed(words[: first.index]))
    return any(mark.text in _PAUSES for mark in marks)


def is_negative(phrase: Phrase) -> bool:
    return any(word.is_negator for word in phrase)


def noun_phrase(root: Word, words: Phrase, without: Word | None = None) -> Phrase:
    """Cut an argument short of its asides, and of the clauses that have tuples of their own."""

    def is_aside(word: Word) -> bool:
        head = word.head
        if word is without or word.role == "parataxis":
            return True
        if head is None or word.index < head.index or word.tag == "PUNCT" or word.is_negator:
            return False
        if word.role == "conj":
            return word.is_clause and not head.is_verb
        if word.role == "relative" and word.is_clause and head.is_noun and len(subtree(word)) > _SHORT_CLAUSE:
            return True
        if word.role in ("cc", "flat", "nummod") or (word.role == "appos" and word.tag == head.tag == "PROPN"):
            return False
        return is_set_off(word, words)

    phrase = [word for word in subtree(root, is_aside) if word.tag != "PUNCT"]
    return phrase[:-1] if phrase and phrase[-1].role == "cc" else phrase


def bare(phrase: Phrase) -> Phrase:
    """Drop the preposition or conjunction before a noun phrase."""

    def is_link(word: Word) -> bool:
        leads = word.role in ("case", "cc", "mark") or (
            word.role == "fixed" and word.head is not None and is_link(word.head)
        )
        return leads and not word.is_negator

    return list(dropwhile(is_link, phrase))


def described_noun(modifier: Word, noun: Word, words: Phrase) -> Phrase:
    """Cut the noun phrase that a relative clause or an apposition speaks of."""
    phrase = noun_phrase(noun, words, without=modifier)
    return bare([word for word in phrase if word.index < modifier.index])


def noun_of(complement: Word) -> Word:
    """Find the noun of a complement that may hang from its preposition."""
    return next(iter(complement.dependents("pobj")), complement)


def conjuncts(complement: Word, words: Phrase, grammar: Grammar) -> list[Phrase]:
    """Give "por salarios y pensiones" as "por salarios" and "por pensiones", and any other phrase whole."""
    whole = noun_phrase(complement, words)
    members = [noun_of(complement)]
    for member in members:
        members.extend(word for word in member.dependents("conj") if word in whole)
    members = in_order(members)
    keys = {word.key for word in whole}
    # Splitting "no arrests or injuries" would assert the injuries.
    if is_negative(whole) or keys & (grammar.alternatives | grammar.collectives) or not keys & grammar.additives:
        return [whole]
    if complement.role == "predicate" or not 1 < len(members) <= _LONGEST_SPLIT_LIST:
        return [whole]
    if not all(member.is_noun for member in members):
        return [whole]
    starts = [0, *(whole.index(next(word for word in subtree(member) if word in whole)) for member in members[1:])]
    phrases = [
        [word for word in whole[start:end] if not (word.role == "cc" and word.head in members)]
        for start, end in zip(starts, [*starts[1:], len(whole)], strict=True)
    ]
    preposition = [word for word in whole[:1] if word.tag == "ADP"]
    return [phrase if phrase[0].tag == "ADP" else preposition + phrase for phrase in phrases if phrase]
