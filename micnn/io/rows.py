"""An article as a file gave it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from micnn.records import Article


class Row(NamedTuple):
    """An article with its `place` ("news.csv, row 7") and the file's other columns, or the `error` that it met.

    The article's text starts with the title; the text column starts at `text_start` in it. Without `has_id`, the
    id was made from the file's name. `done` is the share of the input read so far.
    """

    article: Article
    place: str = ""
    file: str = ""
    title: str | None = None
    url: str | None = None
    carried: Mapping[str, Any] = {}
    error: str | None = None
    warning: str | None = None
    has_id: bool = False
    done: float = 1.0
    text_start: int = 0


def with_title(title: str | None, text: str) -> str:
    """Put the title on the first line, unless the text starts with it or there is no text."""
    if not title or not text or text.isspace():
        return text
    opening = " ".join(text[: 2 * len(title) + 20].split()).casefold()
    headline = " ".join(title.split()).casefold()
    if opening.startswith(headline) and not opening[len(headline) : len(headline) + 1].isalnum():
        return text
    # An empty line, since one line break could be taken for a wrapped sentence.
    return f"{title}\n\n{text}"
