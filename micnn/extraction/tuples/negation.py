"""The last check on every tuple: a verb that stands under a negation must show it.

Reach is judged from word order and tags alone, so the check holds where the parse is wrong.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from micnn.extraction.tuples.grammar import Grammar
from micnn.extraction.tuples.words import Extraction, Phrase, Word

_STOPS = frozenset({".", ";", ":", "!", "?", "|"})
_PAUSES = frozenset({",", "(", ")", "—", "–", "--"})


def _clause_so_far(word: Word, words: Phrase, grammar: Grammar) -> Iterator[Word]:
    """Yield the words before this one, backwards, up to the one that opens its clause."""
    for earlier in reversed(words[: word.index]):
        yield earlier
        if earlier.key in _STOPS | _PAUSES or earlier.key in grammar.clause_breaks or _subordinates(earlier, grammar):
            return


def _subordinates(word: Word, grammar: Grammar) -> bool:
    return word.key in grammar.relatives or word.key in grammar.relative_adverbs or word.tag == "SCONJ"


def _is_relative(word: Word, previous: Word, grammar: Grammar) -> bool:
    return word.key in grammar.relative_adverbs or (
        word.key in grammar.relatives and word.tag == "PRON" and previous.is_noun
    )


def _reach(negator: Word, words: Phrase, grammar: Grammar) -> Iterator[Word]:
    """Yield the verbs that a negator, or a word of denial, bears on."""
    before = list(_clause_so_far(negator, words, grammar))
    in_subordinate = bool(before) and (_subordinates(before[-1], grammar) or before[-1].key in grammar.clause_breaks)
    follows_verb = not negator.is_negator or any(word.tag == "VERB" for word in before)
    is_nominal = negator.key in grammar.noun_negators
    is_privative = negator.key in grammar.privatives
    awaits_verb = not (follows_verb or is_privative)
    if negator.key in grammar.verb_negators and any(word.is_verb for word in words[negator.index + 1 :][:2]):
        awaits_verb = True
    link = ""  # What ties the next verb to the last one.
    for previous, word in zip(words[negator.index :], words[negator.index + 1 :], strict=False):
        if word.key in _STOPS or (word.key in grammar.clause_breaks and not awaits_verb):
            return
        if word.key in _PAUSES and not awaits_verb:
            return
        if word.key in grammar.additives and not awaits_verb:
            link = "and"
        elif word.key in grammar.alternatives:
            link = "or"
        elif _is_relative(word, previous, grammar):
            link = "relative"
        elif _subordinates(word, grammar):
            link = "that"
        elif word.is_verb:
            if word.form == "Fin" and not awaits_verb:
                is_asserted = link == "relative" and not (word.is_subjunctive or is_nominal)
                if link == "and" or is_asserted or (not link and (in_subordinate or is_privative)):
                    return
            yield word
            if word.form == "Fin" or not is_nominal:
                awaits_verb = awaits_verb and link in ("relative", "that")
            link = ""


def keep_negation(extractions: Iterable[Extraction], words: Phrase, grammar: Grammar) -> Iterator[Extraction]:
    """Drop the tuples that would assert what the sentence denies."""
    deniers: dict[Word, list[Word]] = defaultdict(list)
    for word in words:
        if word.is_negator or (word.tag in ("VERB", "ADJ") and word.lemma in grammar.denials):
            for verb in _reach(word, words, grammar):
                deniers[verb].append(word)
    for extraction in extractions:
        if required := deniers.get(extraction.verb):
            shown = {word for part in extraction[1:] if isinstance(part, list) for word in part}
            # In "no marcharon ni protestaron", "ni" does the work of "no".
            renewed = any(word.is_negator and word.key in grammar.alternatives for word in shown)
            if not (renewed or shown.issuperset(required)):
                continue
        yield extraction
