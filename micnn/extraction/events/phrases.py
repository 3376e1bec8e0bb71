"""Find the noun phrases that may name participants, places or targets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from micnn.extraction.events.mentions import Mention, Scene, band
from micnn.extraction.events.words import BREAK, Words, stem

_LONGEST_RUN = 8
_LONGEST = 12
_NOUNS = ("NOUN", "PROPN")
# A place and its punctuation open the story: "Caracas.-", "México, DF.", "PORTLAND, Ore.--", "Cairo (CNN)".
_DATELINE = re.compile(
    r"[*\s]*(?P<place>[^\W\d][^\n.,(:*–—-]{2,28}?)(?:, ?[^\n.,(]{2,20})?(?:\.[-–— *\n]| ?--| \(| [–—-] |:)"
)
_DATELINE_SENTENCES = 5


class _Run(NamedTuple):
    """Nouns, names and adjectives in a row."""

    first: int
    stop: int
    head: int


def _tag(scene: Scene, index: int) -> str:
    """Mend the parser's tags where the lexicon knows better."""
    words, form = scene.words, scene.words.forms[index]
    tag = words.tag(index)
    if tag == "PUNCT" or (index in scene.action_at and not words.written(index)[0].isupper()):
        return ""
    if f"{form}-{words.forms[index + 1]}" in words.lexicon.usual:
        return "PROPN"
    if (index in scene.action_at and words.forms[index - 1] == BREAK) or words.is_any(index, "time"):
        return ""
    if form in words.lexicon.usual and tag != "PROPN" and not (tag == "ADJ" and words.tag(index - 1) == "NOUN"):
        return "NOUN" if tag != "VERB" or words.is_any(index, "group", "crowd") else tag
    is_capital = words.written(index)[0].isupper() and words.forms[index - 1] != BREAK
    if is_capital and tag == "DET" and words.tag(index + 1) == "PROPN" and words.lexicon.head_first:
        return "PROPN"  # "La Paz"
    return tag


def _runs(scene: Scene, indices: range, skipped: frozenset[int]) -> Iterator[_Run]:
    words, first = scene.words, indices.start
    tags = {index: "" if index in skipped else _tag(scene, index) for index in indices}
    head_first = words.lexicon.head_first
    while first < indices.stop:
        if tags[first] not in _NOUNS and (head_first or tags[first] != "ADJ"):
            first += 1
            continue
        stop = first + 1
        while stop - first < _LONGEST_RUN and tags.get(stop) in (*_NOUNS, "ADJ", *(("NUM",) * head_first)):
            stop += 1
        nouns = [index for index in range(first, stop) if tags[index] in _NOUNS]
        if nouns and head_first:
            # "municipio Valera" is Valera.
            first += stop - first > 1 and words.is_any(first, "region") and tags[first + 1] == "PROPN"
            yield _Run(first, stop, first)
        elif nouns:
            yield _Run(first, nouns[-1] + 1, nouns[-1])
        first = stop


def _is_named(words: Words, run: _Run) -> bool:
    return any(words.tag(index) == "PROPN" and not words.kinds[index] for index in range(run.first, run.stop))


def _extent(words: Words, runs: list[_Run], place: int) -> int:
    """Let a phrase run on through "of": "sede del Ministerio de Salud"."""
    run = last = runs[place]
    for following in runs[place + 1 : place + 4]:
        gap = range(last.stop, following.first)
        joined = len(gap) in (1, 2) and words.is_any(gap[0], "of") and words.is_any(gap[-1], "of", "article")
        in_name = words.written(last.head)[0].isupper() and words.written(following.first)[0].isupper()
        is_open = not _is_named(words, last) and (last is run or in_name)
        if not joined or following.stop - run.first > _LONGEST or not (is_open or (in_name and words.kinds[run.head])):
            break
        last = following
    return last.stop


