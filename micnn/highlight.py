"""An article as HTML: its text exactly as given, with key sentences, roles, subevents and keywords marked."""

import html
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from micnn.paths import ASSETS
from micnn.records import Analysis
from micnn.text.folding import fold

# Each role's name on the card, and the tag that tells it apart in the text without its colour.
ROLE_NAMES = {
    "participants": ("Participants", "who"),
    "actions": ("Actions", "what"),
    "places": ("Places", "where"),
    "date": ("Date", "when"),
    "demands": ("Demands", "why"),
    "targets": ("Targets", "against"),
    "size": ("Crowd size", "how many"),
    "outcomes": ("Outcomes", "result"),
}
# A long article is cut into blocks, and the browser lays out only those in view.
_BLOCK_CHARACTERS = 10_000


class _Mark(NamedTuple):
    start: int
    end: int
    kind: str


@cache
def stylesheet() -> str:
    """Return the CSS of articles and cards. It follows the `color-scheme` of the page around them."""
    return "".join((ASSETS / "styles" / name).read_text(encoding="utf-8") for name in ("article.css", "cards.css"))


def escape(text: str) -> str:
    """Escape text for HTML. Line feeds become entities, which nothing on the way re-indents or trims."""
    return html.escape(text).replace("\r\n", "\n").replace("\n", "&#10;")


def percent(probability: float) -> str:
    """Round a probability without claiming certainty."""
    return ">99%" if probability >= 0.995 else "<1%" if probability <= 0.005 else f"{probability:.0%}"


def anchor_prefix(analysis: Analysis) -> str:
    """Return the start of the article's sentence ids, which differs between the articles of one report."""
    opening = [sentence["text"] for sentence in analysis["sentences"][:3]]
    return f"s{crc32(ascii((analysis['id'], opening)).encode()):x}-"


def sentence_at(analysis: Analysis, offset: int) -> int:
    """Return the index of the sentence in which a character lies."""
    return bisect_right(analysis["sentences"], offset, key=lambda sentence: sentence["start"]) - 1


def _fold_in_place(text: str) -> str:
    return text.translate({ord(character): fold(character)[:1] or character for character in set(text)})


def _marks(text: str, analysis: Analysis, keywords: Iterable[str]) -> Iterator[_Mark]:
    for role, values in analysis.get("event", {}).items():
        yield from (_Mark(value["start"], value["end"], role) for value in values)
    yield from (_Mark(found["start"], found["end"], "subevent") for found in analysis.get("subevents", []))
    phrases = [r"\s+".join(map(re.escape, words)) for keyword in keywords if (words := _fold_in_place(keyword).split())]
    if phrases:
        pattern = rf"(?<!\w)(?:{'|'.join(sorted(phrases, key=len, reverse=True))})\w*"
        yield from (_Mark(*found.span(), "keyword") for found in re.finditer(pattern, _fold_in_place(text)))


def _marked(text: str, start: int, end: int, marks: list[_Mark]) -> str:
    """Write a stretch of text, cut wherever a mark starts or ends. Of overlapping roles, the shortest shows."""
    cuts = sorted({start, end, *(cut for mark in marks for cut in mark[:2] if start < cut < end)})
    waiting, pieces = sorted(marks, reverse=True), []
    covering: list[_Mark] = []
    for left, right in pairwise(cuts):
        while waiting and waiting[-1].start <= left:
            covering.append(waiting.pop())
        covering = sorted((mark for mark in covering if mark.end > left), key=lambda mark: mark.end - mark.start)
        piece = escape(text[left:right])
        roles = [mark for mark in covering if mark.kind in ROLE_NAMES]
        classes = sorted({f"micnn-{mark.kind}" for mark in covering if mark not in roles})
        if roles:
            classes.append(f"micnn-role micnn-{roles[0].kind}")
        tags = " · ".join(dict.fromkeys(ROLE_NAMES[mark.kind][1] for mark in roles if min(mark.end, end) == right))
        tagged = f' data-tag="{tags}"' if tags else ""
        pieces.append(f'<span class="{" ".join(classes)}"{tagged}>{piece}</span>' if classes else piece)
    return "".join(pieces)


def article_html(text: str, analysis: Analysis, keywords: Iterable[str] = ()) -> str:
    """Write the article. A keyword marks the words that start with it, whatever their case and accents."""
    marks = defaultdict(list)
    for mark in _marks(text, analysis, keywords):
        marks[sentence_at(analysis, mark.start)].append(mark)
    prefix, pieces, written, block_start = anchor_prefix(analysis), [], 0, 0
    for index, sentence in enumerate(analysis["sentences"]):
        start, end = sentence["start"], sentence["end"]
        gap = text[written:start]
        pieces.append(f'<span class="micnn-break">{escape(gap)}</span>' if gap.count("\n") == 1 else escape(gap))
        if start - block_start > _BLOCK_CHARACTERS * (1 if "\n" in gap else 2):
            pieces.append('</div><div class="micnn-later">')
            block_start = start
        tag = "mark" if sentence["key"] else "span"
        pieces.append(
            f'<{tag} class="micnn-sentence" id="{prefix}{index + 1}" data-number="{index + 1}" '
            f'title="Sentence {index + 1}: {escape(percent(sentence["probability"]))}">'
            f"{_marked(text, start, end, marks[index])}</{tag}>"
        )
        written = end
    pieces.append(escape(text[written:]))
    size = " micnn-long" if block_start else ""
    language = escape(analysis["language"] or "")
    return (
        f'<article class="micnn-article{size}" lang="{language}" translate="no"><div>{"".join(pieces)}</div></article>'
    )


def legend_html(analysis: Analysis, has_keywords: bool = False) -> str:
    """Explain the marks that this article has."""
    entries = []
    if any(sentence["key"] for sentence in analysis["sentences"]):
        entries.append('<span class="micnn-key" data-number="#">Key sentence</span>')
    for role, (name, tag) in ROLE_NAMES.items():
        if analysis.get("event", {}).get(role):
            entries.append(f'<span class="micnn-role micnn-{role}" data-tag="{tag}">{name}</span>')
    if analysis.get("subevents"):
        entries.append('<span class="micnn-subevent">Subevent</span>')
    if has_keywords:
        entries.append('<span class="micnn-keyword">Your keywords</span>')
    return f'<div class="micnn-legend">{"".join(entries)}<i>Point at a sentence for its score.</i></div>'
