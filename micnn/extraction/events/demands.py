"""Find what is asked for or objected to."""

from collections.abc import Iterator

from micnn.extraction.events.mentions import Mention, Scene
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


def _items(scene: Scene, cue: Hit, breaks: frozenset[int]) -> Iterator[tuple[int, int]]:
    """Yield the spans of the things listed after a cue."""
    words = scene.words
    if words.is_any(cue.first, "prefix"):
        yield cue.stop, cue.stop + 1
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
            yield first, stop
        if not (words.forms[reached] == "," or words.is_any(reached, "and")):
            return
        first = reached + 1


def _mention(words: Words, first: int, stop: int, stance: str | None) -> Mention:
    content = [index for index in range(first, stop) if words.is_content(index)] or [first]
    # Where the sentence is not parsed, the head is guessed from the word order.
    guess = content[0] if words.lexicon.head_first or words.tokens[first] is not None else words.longest(first, stop)
    head = next((index for index in content if words.tag(index) in ("NOUN", "PROPN")), guess)
    return Mention(first, stop, head, stem(words.forms[head]), stance)


def find_demands(scene: Scene, dates: list[Mention], phrases: list[Mention]) -> Iterator[Mention]:
    """Yield what follows a cue, with the stance as its value, and then the grievances that are named without one."""
    words = scene.words
    firm_cues = (cue for cue in scene.cues if cue.name != "over" and not words.is_any(cue.first, "prefix"))
    breaks = frozenset([*(cue.first for cue in firm_cues), *(date.first for date in dates)])
    cued = [
        _mention(words, first, stop, cue.name)
        for cue in scene.cues
        if words.happened(cue)
        for first, stop in _items(scene, cue, breaks)
    ]
    yield from cued
    covered = {index for mention in cued for index in range(mention.first, mention.stop)}
    for phrase in phrases:
        if phrase.first not in covered and words.is_any(phrase.head, "grievance"):
            yield _mention(words, phrase.first, phrase.stop, None)
