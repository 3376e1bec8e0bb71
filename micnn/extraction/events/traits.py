"""Describe each word for the network, by what the lexicon, the parser and the detector say of it."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

from micnn.extraction.events.candidates import Candidate
from micnn.extraction.events.mentions import Scene
from micnn.extraction.events.words import Words, stem

_POSITIONS = (0, 1, 2, 3, 5, 8)
_PROBABILITIES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.9)
_COUNTS = (1, 2, 3, 5, 9)


@lru_cache(maxsize=50_000)
def _of_form(form: str, kinds: frozenset[str], count: int) -> tuple[str, ...]:
    return f"{stem(form)}-", f"-{form[-3:]}", f"count {bisect_left(_COUNTS, count)}", *sorted(kinds)


def _of_sentence(words: Words, number: int) -> tuple[str, ...]:
    judged = words.judged[number]
    return (
        f"language {words.lexicon.language}",
        f"sentence {bisect_left(_POSITIONS, number)}",
        f"probability {bisect_left(_PROBABILITIES, judged['probability'])}",
        f"key {judged['key']}",
    )


def word_traits(scene: Scene, candidates: Iterable[Candidate]) -> list[list[str]]:
    """List each word's traits."""
    words = scene.words
    of_sentence = [_of_sentence(words, number) for number in range(len(words.sentences))]
    traits = [
        [*_of_form(form, kinds, words.counts[form]), *of_sentence[number]]
        for form, kinds, number in zip(words.forms, words.kinds, words.sentence, strict=True)
    ]
    has_case = not words.text.isupper()
    for index, token in enumerate(words.tokens):
        if words.is_capital(index):
            traits[index].append("capitals" if has_case and words.written(index).isupper() else "capital")
        if token is not None:
            traits[index] += f"tag {token.pos_}", f"dependency {token.dep_}", f"entity {token.ent_type_}"
    for name, hits in (("action", scene.actions), ("outcome", scene.outcomes), ("cue", scene.cues)):
        for hit in hits:
            for index in range(hit.first, hit.stop):
                traits[index] += name, f"{name} {hit.name}"
    for mentions, roles in candidates:
        mark = f"heads {roles[0]} {bisect_left(_COUNTS, len(mentions))}"
        for mention in mentions:
            traits[mention.head].append("heads inner" if mention.is_inner else mark)
    return traits
