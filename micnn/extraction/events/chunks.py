"""Cut sentences into noun phrases."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from micnn.extraction.events.mentions import Scene
from micnn.extraction.events.words import BREAK, LINKS, Words

_LONGEST_RUN = 8
_LONGEST = 18
_LONGEST_NAME = 7
_NOUNS = ("NOUN", "PROPN")


class Chunk(NamedTuple):
    """The words from `first` up to `stop`. `is_inner` marks "Recife" in "Prefeitura do Recife"."""

    first: int
    stop: int
    head: int
    is_inner: bool = False


def _is_named(words: Words, chunk: Chunk) -> bool:
    """Tell whether a phrase holds a proper name."""
    return any(words.tag(index) == "PROPN" and not words.kinds[index] for index in range(chunk.first, chunk.stop))


def _tag(scene: Scene, index: int) -> str:
    """Mend the parser's tag where the lexicon knows better."""
    words, form = scene.words, scene.words.forms[index]
    tag, is_capital = words.tag(index), words.is_capital(index) and words.forms[index - 1] != BREAK
    if form == "." and words.is_capital(index - 1) and words.is_capital(index + 1) and len(words.forms[index - 1]) < 4:
        return "PROPN"  # "St. Louis"
    if words.is_any(index, "possessive"):
        return "ADJ"
    if tag == "PUNCT" or words.is_any(index, "time"):
        return ""
    if not is_capital and (index in scene.action_at or words.is_any(index, "at", "toward")):
        return ""
    if f"{form}-{words.forms[index + 1]}" in words.lexicon.usual:
        return "PROPN"  # "Sem Terra"
    if form in words.lexicon.usual and tag != "PROPN" and not (tag == "ADJ" and words.tag(index - 1) == "NOUN"):
        return tag if tag == "VERB" and not words.is_any(index, "group", "crowd") else "NOUN"
    if is_capital and words.lexicon.head_first and words.is_any(index, "article") and words.is_capital(index + 1):
        return "PROPN"  # "La Paz"
    return tag


def _opens_another(words: Words, head: int, index: int) -> bool:
    """Tell the second noun of "toman maestros oficinas" from that of "maestros jubilados"."""
    if words.is_capital(index):
        return False
    if words.is_any(index, "group", "members"):
        return not words.is_any(head, "group", "crowd", "organisation")
    return words.is_any(index, "site", "authority", "collective")


def _runs(scene: Scene, indices: range, skipped: frozenset[int]) -> Iterator[Chunk]:
    """Yield nouns, names and adjectives that stand in a row."""
    words, first = scene.words, indices.start
    tags = {index: "" if index in skipped else _tag(scene, index) for index in indices}
    head_first = words.lexicon.head_first
    openers, followers = (_NOUNS, (*_NOUNS, "ADJ", "NUM")) if head_first else ((*_NOUNS, "ADJ"),) * 2
    while first < indices.stop:
        stop = first + 1
        if tags[first] in openers and not words.is_any(first, "possessive"):
            while stop - first < _LONGEST_RUN and tags.get(stop) in followers:
                if head_first and _opens_another(words, first, stop):
                    break
                stop += 1
            # "The capital Dhaka" and "municipio Valera" are Dhaka and Valera.
            for index in range(first + 1, stop):
                if words.is_any(index - 1, "region") and not words.is_capital(index - 1) and tags[index] == "PROPN":
                    first = index
            if nouns := [index for index in range(first, stop) if tags[index] in _NOUNS]:
                yield Chunk(first, stop, first) if head_first else Chunk(first, nouns[-1] + 1, nouns[-1])
        first = stop


def _is_joined(words: Words, before: Chunk, after: Chunk) -> bool:
    gap = range(before.stop, after.first)
    links = ("of", "toward", "article") if words.is_any(before.head, "memorial") else ("of",)
    return len(gap) in (1, 2) and words.is_any(gap[0], *links) and words.is_any(gap[-1], *links, "article")


