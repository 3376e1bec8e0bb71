"""The phrases that mining starts from, as a user would type them."""

from collections.abc import Iterable, Iterator
from itertools import dropwhile, product, takewhile

from micnn.errors import MicnnError
from micnn.extraction.subevents.grammar import Grammar, grammar_of
from micnn.extraction.subevents.phrases import Phrase
from micnn.languages import facts
from micnn.text.tokens import words_of

MOST_SEEDS = 5_000
_SEED_WORDS = range(2, 9)
_SEPARATORS = str.maketrans(",;\t", "\n\n\n", '"“”')


def default_seeds(language: str) -> list[str]:
    return facts(language, "subevents")["seeds"]


def read_seeds(text: str) -> list[str]:
    """Split text at line ends, commas and semicolons into seeds, and check that each could be a phrase."""
    lines = (" ".join(line.split()) for line in text.translate(_SEPARATORS).splitlines())
    seeds = list(dict.fromkeys(filter(None, lines)))
    if not 0 < len(seeds) <= MOST_SEEDS:
        raise MicnnError(f'There are {len(seeds):,} seeds. Give 1 to {MOST_SEEDS:,}, one a line, like "burned tires".')
    for seed in seeds:
        if len(seed.split()) not in _SEED_WORDS:
            raise MicnnError(
                f'The seed "{seed[:60]}" is not a short phrase. Write a verb and a noun, '
                'like "burned tires" or "clashed with police", one a line.'
            )
    return seeds


def _readings(seed: str, grammar: Grammar) -> Iterator[Phrase]:
    words = [word for word in words_of(seed) if word.isalpha() and word not in grammar.pronouns]
    if len(words) < _SEED_WORDS.start:
        return
    verb, second, *_ = words
    link = grammar.prepositions.get(second, "")
    links = {link, "" if second in grammar.articles else link}
    after = dropwhile(lambda word: word in grammar.prepositions or word in grammar.articles, words[1:])
    nouns = takewhile(lambda word: word not in grammar.prepositions, after)
    yield from map(Phrase._make, product(grammar.infinitives(verb), links, map(grammar.noun_stem, nouns)))


def seed_phrases(seeds: Iterable[str], language: str) -> set[Phrase]:
    """Return every phrase that the seeds could mean. A few words parse badly, so the corpus is left to choose."""
    return {phrase for seed in seeds for phrase in _readings(seed, grammar_of(language))}
