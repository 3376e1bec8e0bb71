"""Tuples: (argument 1; relation; argument 2)."""

from micnn.extraction.parsed import ParsedSentence
from micnn.records import RelationTuple

STYLES = ("full", "extrhech")
DEFAULT_STYLE = "full"


def extract_tuples(sentence: ParsedSentence, language: str, style: str = DEFAULT_STYLE) -> list[RelationTuple]:
    """Find the tuples of one sentence."""
    doc = sentence.doc
    return [
        {
            "sentence": sentence.index,
            "arg1": doc[token.left_edge.i : token.right_edge.i + 1].text,
            "relation": doc[token.right_edge.i + 1 : token.head.i + 1].text,
            "arg2": doc[token.head.i + 1 : token.head.right_edge.i + 1].text,
        }
        for token in doc
        if token.dep_ == "nsubj" and token.i < token.head.i
    ]
