"""A language's event facts, ready for matching."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from micnn.languages import facts


def whole_words(*patterns: str) -> re.Pattern[str]:
    """Compile patterns for `Words.find`. The leading space lets the engine skip the inside of words."""
    return re.compile(rf" (?:{'|'.join(patterns)})(?= )")


class Classes:
    """Patterns sorted into named classes, searched in one pass."""

    def __init__(self, classes: Mapping[str, Iterable[str]]) -> None:
        self.pattern = whole_words(*(pattern for patterns in classes.values() for pattern in patterns))
        self._patterns = {name: whole_words(*patterns) for name, patterns in classes.items()}

    def name(self, match: re.Match[str]) -> str:
        """Name the class of what `pattern` matched."""
        return next(name for name, pattern in self._patterns.items() if pattern.match(match.string, match.start()))


class Lexicon:
    """What `languages/<code>/events.toml` says, but for dates and numbers."""

    def __init__(self, language: str) -> None:
        known = facts(language, "events")
        self.language = language
        self.head_first: bool = known["head_first"]
        self.future_endings = tuple(known["future_endings"])
        self.actions, self.outcomes, self.cues = (Classes(known[name]) for name in ("actions", "outcomes", "demands"))
        self.kinds: dict[str, frozenset[str]] = {}
        # Each known noun's singular, or the word that stands for all of its synonyms.
        self.usual: dict[str, str] = {}
        usual = {word: name for name, words in known["synonyms"].items() for word in words.split()}
        for kind, words in known["nouns"].items():
            for word in words.split():
                for form in (word, *(word + ending for ending in known["plural_endings"])):
                    self.kinds[form] = frozenset({*self.kinds.get(form, ()), kind})
                    self.usual[form] = usual.get(word, word)
        for kind, words in known["words"].items():
            for word in words.split():
                self.kinds[word] = frozenset({*self.kinds.get(word, ()), kind})


@cache
def lexicon(language: str) -> Lexicon:
    """Load a language's lexicon."""
    return Lexicon(language)
