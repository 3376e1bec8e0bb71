"""A language's function words and inflections, by which a phrase is known in any form."""

import re
from functools import cache, lru_cache

from micnn.languages import facts
from micnn.text.folding import fold

_CACHED_WORDS = 200_000
_LAST_VOWELS = re.compile(r"(.*?)([aeiou]{1,2})([^aeiou]+u?)")
_LONGEST_WORD = 30


class Grammar:
    """Every method takes folded words."""

    def __init__(self, language: str) -> None:
        known = facts(language, "subevents")
        words = {name: frozenset(listed.split()) for name, listed in known["grammar"].items()}
        self.articles, self.boundaries, self.quantities = words["articles"], words["boundaries"], words["quantities"]
        self.negators, self.after_false_negator = words["negators"], words["after_false_negator"]
        self.alternatives, self.denials = words["alternatives"], words["denials"]
        self.spellings = {fold(name): name for name in known["prepositions"]}
        self.prepositions = {
            fold(form): fold(name) for name, forms in known["prepositions"].items() for form in (name, *forms.split())
        }

        inflection = known["inflection"]
        self._endings = [(form, name) for name, forms in inflection["endings"].items() for form in forms.split()]
        self._all_endings = tuple(form for form, _ in self._endings)
        self.irregular = {form: name for name, forms in inflection["irregular"].items() for form in forms.split()}
        self._clitics = inflection.get("clitics", "").split()
        self.pronouns = frozenset(clitic.lstrip("-") for clitic in self._clitics) - self.prepositions.keys()
        self._stem_changes: dict[str, str] = inflection["stem_changes"]
        self._vowel_changes: dict[str, str] = inflection.get("vowel_changes", {})
        self._plurals: dict[str, str] = inflection["plurals"]
        self.infinitive_endings = tuple(inflection["endings"])
        self.infinitives = lru_cache(_CACHED_WORDS)(self._infinitives)
        self.noun_stem = lru_cache(_CACHED_WORDS)(self._noun_stem)

    def _stems(self, stem: str) -> set[str]:
        stems = {stem} | {stem.removesuffix(old) + new for old, new in self._stem_changes.items() if stem.endswith(old)}
        for parts in filter(None, map(_LAST_VOWELS.fullmatch, list(stems))):
            start, vowels, end = parts.groups()
            if vowels in self._vowel_changes:
                stems.add(start + self._vowel_changes[vowels] + end)
        return stems

    def _infinitives(self, word: str) -> frozenset[str]:
        """Return every infinitive that the word could be a form of. Most are not words, and so match nothing."""
        forms = {word, *(word.removesuffix(clitic) for clitic in self._clitics)}
        found = forms | {self.irregular[form] for form in forms if form in self.irregular}
        for form in forms:
            if len(form) <= _LONGEST_WORD and form.endswith(self._all_endings):
                for ending, infinitive_ending in self._endings:
                    if form.endswith(ending) and form != ending:
                        found.update(stem + infinitive_ending for stem in self._stems(form.removesuffix(ending)))
        return frozenset(found)

    def _noun_stem(self, word: str) -> str:
        """Return what a noun's singular and plural share."""
        for ending, shared in self._plurals.items():
            if word.endswith(ending):
                word = word.removesuffix(ending) + shared
                break
        return word.rstrip("se") or word


@cache
def grammar_of(language: str) -> Grammar:
    return Grammar(language)