def _is_one_name(scene: Scene, before: Chunk, after: Chunk) -> bool:
    """Tell "Plaza de Mayo" from "avenida Bolívar de Maracay", where Maracay is named by itself elsewhere."""
    words = scene.words
    if not (words.is_capital(before.stop - 1) and words.is_capital(after.first)):
        return False
    if words.forms[before.head - 1] == BREAK and words.is_any(before.head, "group", "crowd", "members"):
        return False
    is_body = words.is_capital(before.head) and words.is_any(before.head, "organisation", "authority")
    return is_body or not _is_named(words, before) or words.forms[after.first] not in scene.lone_names


def _is_in_name(words: Words, index: int) -> bool:
    """Keep "St. Paul's Cathedral" and "People's Struggle Movement" whole, but not "Cairo's Tahrir Square"."""
    if words.is_any(index, "possessive") and words.is_capital(index - 1) and words.is_capital(index + 1):
        return bool(words.kinds[index - 1]) or not words.is_capital(index + 2)
    return words.is_capital(index) or words.forms[index] == "."


def _inner_names(words: Words, run: Chunk) -> Iterator[Chunk]:
    """Yield "Belfast" of "Belfast neighborhood", "Scania" of "empresa Scania" and the owner in "government's plan"."""
    for is_name, group in groupby(range(run.first, run.stop), partial(_is_in_name, words)):
        part = list(group)
        name = Chunk(part[0], part[-1] + 1, part[0 if words.lexicon.head_first else -1], True)
        if is_name and len(part) < run.stop - run.first and _is_named(words, name):
            yield name
    for index in range(run.first + 1, run.stop):
        owner = Chunk(run.first, index, index - 1, True)
        if words.is_any(index, "possessive") and not (_is_in_name(words, index) or _is_named(words, owner)):
            yield owner


def _name_length(words: Words, runs: list[Chunk]) -> int:
    """Count the runs in the name that the first opens, such as "Movimiento por la Paz" or "Frente Povo Sem Medo"."""
    if not (words.is_capital(runs[0].head) and words.is_any(runs[0].head, "organisation", "authority")):
        return 1
    length, is_sure = 1, True
    for count, (before, after) in enumerate(pairwise(runs), start=2):
        gap = range(before.stop, after.first)
        is_linked = len(gap) in (1, 2) and all(words.is_any(index, *LINKS, "naming") for index in gap)
        is_another = words.is_any(after.head, "organisation", "authority") or words.written(after.head).isupper()
        if not (is_linked and words.is_capital(before.stop - 1) and words.is_capital(after.first)):
            break
        if is_another and words.is_any(gap[0], "and"):
            break
        # Other links may as well lead to a place, unless an acronym closes the name.
        is_sure &= words.is_any(gap[0], "of", "naming")
        if words.forms[after.stop] == "(" and len(words.forms[after.stop + 1]) > 2 and words.is_capital(after.stop + 1):
            return count
        if is_sure and any(words.is_any(index, "naming") for index in gap):
            length = count
    return length


def find_chunks(scene: Scene, indices: range, skipped: frozenset[int]) -> Iterator[Chunk]:
    """Yield a sentence's noun phrases. Each runs on through "of" until it has a name: "sede de la Corte Suprema"."""
    words, runs = scene.words, list(_runs(scene, indices, skipped))
    joined = [False, *(_is_joined(words, *pair) for pair in pairwise(runs))]
    one_name = [False, *(_is_joined(words, *pair) and _is_one_name(scene, *pair) for pair in pairwise(runs))]
    for place in range(len(runs)):
        for part in range(place + 1, place + _name_length(words, runs[place : place + _LONGEST_NAME])):
            joined[part] = one_name[part] = True
    yield from (Chunk(index + 1, index + 2, index + 1) for index in indices if words.is_any(index, "prefix"))
    for place, run in enumerate(runs):
        last = place
        while last + 1 < len(runs) and joined[last + 1] and runs[last + 1].stop - run.first <= _LONGEST:
            if not (one_name[last + 1] or (last == place and not _is_named(words, run))):
                break
            last += 1
        yield Chunk(run.first, runs[last].stop, run.head, one_name[place])
        yield from _inner_names(words, run)
