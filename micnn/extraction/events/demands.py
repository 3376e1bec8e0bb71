"""Find what is asked for or objected to."""

from collections.abc import Iterator

from micnn.extraction.events.mentions import Mention, Scene, band
from micnn.extraction.events.words import LINKS, Hit, Words, stem

_LONGEST = 18
_LIST_ITEMS = 4
# From this length a demand makes sense without its trailing "that …" or "in …".
_ENOUGH = 3
_STOPS = frozenset(',;:.!?()[]|¶—–-"“”«»')
_OPENERS = frozenset('"“«‘:')


def _is_finite(words: Words, index: int) -> bool:
    token = words.tokens[index]
    return token is not None and token.pos_ in ("VERB", "AUX") and "Fin" in token.morph.get("VerbForm", [])


def _past_addressee(scene: Scene, cue: Hit) -> int:
    """Skip who is asked: "exigen al gobierno la renuncia", "urged the government to resign"."""
    words, start = scene.words, cue.stop
    ahead = range(start + 1, min(start + _LONGEST // 2, words.sentences[words.sentence[cue.first]].stop))
    if not words.lexicon.head_first:
        is_asked = words.is_any(cue.stop - 1, "asking")
        return next((index + 1 for index in ahead if is_asked and words.is_any(index, "infinitive")), start)
    if words.is_any(start, "toward", "of"):
        for index in ahead[1:]:
            opens = words.is_any(index, "article", "subordinator") or words.tag(index) == "VERB"
            if opens and not words.is_any(index - 1, *LINKS):
                return index
    return start


def _ends_before(words: Words, index: int, length: int, is_clause: bool) -> bool:
    if words.forms[index] in _STOPS or words.is_any(index, "clause"):
        return True
    if words.is_any(index, "and"):
        return not (words.tag(index - 1) == words.tag(index + 1) and words.tag(index + 1) in ("ADJ", "PROPN"))
    if words.is_any(index, "subordinator"):
        return not is_clause
    following = index + 1 + words.is_any(index + 1, "article")
    if words.is_any(index, "toward") and words.is_any(following, "authority") and length > 1 and not is_clause:
        return True
    if words.is_any(index, "at") and length >= _ENOUGH and not is_clause:
        return words.is_capital(following)
    return _is_finite(words, index) and not is_clause


def _end(words: Words, first: int, is_clause: bool, breaks: frozenset[int]) -> tuple[int, int]:
    """Find where a demand's words stop, and where the reading did."""
    reached = first + 1
    while reached < first + _LONGEST and reached not in breaks:
        if _ends_before(words, reached, reached - first, is_clause):
            break
        reached += 1
    stop = reached
    while stop > first and (words.is_any(stop - 1, *LINKS) or words.tag(stop - 1) in ("ADP", "PRON", "SCONJ")):
        stop -= 1
    return stop, reached


def _items(scene: Scene, cue: Hit, breaks: frozenset[int]) -> Iterator[tuple[int, int, bool]]:
    """Yield the spans of the things listed after a cue, and whether each is a clause."""
    words = scene.words
    if words.is_any(cue.first, "prefix"):
        yield cue.stop, cue.stop + 1, False
        return
    first = _past_addressee(scene, cue) if cue.name == "for" else cue.stop
    for _ in range(_LIST_ITEMS):
        is_clause = False
        while words.is_any(first, "article", "subordinator", "and", "infinitive") or words.forms[first] in _OPENERS:
            is_clause |= words.is_any(first, "subordinator")
            first += 1
        if words.forms[first] in _STOPS or first in breaks or words.is_any(first, "clause"):
            return
        stop, reached = _end(words, first, is_clause, breaks)
        if stop > first:
            yield first, stop, is_clause
        if not (words.forms[reached] == "," or words.is_any(reached, "and")):
            return
        first = reached + 1


def _mention(scene: Scene, first: int, stop: int, stance: str | None, clues: list[str]) -> Mention:
    words = scene.words
    content = [index for index in range(first, stop) if words.is_content(index)]
    head = next((index for index in content if words.tag(index) in ("NOUN", "PROPN")), first)
    clues += [
        f"stance={stance}",
        f"stance={stance} key={words.sentence[first] in words.key}",
        f"length={band(stop - first)}",
        f"head={stem(words.forms[head])}",
        f"head count={band(words.counts[words.forms[head]])}",
        f"repeated={band(max((words.counts[words.forms[index]] for index in content), default=0))}",
        f"opens with {words.tag(first)}",
        f"head tag={words.tag(head)}",
        *(f"head is {kind}" for kind in words.kinds[head]),
        *(f"opens with a {kind}" for kind in words.kinds[first]),
        *(f"has a {kind}" for index in content for kind in words.kinds[index]),
    ]
    if any(index in scene.action_at for index in content):
        clues.append("has an action")
    if (token := words.tokens[head]) is not None:
        clues.append(f"entity={token.ent_type_}")
    return Mention(first, stop, stem(words.forms[head]), stance, clues)


def _cued(scene: Scene, breaks: frozenset[int]) -> Iterator[Mention]:
    words, read = scene.words, set(scene.read)
    for cue in scene.cues:
        if words.sentence[cue.first] not in read or not words.happened(cue):
            continue
        action = scene.nearest(scene.actions, cue.first, -1)
        distance = band(cue.first - action.stop, (0, 2, 6, 12)) if action else None
        for place, (first, stop, is_clause) in enumerate(_items(scene, cue, breaks)):
            clues = [
                *scene.clues(cue.first, cue.stop),
                f"stance={cue.name} action={distance}",
                f"cue={stem(words.forms[cue.first])}",
                f"cue form={' '.join(words.forms[cue.first : cue.stop])}",
                f"stance={cue.name} after key={words.sentence[cue.first] - 1 in words.key}",
                f"stance={cue.name} opens={cue.first - words.sentences[words.sentence[cue.first]].start < _ENOUGH}",
                f"item={min(place, 2)}",
                f"item={min(place, 1)} opens with {words.tag(first)}",
                f"clause={is_clause}",
            ]
            yield _mention(scene, first, stop, cue.name, clues)


def find_demands(scene: Scene, dates: list[Mention], phrases: list[Mention]) -> Iterator[Mention]:
    """Yield what follows a cue, with the stance as its value, and then the grievances that are named without one."""
    words = scene.words
    breaks = frozenset([*scene.cue_starts, *(date.first for date in dates)])
    cued = list(_cued(scene, breaks))
    yield from cued
    covered = {index for mention in cued for index in range(mention.first, mention.stop)}
    for first, stop, *_ in phrases:
        if first not in covered and words.is_any(first if words.lexicon.head_first else stop - 1, "grievance"):
            yield _mention(scene, first, stop, None, scene.clues(first, stop))