def _syntax(scene: Scene, head: int) -> Iterator[str]:
    words, token = scene.words, scene.words.tokens[head]
    if token is None:
        return
    yield from (f"dep={token.dep_}", f"entity={token.ent_type_}", f"number={token.morph.get('Number', [])}")
    # Climb past "group of" and "and", to the word that the whole phrase hangs from.
    for _ in range(4):
        kinds = words.lexicon.kinds.get(token.head.lower_, ())
        if token.dep_ not in ("conj", "pobj", "appos") and not {"collective", "members"} & set(kinds):
            break
        token = token.head
    yield f"top dep={token.dep_}"
    indices = words.sentences[words.sentence[head]]
    near = range(max(indices.start, head - 40), min(indices.stop, head + 40))
    governor = next(
        (index for index in near if (other := words.tokens[index]) is not None and other.i == token.head.i), head
    )
    role = "subject" if token.dep_.startswith("nsubj") else token.dep_
    if governor in scene.action_at:
        yield from ("under action", f"{role} of action")
    yield from (f"{role} of a {kind}" for kind in words.kinds[governor] if governor != head)


def _describe(scene: Scene, run: _Run, stop: int) -> list[str]:
    words, form = scene.words, scene.words.forms[run.head]
    lead, is_key = scene.lead_in(run.first), words.sentence[run.head] in words.key
    kinds = words.kinds[run.head] or (("name",) if words.tag(run.head) == "PROPN" else ("other",))
    syntax = list(_syntax(scene, run.head))
    clues = [
        *scene.clues(run.first, stop),
        *syntax,
        f"head={words.lexicon.usual.get(form, form)}",
        f"ending={form[-4:]}",
        f"plural={form.endswith('s')}",
        f"named={_is_named(words, run)}",
        f"acronym={words.written(run.head).isupper()}",
        f"length={band(stop - run.first)}",
        *(f"has a {kind}" for index in range(run.first, stop) if index != run.head for kind in words.kinds[index]),
        *(f"two after a {kind}" for kind in words.kinds[max(lead - 1, 0)]),
    ]
    entity = [clue for clue in syntax if clue.startswith(("entity", "subject", "top"))]
    for kind in kinds:
        clues += [f"is {kind}", f"is {kind} key={is_key}", f"is {kind} count={band(words.counts[form])}"]
        clues += [f"is {kind} plural={form.endswith('s')}", f"is {kind} alone={stop - run.first == 1}"]
        clues += [f"is {kind} after a {other}" for other in words.kinds[lead]]
        clues += [f"is {kind} {clue}" for clue in entity]
    clues += [f"{entity[0]} after a {other}" for other in words.kinds[lead] if entity]
    return clues


def find_phrases(scene: Scene, dates: list[Mention]) -> Iterator[Mention]:
    """Yield the noun phrases of the sentences that are read closely."""
    words = scene.words
    skipped = frozenset(index for date in dates for index in range(date.first, date.stop))
    for number in scene.read:
        runs = list(_runs(scene, words.sentences[number], skipped))
        for place, run in enumerate(runs):
            if words.is_any(run.head, "collective", "side") and not _is_named(words, run):
                continue
            stop, form = _extent(words, runs, place), words.forms[run.head]
            is_site = words.is_any(run.head, "site", "organisation") or not words.kinds[run.head]
            names = " ".join(stem(word) for word in words.forms[run.first : stop])
            identity = names if is_site else words.lexicon.usual.get(form, form)
            yield Mention(run.first, stop, identity, None, _describe(scene, run, stop))


def find_dateline(scene: Scene) -> Iterator[Mention]:
    """Yield the place that the story is filed from."""
    words = scene.words
    for indices in words.sentences[:_DATELINE_SENTENCES]:
        if match := _DATELINE.match(words.text, words.spans[indices.start][0]):
            inside = [
                index for index in indices[:8] if match.start("place") <= words.spans[index][0] < match.end("place")
            ]
            if inside and all(words.written(index)[0].isupper() or words.is_any(index, "of") for index in inside):
                identity = " ".join(stem(words.forms[index]) for index in inside)
                clues = ["dateline", f"dateline key count={band(len(words.key))}"]
                clues.append(f"dateline count={band(words.counts[words.forms[inside[-1]]])}")
                yield Mention(inside[0], inside[-1] + 1, identity, None, clues)
                return
