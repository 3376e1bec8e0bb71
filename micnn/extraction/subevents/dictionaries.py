"""Learn the recogniser's dictionaries from labelled articles: a known facet of a clause vouches for the others."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from micnn.extraction.subevents.grammar import grammar_of
from micnn.extraction.subevents.lexicon import Lexicon
from micnn.extraction.subevents.parse_cache import cached_parses, parsable_sentences
from micnn.extraction.subevents.phrases import Phrase, infinitive_of, worded_phrases
from micnn.extraction.subevents.recogniser import Dictionaries, Recogniser, states_purpose
from micnn.languages import facts
from micnn.text.document import Document
from micnn.text.folding import fold
from micnn.text.keywords import count_protest_words
from micnn.text.tokens import words_of

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# A phrase is learned only if this many training articles hold it, and this share of them report a protest.
_FEWEST_ARTICLES = 2
_RELEVANCE, _EVENT_RELEVANCE = 0.6, 0.75
_ROUNDS = 4

Clause = tuple[str, str, str]


def _wordings(verb: Token, language: str) -> list[str]:
    grammar = grammar_of(language)
    return [*worded_phrases(verb, grammar), *filter(None, [infinitive_of(verb, grammar)])]


def _clauses(doc: Doc, language: str) -> Iterator[Clause]:
    """Yield the agent, purpose and event of each clause like "workers took to the streets to demand a raise"."""
    words = [fold(token.text) for token in doc]
    for verb in doc:
        if verb.pos_ == "VERB":
            subjects = (child for joined in (verb, *verb.conjuncts) for child in joined.children)
            agent = next((noun.lower_ for noun in subjects if noun.dep_ == "nsubj" and noun.pos_ == "NOUN"), "")
            later = (other for other in verb.subtree if other.i > verb.i and other.pos_ == "VERB")
            aims = (other for other in later if states_purpose(words, other.i, language))
            purposes = [wording for aim in aims for wording in _wordings(aim, language)]
            if not states_purpose(words, verb.i, language):
                yield from product([agent], purposes or [""], _wordings(verb, language))


def _relevant(found: Iterable[set[Hashable]], labels: Sequence[int], share: float = _RELEVANCE) -> set[Hashable]:
    articles, protests = Counter[Hashable](), Counter[Hashable]()
    for keys, label in zip(found, labels, strict=True):
        articles.update(keys)
        protests.update(keys if label else ())
    return {key for key, count in articles.items() if count >= _FEWEST_ARTICLES and protests[key] >= share * count}


def learn_dictionaries(
    documents: Sequence[Document], labels: Sequence[int], language: str, cache: Path
) -> Dictionaries:
    """Bootstrap from the language's seed agents and purposes, over the protest articles' sentences."""
    grammar, known = grammar_of(language), facts(language, "subevents")["facets"]
    seeds = Dictionaries(known["agents"].split(), known["purposes"].split(), [])
    seeded = Recogniser(seeds, language)
    sentences = (
        sentence
        for document, label in zip(documents, labels, strict=True)
        for sentence in (parsable_sentences(document) if label else ())
        if count_protest_words(sentence, language) or seeded.purposes(words_of(sentence))
    )
    clauses = sorted(
        {clause for doc in cached_parses(sentences, language, cache) for clause in _clauses(doc, language)}
    )
    candidates = Dictionaries(*([clause[facet] for clause in clauses if clause[facet]] for facet in range(3)))

    texts = [words_of(document.text) for document in documents]
    purposes, events = Recogniser(candidates, language).purposes, Lexicon(candidates.events, language).matcher.find
    relevant = (
        _relevant((set(map(grammar.noun_stem, words)) for words in texts), labels),
        _relevant(({match.phrase for match in purposes(words)} for words in texts), labels),
        _relevant(({match.phrase for match in events(words)} for words in texts), labels, _EVENT_RELEVANCE),
    )

    def key(facet: int, wording: str) -> Hashable:
        return Phrase.of(wording, grammar) if facet else grammar.noun_stem(fold(wording))

    learned = [{key(facet, wording): wording for wording in listed} for facet, listed in enumerate(seeds)]
    keyed = [(clause, [key(*pair) if pair[1] else None for pair in enumerate(clause)]) for clause in clauses]
    for _ in range(_ROUNDS):
        before = [set(dictionary) for dictionary in learned]
        for clause, keys in keyed:
            unknown = [facet for facet in range(3) if keys[facet] not in before[facet]]
            for facet in unknown if len(unknown) < len(keys) else ():
                if keys[facet] in relevant[facet]:
                    learned[facet].setdefault(keys[facet], clause[facet])
    return Dictionaries(*(sorted(dictionary.values()) for dictionary in learned))
