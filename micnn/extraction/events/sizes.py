"""Find counts of people."""

from collections.abc import Iterator

from micnn.extraction.events.mentions import Mention, Scene
from micnn.extraction.events.numbers import numerals
from micnn.extraction.events.words import Words

_PEOPLE = ("group", "crowd", "members")
_NOT_PEOPLE = ("time", "unit", "police", "site", "region", "organisation", "authority")
_CROWDS = range(2, 10**9)
_NOUN_REACH = 4
_OUTCOME_REACH = 7


def _counted_noun(words: Words, stop: int) -> int | None:
    """Find the noun that a number counts, if it is said."""
    noun = None
    for index in range(stop, stop + _NOUN_REACH):
        tag = words.tag(index)
        if words.is_any(index, *_PEOPLE, "time", "unit", "police"):
            return index
        if tag in ("PUNCT", "VERB", "AUX") or words.is_any(index, "at", "toward", "by", "subordinator"):
            break
        if words.is_any(index, "of") and noun is not None:
            break
        if tag in ("NOUN", "PROPN"):
            noun = index
            if words.lexicon.head_first and not words.is_capital(index):
                break
    return noun


def _is_toll(scene: Scene, first: int, stop: int) -> bool:
    """Tell whether a number counts the arrested, the hurt or the dead."""
    words = scene.words
    after, before = scene.nearest(scene.outcomes, stop, 0), scene.nearest(scene.outcomes, first, -1)
    gaps = [range(stop, after.first)] if after and after.name != "police force" else []
    gaps += [range(before.stop, first)] if before and before.name != "police force" else []
    return any(
        len(gap) < _OUTCOME_REACH and not any(index in scene.action_at or words.forms[index] in ";:" for index in gap)
        for gap in gaps
        if gap.start == stop or not any(map(words.is_content, gap))
    )


def find_sizes(scene: Scene, dates: list[Mention]) -> Iterator[Mention]:
    """Yield the numbers that may count those who took part."""
    words, numbers = scene.words, numerals(scene.words.lexicon.language)
    in_dates = {index for date in dates for index in range(date.first, date.stop)}
    for first, stop, match in words.find(numbers.pattern):
        spelled = match["number"].replace(" , ", ",").replace("-", " ").split()
        count, noun = round(numbers.read(spelled)), _counted_noun(words, stop)
        if count not in _CROWDS or stop - 1 in in_dates or words.forms[stop] == "%" or _is_toll(scene, first, stop):
            continue
        is_people = noun is not None and words.is_any(noun, *_PEOPLE)
        is_rough = spelled[0] in numbers.vague or match["about"] or (noun is None and stop in scene.action_at)
        if (is_people or is_rough) and not (noun is not None and words.is_any(noun, *_NOT_PEOPLE)):
            yield Mention(first, stop, stop - 1, str(count), count)
