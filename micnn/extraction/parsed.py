"""The parsed sentence that every extractor reads."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Doc


class ParsedSentence(NamedTuple):
    """`index` is the sentence's place in its article. A token's article offset is `start + token.idx`."""

    index: int  # type: ignore[assignment]
    start: int
    doc: Doc
