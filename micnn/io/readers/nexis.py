"""Nexis Uni exports: many articles in one document, each with a "Body" and an "End of Document"."""

import re
from collections.abc import Iterator, Sequence

from micnn.io.readers.table import Entry, Table, document
from micnn.io.vocabulary import words
from micnn.text.folding import fold

_FIELD = re.compile(r"([^\W\d][\w -]{1,24}):\s+(.+)", re.DOTALL)
_DATE = re.compile(r"(?=.*\b(?:19|20)\d\d\b)(?=.*\b\d\d?\b)(?!Copyright|©).{8,70}")
_DOWNLOAD_LIST = re.compile(r"(Client/Matter|Search Terms|Search Type|Narrowed by|Content Type)\b")
_WEEKDAY_AND_EDITION = re.compile(r"(?<=\d{4})\b.*")


def _is(marker: str, paragraph: str) -> bool:
    return fold(paragraph[:40].partition(":")[0]).strip() in words("nexis", marker)


def _without_download_list(head: list[str]) -> list[str]:
    """Drop the cover page, which lists the search and its results above the first article."""
    if not any(map(_DOWNLOAD_LIST.match, head)):
        return head
    dated = [index for index, line in enumerate(head) if _DATE.fullmatch(line) and not _FIELD.match(line)]
    return head[max(dated[-1] - 2, 0) :] if dated else []


def _entry(paragraphs: Sequence[str], number: int, done: float) -> Entry:
    """Read the headline, the outlet, the date and "Name: value" fields, then the body."""
    start = next((index for index, line in enumerate(paragraphs) if _is("body", line)), len(paragraphs))
    head, rest = _without_download_list(list(paragraphs[:start])), paragraphs[start + 1 :]
    end = next((index for index, line in enumerate(rest) if _is("after_body", line)), len(rest))
    fields = (_FIELD.fullmatch(line) for line in [*head[2:], *rest[end:]])
    date = next((line for line in head[2:] if _DATE.fullmatch(line) and not _FIELD.match(line)), "")
    values = {
        "text": "\n\n".join(rest[:end]),
        "title": head[0] if head else None,
        "date": _WEEKDAY_AND_EDITION.sub("", date),
        "source": head[1] if len(head) > 1 else None,
    }
    error = None if rest else 'The article has no "Body". Download it from Nexis Uni again, as full text.'
    return Entry(f"article {number}", {field[1]: field[2] for field in fields if field} | values, done, error)


def tables(paragraphs: Sequence[str]) -> Iterator[Table]:
    """Split a Nexis Uni export into its articles. Any other document is one article."""
    paragraphs = [text for paragraph in paragraphs if (text := paragraph.strip())]
    ends = [index for index, line in enumerate(paragraphs) if _is("end", line)]
    if not ends or not any(_is("body", line) for line in paragraphs):
        yield from document(text="\n\n".join(paragraphs))
        return
    if any(_is("body", line) for line in paragraphs[ends[-1] :]):
        ends.append(len(paragraphs))
    articles = [paragraphs[start + 1 : end] for start, end in zip([-1, *ends], ends, strict=False)]
    entries = (_entry(article, number, number / len(articles)) for number, article in enumerate(articles, start=1))
    yield Table(entries, is_document=True)
