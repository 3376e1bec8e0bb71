"""Find what follows "to demand", "against" and "over"."""

from collections.abc import Iterator

from micnn.extraction.events.mentions import Mention, Scene, band
from micnn.extraction.events.words import Hit, Words, stem

_LONGEST = 22
_LIST_ITEMS = 4
_STOPS = frozenset(',;:.!?()[]|¶—–-"“”«»')
_LINKS = ("article", "of", "at", "toward", "by", "and", "subordinator")


def _is_finite(words: Words, index: int) -> bool:
    token = words.tokens[index]
    return token is not None and token.pos_ in ("VERB", "AUX") and "Fin" in token.morph.get("VerbForm", [])


def _past_addressee(words: Words, start: int) -> int:
    """Skip "al gobierno" in "exigen al gobierno la renuncia"."""
    if not words.is_any(start, "toward"):
        return start
    for index in range(start + 2, min(start + _LONGEST // 2, words.sentences[words.sentence[start]].stop)):
        opens = words.is_any(index, "article", "subordinator") or words.tag(index) == "VERB"
        if opens and not words.is_any(index - 1, *_LINKS):
            return index
    return start


def _end(scene: Scene, first: int, is_clause: bool, breaks: frozenset[int]) -> int:
    words, stop = scene.words, first + 1
    while stop < first + _LONGEST and words.forms[stop] not in _STOPS:
        if words.is_any(stop, "clause") or stop in breaks:
            break
        if words.is_any(stop, "subordinator"):
            is_clause = True
        elif (_is_finite(words, stop) and not is_clause) or (
            words.is_any(stop, "and")
            and stop - first > 1
            and not words.is_any(stop + 1, "group")
            and words.tag(stop + 1) != "ADJ"
        ):
            break
        stop += 1
    while stop > first and (words.is_any(stop - 1, *_LINKS) or words.tag(stop - 1) in ("ADP", "PRON", "SCONJ")):
        stop -= 1
    return stop


def _items(scene: Scene, cue: Hit, breaks: frozenset[int]) -> Iterator[tuple[int, int, bool]]:
    """Yield the spans of the things listed after a cue, and whether each is a clause."""
    words = scene.words
    first = _past_addressee(words, cue.stop) if cue.name == "for" else cue.stop
    for _ in range(_LIST_ITEMS):
        is_clause = words.is_any(first, "subordinator")
        while words.is_any(first, "article", "subordinator", "and") or words.forms[first] in '"“«:':
            first += 1
        if words.forms[first] in _STOPS or first in breaks or words.is_any(first, "clause"):
            return
        stop = _end(scene, first, is_clause, breaks)
        if stop > first:
            yield first, stop, is_clause
        if stop == first or not (words.forms[stop] == "," or words.is_any(stop, "and")):
            return
        first = stop + 1


def find_demands(scene: Scene, dates: list[Mention]) -> Iterator[Mention]:
    """Yield each thing asked for or objected to, with the stance as its value."""
    words, read = scene.words, set(scene.read)
    breaks = frozenset([*(cue.first for cue in scene.cues if cue.name != "over"), *(date.first for date in dates)])
    for cue in scene.cues:
        if words.sentence[cue.first] not in read or (cue.name == "over" and cue.first in breaks):
            continue
        around = scene.clues(cue.first, cue.stop)
        action = scene.nearest(scene.actions, cue.first, -1)
        distance = band(cue.first - action.stop, (0, 2, 6, 12)) if action else None
        for place, (first, stop, is_clause) in enumerate(_items(scene, cue, breaks)):
            content = [index for index in range(first, stop) if len(words.forms[index]) > 3]
            nouns = (index for index in content if words.tag(index) in ("NOUN", "PROPN"))
            head = next(nouns, first)
            clues = [
                *around,
                f"stance={cue.name}",
                f"stance={cue.name} action={distance}",
                f"stance={cue.name} key={words.sentence[first] in words.key}",
                f"cue={stem(words.forms[cue.first])}",
                f"cue form={' '.join(words.forms[cue.first : cue.stop])}",
                f"item={min(place, 2)}",
                f"item={min(place, 1)} opens with {words.tag(first)}",
                f"clause={is_clause}",
                f"length={band(stop - first)}",
                f"head={stem(words.forms[head])}",
                f"head count={band(words.counts[words.forms[head]])}",
                f"repeated={band(max((words.counts[words.forms[index]] for index in content), default=0))}",
                *(f"head is {kind}" for kind in words.kinds[head]),
                *(f"opens with a {kind}" for kind in words.kinds[first]),
            ]
            if any(words.is_any(index, "grievance") for index in content):
                clues.append("has a grievance")
            if head in scene.action_at:
                clues.append("head is action")
            if (token := words.tokens[head]) is not None:
                clues.append(f"entity={token.ent_type_}")
            yield Mention(first, stop, stem(words.forms[head]), cue.name, clues)
