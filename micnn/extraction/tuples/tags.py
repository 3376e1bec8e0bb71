"""A sentence as one letter a word, so that a constraint over part-of-speech tags is a regular expression.

N noun    M name    J adjective    9 number    D determiner    O pronoun    Q "cientos"    ' possessive
V finite verb    I infinitive    G gerund    E participle    X auxiliary    T "to"    ! negation    s clitic
R adverb    P preposition    F "de"    W relative pronoun    & "y"    | "o"    K "ni"    B "pero"
C other conjunction    - hyphen inside a word    " quote    , comma    ( ) brackets    . any other mark
"""

from micnn.extraction.tuples.grammar import Grammar
from micnn.extraction.tuples.words import Phrase, Word

_BY_TAG = dict(zip("NOUN X PROPN ADJ NUM SYM DET PRON PART ADV ADP SCONJ CCONJ".split(), "NNMJ99DO'RPCC", strict=True))  # noqa: SIM905
_BY_FORM = {"Inf": "I", "Ger": "G", "Part": "E"}


def _function_word(word: Word, following: Word, grammar: Grammar) -> str | None:
    key, tag = word.key, word.tag
    if tag == "PRON" and key in grammar.clitics and (following.is_verb or following.key in grammar.clitics):
        return "s"
    if tag == "PRON" and key in grammar.relatives and word.index:
        return "W"
    if key in grammar.relative_adverbs:
        return "C"
    if tag == "PRON" and word.is_possessive:
        return "D"
    if tag == "PART" and key in grammar.infinitive_markers:
        return "T"
    if tag == "SCONJ" and following.form == "Inf":
        return "P"
    if key in grammar.quantities and following.key in grammar.partitives:
        return "Q"
    lists = {"F": grammar.partitives, "&": grammar.additives, "|": grammar.alternatives, "B": grammar.clause_breaks}
    return next((letter for letter, keys in lists.items() if key in keys), None)


def _letter(word: Word, following: Word, grammar: Grammar) -> str:
    if word.key in grammar.verb_negators:
        return "K" if word.key in grammar.alternatives else "!"
    if word.key in grammar.privatives and not word.is_negator:  # "os sem terra"
        return "J"
    if word.tag == "AUX" and (following.is_verb or following.tag in ("ADV", "PART")) and following is not word:
        return "X"
    if word.is_verb:
        return _BY_FORM.get(word.form, "V")
    if word.tag == "PUNCT":
        return '"' if word.is_quote else word.text if word.text in ("-", ",", "(", ")") else "."
    return _function_word(word, following, grammar) or _BY_TAG.get(word.tag, ".")


def tag_letters(words: Phrase, grammar: Grammar) -> str:
    return "".join(_letter(*pair, grammar) for pair in zip(words, words[1:] + words[-1:], strict=True))
