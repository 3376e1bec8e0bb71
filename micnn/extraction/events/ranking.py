"""Score the candidates, and keep the likely ones."""

import json
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch

from micnn.extraction.events.candidates import Candidate
from micnn.extraction.events.inputs import Inputs
from micnn.extraction.events.mentions import Mention
from micnn.extraction.events.network import RoleNetwork
from micnn.extraction.events.words import Words, stem
from micnn.model.weights import read_tensors, write_tensors
from micnn.paths import ASSETS
from micnn.records import ROLES

_TRAITS_FILE, _WEIGHTS_FILE = ASSETS / "events" / "traits.json", ASSETS / "events" / "weights.safetensors"
_MOST_VALUES = 12


class Thresholds(NamedTuple):
    """The probability that a role's best candidate needs, and that the others need."""

    best: float
    others: float


THRESHOLDS = dict.fromkeys(ROLES, Thresholds(0.3, 0.6)) | {
    "participants": Thresholds(0.3, 0.7),
    "actions": Thresholds(0.2, 0.4),
    "places": Thresholds(0.3, 0.55),
    "outcomes": Thresholds(0.3, 0.35),
}


class Ranker:
    """A network, and the traits that it knows."""

    def __init__(self, traits: Sequence[str]) -> None:
        self.rows = {trait: row for row, trait in enumerate(traits, start=1)}
        self.network = RoleNetwork(len(traits)).eval()

    @torch.inference_mode()
    def chances(self, inputs: Inputs) -> dict[str, np.ndarray]:
        """Give each candidate's probability of having each role."""
        chances = self.network(inputs).candidates.sigmoid() * inputs.may_have_role
        return dict(zip(ROLES, chances.numpy().T, strict=True))

    def ship(self) -> None:
        """Replace the shipped ranker."""
        _TRAITS_FILE.write_text(json.dumps(list(self.rows), separators=(",", ":")) + "\n", encoding="utf-8")
        write_tensors(self.network.state_dict(), _WEIGHTS_FILE)


@cache
def shipped_ranker() -> Ranker:
    """Load the ranker that `python -m micnn.evaluation.events fit` wrote."""
    ranker = Ranker(json.loads(_TRAITS_FILE.read_text(encoding="utf-8")))
    ranker.network.load_state_dict(read_tensors(_WEIGHTS_FILE.read_bytes()))
    return ranker


def _content(words: Words, mention: Mention) -> set[str]:
    return {stem(words.forms[index]) for index in range(mention.first, mention.stop) if words.is_content(index)}


def _repeats(words: Words, mention: Mention, other: Mention) -> bool:
    ours, theirs = _content(words, mention), _content(words, other)
    return not isinstance(mention.value, int) and (ours <= theirs or theirs <= ours)


def _overlaps(mention: Mention, other: Mention) -> bool:
    return mention.first < other.stop and other.first < mention.stop


def choose(words: Words, candidates: Sequence[Candidate], chances: np.ndarray, needed: Thresholds) -> list[Mention]:
    """Keep a role's likely values, each once, in the article's order."""
    chosen: list[Mention] = []
    for index in np.argsort(-chances, kind="stable"):
        if chances[index] < (needed.others if chosen else needed.best) or len(chosen) == _MOST_VALUES:
            break
        apart = (one for one in candidates[index].mentions if not any(_overlaps(one, other) for other in chosen))
        if (mention := next(apart, None)) and not any(_repeats(words, mention, other) for other in chosen):
            chosen.append(mention)
    # "Protesters" adds nothing to "nurses".
    exact = [mention for mention in chosen if "crowd" not in words.lexicon.kinds.get(mention.identity, ())]
    return sorted(exact or chosen)
