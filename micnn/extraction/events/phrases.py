"""Find the noun phrases that may name participants, places or targets."""

import re
from collections.abc import Iterator

from micnn.extraction.events.chunks import Chunk, find_chunks
from micnn.extraction.events.mentions import Mention, Scene
from micnn.extraction.events.words import Words, stem

# A place and its punctuation open the story: "Caracas.-", "México, DF.", "PORTLAND, Ore.--", "Cairo (CNN)".
_DATELINE = re.compile(
    r"[*\s]*+(?P<place>[^\W\d][^\n.,(:*–—-]{2,28}?)(?P<region>, ?[^\n.,(\d]{2,20})?"
    r"(?:, \w+\.? \d\d?)?(?:\.[-–— *\n]| ?--| \(| [–—-] )"
)
_DATELINE_SENTENCES = 5
_DATELINE_WORDS = 8


def _name(words: Words, first: int, stop: int) -> str:
    return " ".join(stem(form) for form in words.forms[first:stop])


def _identity(words: Words, chunk: Chunk) -> str:
    """All teachers are one value, but each street and each union is its own."""
    form = words.forms[chunk.head]
    if form in words.lexicon.usual and not words.is_any(chunk.head, "site", "organisation"):
        return words.lexicon.usual[form]
    return _name(words, chunk.first, chunk.stop)


def _says_nothing(words: Words, chunk: Chunk) -> bool:
    is_bare = chunk.stop - chunk.first == 1 and words.is_any(chunk.head, "way", "region", "members")
    if words.is_any(chunk.head, "collective", "side") and not words.is_capital(chunk.head):
        return words.tag(chunk.head + 1) not in ("ADJ", "PROPN")
    return is_bare


def find_phrases(scene: Scene, taken: list[Mention]) -> Iterator[Mention]:
    """Yield the article's noun phrases, but for the words already `taken`."""
    words = scene.words
    skipped = frozenset(index for mention in taken for index in range(mention.first, mention.stop))
    acronyms: dict[str, str] = {}
    for indices in words.sentences:
        long_name = None
        for chunk in find_chunks(scene, indices, skipped):
            if _says_nothing(words, chunk):
                continue
            first, stop, head, is_inner = chunk
            identity, around = _identity(words, chunk), words.forms[first - 1] + words.forms[stop]
            if long_name and around == "()" and stop - first == 1 and words.is_capital(first):
                acronyms.setdefault(identity, long_name)
            if words.is_any(head, "organisation", "authority", "site") and not is_inner:
                long_name = identity if words.is_capital(head) else None
            yield Mention(first, stop, head, acronyms.get(identity, identity), is_inner=is_inner)


def find_dateline(words: Words) -> Iterator[Mention]:
    """Yield the place that the story is filed from."""
    for indices in words.sentences[:_DATELINE_SENTENCES]:
        if not (match := _DATELINE.match(words.text, words.spans[indices.start][0])):
            continue
        opening = [index for index in indices[:_DATELINE_WORDS] if words.is_content(index) or words.is_capital(index)]
        place = [index for index in opening if words.spans[index][0] < match.end("place")]
        whole = [index for index in opening if words.spans[index][0] < match.end(match.lastgroup or 0)]
        is_body = any(words.is_any(index, "organisation") for index in place) and match[0].endswith("(")
        if place and all(map(words.is_capital, whole)) and not is_body:
            yield Mention(place[0], whole[-1] + 1, place[-1], _name(words, place[0], place[-1] + 1))
            return
