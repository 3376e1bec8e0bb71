"""Find counts of people."""

from collections.abc import Iterator

from micnn.extraction.events.mentions import Mention, Scene, band
from micnn.extraction.events.numbers import numerals
from micnn.extraction.events.words import BREAK

_PEOPLE = ("group", "crowd", "members")
_NOUN_REACH = 4
_OUTCOME_REACH = 4


def _counted_noun(scene: Scene, stop: int) -> int | None:
    words = scene.words
    for index in range(stop, stop + _NOUN_REACH):
        if words.forms[index] == BREAK or words.tag(index) == "PUNCT":
            break
        if words.is_any(index, *_PEOPLE) or (words.tag(index) == "NOUN" and words.lexicon.head_first):
            return index
        if not words.is_any(index, "of", "article") and words.is_any(index, "time", "at", "toward", "and", "by"):
            break
    return None


def find_sizes(scene: Scene) -> Iterator[Mention]:
    """Yield the numbers that may count those who took part. The hurt and the arrested are not the crowd."""
    words, numbers = scene.words, numerals(scene.words.lexicon.language)
    for number in scene.read:
        for first, stop, match in words.find(numbers.pattern, words.sentences[number]):
            spelled = match["number"].replace(" , ", ",").replace("-", " ").split()
            if not any(word.strip("0.,") for word in spelled):
                continue
            count, noun = round(numbers.read(spelled)), _counted_noun(scene, stop)
            is_people = noun is not None and words.is_any(noun, *_PEOPLE)
            is_vague = spelled[0] in numbers.vague
            acts_next = stop in scene.action_at
            outcome = scene.nearest(scene.outcomes, stop, 0) or scene.nearest(scene.outcomes, first, -1)
            is_toll = outcome is not None and max(outcome.first - stop, first - outcome.stop) < _OUTCOME_REACH
            if count < 2 or is_toll or not (is_people or is_vague or acts_next or match["about"]):
                continue
            clues = [
                *scene.clues(first, stop),
                f"people={is_people}",
                f"people={is_people} key={number in words.key}",
                f"vague={is_vague}",
                f"hedged={bool(match['about'])}",
                f"size={band(count, (9, 29, 999, 99_999))}",
            ]
            if noun is not None:
                clues += [f"counts a {kind}" for kind in words.kinds[noun]]
                if (token := words.tokens[noun]) is not None:
                    clues.append(f"dep={token.dep_}")
            yield Mention(first, stop, str(count), count, clues)
