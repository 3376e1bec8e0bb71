"""Weigh the clues about each candidate, and keep the likely ones."""

import json
import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from micnn.extraction.events.candidates import Candidate
from micnn.extraction.events.mentions import Mention
from micnn.extraction.events.words import Words, stem
from micnn.paths import ASSETS

WEIGHTS_FILE = ASSETS / "events" / "weights.json"
_MOST_VALUES = 12


class Scale(NamedTuple):
    """One role's logistic regression. The best candidate needs probability `first_threshold`, others `threshold`."""

    weights: Mapping[str, float]
    bias: float
    threshold: float
    first_threshold: float

    def weigh(self, clues: Mapping[str, float]) -> float:
        """Give the probability that a candidate with these clues is right."""
        weights = self.weights
        return 1 / (1 + math.exp(-self.bias - sum(weights[clue] * clues[clue] for clue in clues if clue in weights)))


@cache
def shipped_scales() -> dict[str, Scale]:
    """Load each role's weights."""
    return {role: Scale(**scale) for role, scale in json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")).items()}


def _content(words: Words, mention: Mention) -> set[str]:
    return {stem(words.forms[index]) for index in range(mention.first, mention.stop) if words.is_content(index)}


def _repeats(words: Words, mention: Mention, other: Mention) -> bool:
    if mention.first < other.stop and other.first < mention.stop:
        return True
    ours, theirs = _content(words, mention), _content(words, other)
    return not isinstance(mention.value, int) and (ours <= theirs or theirs <= ours)


def choose(words: Words, candidates: Iterable[Candidate], scale: Scale) -> list[Mention]:
    """Keep the likely values, each once, in the article's order."""
    weighed = sorted((-scale.weigh(clues), index, mention) for index, (mention, clues) in enumerate(candidates))
    chosen: list[Mention] = []
    for minus_probability, _, mention in weighed:
        if -minus_probability < (scale.threshold if chosen else scale.first_threshold) or len(chosen) == _MOST_VALUES:
            break
        if not any(_repeats(words, mention, other) for other in chosen):
            chosen.append(mention)
    # "Protesters" adds nothing to "nurses".
    exact = [mention for mention in chosen if "crowd" not in words.lexicon.kinds.get(mention.identity, ())]
    return sorted(exact or chosen)
