"""Find what was done, and what came of it."""

from collections.abc import Iterator

from micnn.extraction.events.mentions import Mention, Scene, band
from micnn.extraction.events.words import Hit, stem

_COUNT_REACH = 5


def _mention(scene: Scene, hit: Hit) -> Mention:
    words, token = scene.words, scene.words.tokens[hit.first]
    clues = [
        *scene.clues(hit.first, hit.stop),
        f"class={hit.name}",
        f"class={hit.name} key={words.sentence[hit.first] in words.key}",
        f"word={stem(words.forms[hit.first])}",
        f"form={words.forms[hit.first]}",
        f"tag={words.tag(hit.first)}",
        f"capital={words.is_capital(hit.first)}",
    ]
    if token is not None:
        clues.append(f"dep={token.dep_}")
    return Mention(hit.first, hit.stop, hit.name, hit.name, clues)


def find_actions(scene: Scene) -> Iterator[Mention]:
    """Yield every action that is said to have happened."""
    return (_mention(scene, hit) for hit in scene.actions)


def find_outcomes(scene: Scene) -> Iterator[Mention]:
    """Yield every arrest, injury, death and use of force that is said to have happened."""
    words = scene.words
    variety = band(len({hit.name for hit in scene.outcomes}))
    has_riot = any(hit.name == "riot" for hit in scene.actions)
    for hit in scene.outcomes:
        mention = _mention(scene, hit)
        near = range(max(hit.first - _COUNT_REACH, 0), min(hit.stop + _COUNT_REACH, len(words.forms)))
        mention.clues.extend((f"variety={variety}", f"riot={has_riot}"))
        mention.clues.extend(f"near a {kind}" for index in near for kind in words.kinds[index])
        if any(words.forms[index].isdigit() or words.tag(index) == "NUM" for index in near):
            mention.clues.append("counted")
        yield mention
