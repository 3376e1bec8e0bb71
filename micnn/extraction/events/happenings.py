"""Find what was done, and what came of it."""

from collections.abc import Iterator

from micnn.extraction.events.mentions import Mention, Scene, band
from micnn.extraction.events.words import Hit, stem

_NEAR = 5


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


def _is_the_cause(scene: Scene, hit: Hit) -> bool:
    """Catch "against the death of" and "exigen la libertad de los detenidos"."""
    words, cue = scene.words, scene.nearest(scene.cues, hit.first, -1)
    if cue is None or hit.first - cue.stop > _NEAR:
        return False
    between = range(cue.stop, hit.first)
    if cue.name == "over":
        return words.is_any(hit.first, "grievance") and not any(map(words.is_content, between))
    is_phrase = all(words.tag(index) not in ("PUNCT", "VERB", "AUX") for index in between)
    return is_phrase and (not between or not words.is_content(hit.first - 1))


def find_actions(scene: Scene) -> Iterator[Mention]:
    """Yield every action that is said to have happened."""
    return (_mention(scene, hit) for hit in scene.actions)


def find_outcomes(scene: Scene) -> Iterator[Mention]:
    """Yield every arrest, injury, death and use of force that is said to have happened."""
    words = scene.words
    variety = band(len({hit.name for hit in scene.outcomes}))
    has_riot = any(hit.name == "riot" for hit in scene.actions)
    for hit in scene.outcomes:
        if _is_the_cause(scene, hit):
            continue
        mention = _mention(scene, hit)
        near = range(max(hit.first - _NEAR, 0), min(hit.stop + _NEAR, len(words.forms)))
        mention.clues.extend((f"variety={variety}", f"riot={has_riot}"))
        mention.clues.extend(f"near a {kind}" for index in near for kind in words.kinds[index])
        if any(words.forms[index].isdigit() or words.tag(index) == "NUM" for index in near):
            mention.clues.append("counted")
        yield mention
