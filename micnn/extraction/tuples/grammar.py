"""The facts of a language that tuples rest on."""

from dataclasses import dataclass
from functools import cache

from micnn.languages import facts


@dataclass(frozen=True)
class Grammar:
    """Folded words and lemmas, by what they do. languages/es/tuples.toml explains each list."""

    verb_negators: frozenset[str]
    noun_negators: frozenset[str]
    privatives: frozenset[str]
    false_negations: frozenset[str]
    denials: frozenset[str]
    additives: frozenset[str]
    alternatives: frozenset[str]
    clause_breaks: frozenset[str]
    relatives: frozenset[str]
    relative_adverbs: frozenset[str]
    conditionals: frozenset[str]
    collectives: frozenset[str]
    contractions: frozenset[str]
    clitics: frozenset[str]
    infinitive_markers: frozenset[str]
    quantities: frozenset[str]
    partitives: frozenset[str]
    connectors: frozenset[str]
    intransitives: frozenset[str]
    sayings: frozenset[str]
    copula: str
    pronouns: dict[str, str]


@cache
def grammar_of(language: str) -> Grammar:
    lists = dict(facts(language, "tuples"))
    copula, pronouns = lists.pop("copula"), lists.pop("pronouns")
    return Grammar(
        copula=copula, pronouns=pronouns, **{name: frozenset(words.split()) for name, words in lists.items()}
    )
