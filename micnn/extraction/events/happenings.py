"""Find what was done, and what came of it."""

from collections.abc import Iterator

from micnn.extraction.events.mentions import Mention, Scene
from micnn.extraction.events.words import Hit

_NEAR = 5


def _mention(scene: Scene, hit: Hit) -> Mention:
    return Mention(hit.first, hit.stop, scene.words.longest(hit.first, hit.stop), hit.name, hit.name)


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
    return (_mention(scene, hit) for hit in scene.outcomes if not _is_the_cause(scene, hit))
