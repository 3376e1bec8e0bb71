"""Check an article's text and find its language and sentences."""

import re
from typing import NamedTuple

from micnn.errors import ArticleError
from micnn.text.language import detect_language, language_code
from micnn.text.sentences import Span, split_sentences

MAX_CHARACTERS = 1_000_000
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\ufffd]")
_LETTER = re.compile(r"[^\W\d_]")
_BINARY_SAMPLE = 500
# Real articles carry a stray control character now and then.
_BINARY_SHARE = 0.08


class Document(NamedTuple):
    text: str
    language: str
    spans: list[Span]

    @property
    def sentences(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]


def read_document(text: object, language: str | None = None) -> Document:
    """Split an article into sentences, or raise ArticleError with the reason why it cannot be analysed."""
    if isinstance(text, bytes):
        raise ArticleError("The article is binary data, not text. Decode it first.")
    if not isinstance(text, str) or not text or text.isspace():
        raise ArticleError("The article has no text.")
    if len(text) > MAX_CHARACTERS:
        raise ArticleError(f"The article has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}. Split it.")
    sample = text[:_BINARY_SAMPLE]
    if len(_CONTROL.findall(sample)) > _BINARY_SHARE * len(sample):
        raise ArticleError("The article looks like binary data, not text. Copy its text, or save it as a text file.")
    if not _LETTER.search(text):
        raise ArticleError("The article has no words, only numbers or symbols.")
    code = language_code(language) if language else detect_language(text)
    return Document(text, code, split_sentences(text, code))
