"""Describe the noun phrases that may name participants, places or targets."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from micnn.extraction.events.chunks import Chunk, find_chunks, is_named
from micnn.extraction.events.mentions import Mention, Scene, band
from micnn.extraction.events.words import Words, stem

# A place and its punctuation open the story: "Caracas.-", "México, DF.", "PORTLAND, Ore.--", "Cairo (CNN)".
_DATELINE = re.compile(
    r"[*\s]*+(?P<place>[^\W\d][^\n.,(:*–—-]{2,28}?)(?P<region>, ?[^\n.,(\d]{2,20})?"
    r"(?:, \w+\.? \d\d?)?(?:\.[-–— *\n]| ?--| \(| [–—-] )"
)
_DATELINE_SENTENCES = 5
_DATELINE_WORDS = 8
_CLIMB = 4
_LONGEST_LINK = 3
# These clues mean different things for different kinds of noun.
_TELLING = (
    "key=",
    "after a",
    "entity",
    "subject",
    "top",
    "in ",
    "for behind",
    "against behind",
    "demanding",
    "cue ahead",
    "before a said",
    "acting",
    "action ahead",
    "under",
)


def _syntax(scene: Scene, head: int) -> Iterator[str]:
    words, token = scene.words, scene.words.tokens[head]
    if token is None:
        return
    yield from (f"entity={token.ent_type_}", f"dep={token.dep_}", f"number={token.morph.get('Number', [])}")
    # Climb past "group of" and "and", to the word that the whole phrase hangs from.
    for _ in range(_CLIMB):
        is_part = words.is_any(words.index_of(token.head, head), "collective", "members")
        if not is_part and token.dep_ not in ("conj", "pobj", "appos"):
            break
        token = token.head
    governor = words.index_of(token.head, head)
    role = "subject" if token.dep_.startswith("nsubj") else token.dep_
    yield f"top dep={role}"
    if governor in scene.action_at:
        yield from ("under action", f"{role} of action")
    elif governor in scene.cue_starts:
        yield f"{role} of cue"
    yield from (f"{role} of a {kind}" for kind in words.kinds[governor] if governor != head)
    yield f"governor={stem(words.forms[governor])}"
    for depth, ancestor in enumerate(islice(token.ancestors, 2 * _CLIMB)):
        index = words.index_of(ancestor, head)
        if index in scene.action_at or ancestor.pos_ == "VERB":
            kind = "action" if index in scene.action_at else "cue" if index in scene.cue_starts else "other"
            yield from (f"under {kind} at {band(depth)}", f"clause={kind} {ancestor.dep_}")
            break


def _kinds(words: Words, chunk: Chunk) -> list[str]:
    if kinds := words.kinds[chunk.head]:
        return sorted(kinds)
    if words.tag(chunk.head) != "PROPN":
        return ["other"]
    has_title = any(words.is_any(index, "authority") for index in range(chunk.first, chunk.head))
    return ["authority" if has_title else "name"]


def _chain(words: Words, chunk: Chunk, before: Chunk | None, inherited: list[str]) -> tuple[list[str], list[str]]:
    """Say how a phrase hangs on the one before it, and how their chain began: "Coro" in "en una calle de Coro"."""
    lead = chunk.first - 1 - words.is_any(chunk.first - 1, "article")
    opening = [f"after a {kind}" for kind in words.kinds[lead]] + [f"with {kind}" for kind in _kinds(words, chunk)]
    gap = range(before.stop, chunk.first) if before else ()
    if before is None or len(gap) > _LONGEST_LINK:
        return [], opening
    link = "within" if not gap else "," if words.forms[gap[0]] == "," else " ".join(sorted(words.kinds[gap[0]]))
    clues = [f"link {link} from {kind}" for kind in _kinds(words, before)]
    clues += [f"link {link} in chain begun {clue}" for clue in inherited]
    return clues, inherited if link in ("within", ",", "of", "and") else opening


def _describe(scene: Scene, chunk: Chunk, links: list[str], seen: Counter[str]) -> list[str]:
    words, (first, stop, head, in_name) = scene.words, chunk
    form, lead = words.forms[head], scene.lead_in(first)
    around, syntax = scene.clues(first, stop), list(_syntax(scene, head))
    clues = [
        *around,
        *syntax,
        *links,
        f"head={words.lexicon.usual.get(form, form)}",
        f"ending={form[-4:]}",
        f"named={is_named(words, chunk)}",
        f"acronym={words.written(head).isupper()}",
        f"in name={in_name}",
        f"length={band(stop - first)}",
        *(f"has a {kind}" for index in range(first, stop) if index != head for kind in words.kinds[index]),
    ]
    telling = [clue for clue in (*around, *syntax) if clue.startswith(_TELLING)]
    telling += [f"count={band(words.counts[form])}", f"plural={form.endswith('s')}", f"alone={stop - first == 1}"]
    clues += telling[-3:]
    for kind in _kinds(words, chunk):
        clues += [f"is {kind}", f"is {kind} number={band(seen[kind], (0, 1, 3))}"]
        clues += [f"is {kind} {clue}" for clue in telling]
        seen[kind] += 1
    clues += [f"{clue} after a {kind}" for kind in words.kinds[lead] for clue in (*syntax[:1], around[1])]
    return clues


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
    """Yield the noun phrases of the sentences that are read closely, but for the words already `taken`."""
    words = scene.words
    skipped = frozenset(index for mention in taken for index in range(mention.first, mention.stop))
    acronyms: dict[str, str] = {}
    seen: Counter[str] = Counter()
    for number in scene.read:
        long_name, chunks = None, list(find_chunks(scene, words.sentences[number], skipped))
        chain: list[str] = []
        for before, chunk in zip([None, *chunks], chunks, strict=False):
            links, chain = _chain(words, chunk, before, chain)
            if _says_nothing(words, chunk):
                continue
            identity, around = _identity(words, chunk), words.forms[chunk.first - 1] + words.forms[chunk.stop]
            if long_name and around == "()" and chunk.stop - chunk.first == 1 and words.is_capital(chunk.first):
                acronyms.setdefault(identity, long_name)
            if words.is_any(chunk.head, "organisation", "authority", "site") and not chunk.in_name:
                long_name = identity if words.is_capital(chunk.head) else None
            yield Mention(
                chunk.first, chunk.stop, acronyms.get(identity, identity), None, _describe(scene, chunk, links, seen)
            )


def find_dateline(scene: Scene) -> Iterator[Mention]:
    """Yield the place that the story is filed from."""
    words = scene.words
    for indices in words.sentences[:_DATELINE_SENTENCES]:
        if not (match := _DATELINE.match(words.text, words.spans[indices.start][0])):
            continue
        opening = [index for index in indices[:_DATELINE_WORDS] if words.is_content(index) or words.is_capital(index)]
        place = [index for index in opening if words.spans[index][0] < match.end("place")]
        whole = [index for index in opening if words.spans[index][0] < match.end(match.lastgroup or 0)]
        if place and all(map(words.is_capital, whole)):
            clues = ["dateline", f"dateline key count={band(len(words.key))}"]
            clues.append(f"dateline count={band(words.counts[words.forms[place[-1]]])}")
            yield Mention(place[0], whole[-1] + 1, _name(words, place[0], place[-1] + 1), None, clues)
            return
