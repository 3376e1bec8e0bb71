"""Phase 2: count the verb phrases that subevent sentences join in conjunctions."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import compress

import numpy as np

from micnn.extraction.subevents.bootstrapping import Mask
from micnn.extraction.subevents.grammar import grammar_of
from micnn.extraction.subevents.observations import Observation
from micnn.extraction.subevents.phrases import Phrase

_FEWEST_SIGHTINGS = 2


class Candidates:
    """The verb phrases of a corpus. `wordings` has each one's commonest, and `counts` its number of sentences."""

    def __init__(self, observations: Sequence[Observation], language: str) -> None:
        grammar = grammar_of(language)
        seen = Counter[str]()
        # For each sentence, its phrases and the number of verbs in the longest conjunction that holds each.
        self._sentences: list[dict[Phrase, int]] = []
        for observation in observations:
            sizes = {}
            for conjunction in sorted(observation.conjunctions, key=len):
                wordings = [wording for verb in conjunction for wording in verb]
                seen.update(wordings)
                sizes.update({Phrase.of(wording, grammar): len(conjunction) for wording in wordings})
            self._sentences.append(sizes)
        commonest_last = sorted(seen, key=lambda wording: (seen[wording], wording))
        self.wordings = {Phrase.of(wording, grammar): wording for wording in commonest_last}
        self.counts = Counter(phrase for sizes in self._sentences for phrase in sizes)

    def holding(self, phrases: Collection[Phrase]) -> Mask:
        """Mark the sentences that hold one of the phrases."""
        return np.array([any(phrase in phrases for phrase in sizes) for sizes in self._sentences], bool)

    def repeated(self, sentences: Mask, fewest_verbs: int) -> set[Phrase]:
        """Return the phrases that these sentences hold twice, in conjunctions of at least so many verbs."""
        chosen = compress(self._sentences, sentences)
        counts = Counter(phrase for sizes in chosen for phrase, size in sizes.items() if size >= fewest_verbs)
        return {phrase for phrase, count in counts.items() if count >= _FEWEST_SIGHTINGS}
