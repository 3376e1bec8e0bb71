"""Tuples: (argument 1; relation; argument 2)."""

from micnn.errors import MicnnError
from micnn.extraction.parsed import ParsedSentence
from micnn.extraction.tuples.extrhech import extrhech_tuples
from micnn.extraction.tuples.full import full_tuples
from micnn.extraction.tuples.grammar import Grammar, grammar_of
from micnn.extraction.tuples.negation import keep_negation
from micnn.extraction.tuples.spelling import spell
from micnn.extraction.tuples.words import Phrase, read_words
from micnn.records import RelationTuple

# A style tries its extractors in turn, until one finds something.
_EXTRACTORS = {"full": (full_tuples, extrhech_tuples), "extrhech": (extrhech_tuples,)}
STYLES = tuple(_EXTRACTORS)
DEFAULT_STYLE = "full"


def check_style(style: str) -> None:
    if style not in STYLES:
        raise MicnnError(f"There is no tuple style '{style}'. Use {' or '.join(STYLES)}.")


def _spelled_tuples(words: Phrase, grammar: Grammar, style: str) -> list[tuple[str, str, str]]:
    for extractor in _EXTRACTORS[style]:
        kept = keep_negation(extractor(words, grammar), words, grammar)
        spelled = ((spell(one.arg1, words), spell(one.relation, words), spell(one.arg2, words)) for one in kept)
        if found := [(arg1, relation, arg2) for arg1, relation, arg2 in spelled if arg1 and relation]:
            return found
    return []


def extract_tuples(sentence: ParsedSentence, language: str, style: str = DEFAULT_STYLE) -> list[RelationTuple]:
    """Find the tuples of one sentence, in the order of their verbs. `arg2` is empty when a verb has no complement."""
    check_style(style)
    grammar = grammar_of(language)
    parts = (read_words(part, grammar) for part in sentence.doc.sents)
    found = dict.fromkeys(one for words in parts for one in _spelled_tuples(words, grammar, style))
    return [
        {"sentence": sentence.index, "arg1": arg1, "relation": relation, "arg2": arg2} for arg1, relation, arg2 in found
    ]
