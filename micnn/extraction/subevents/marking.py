"""Mark a lexicon's subevents in a parsed sentence."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from micnn.extraction.parsed import ParsedSentence
from micnn.extraction.subevents.lexicon import Lexicon, shipped_lexicon
from micnn.extraction.subevents.matching import Match, Matcher
from micnn.extraction.subevents.phrases import complements
from micnn.records import Subevent
from micnn.text.folding import fold

if TYPE_CHECKING:
    from spacy.tokens import Token

_SUBJECTS = ("nsubj", "nsubjpass", "nsubj:pass")


class _Sentence:
    """A parse without its white space, which would break up phrases."""

    def __init__(self, tokens: Sequence[Token], matcher: Matcher) -> None:
        self.tokens, self.matcher = tokens, matcher
        self.words = [fold(token.text) for token in tokens]
        self.positions = {token.i: position for position, token in enumerate(tokens)}

    def _has_negator(self, token: Token) -> bool:
        before = (child for child in token.lefts if child.dep_ != "conj" and not child.is_space)
        return any(self.matcher.negates(self.words, self.positions[child.i]) for child in before)

    def _is_negated(self, verb: Token) -> bool:
        grammar = self.matcher.grammar
        while not (self._has_negator(verb) or self.matcher.is_negated(self.words, self.positions[verb.i])):
            subjects = [child for child in verb.children if child.dep_ in _SUBJECTS]
            head = verb.head.head if verb.dep_ == "pcomp" else verb.head
            if any(map(self._has_negator, subjects)):
                return True
            if head == verb or head.is_space:
                return False
            if verb.dep_ == "conj":
                joints = {fold(token.text) for token in (*verb.lefts, *head.rights) if token.dep_ == "cc"}
                if subjects or not joints & grammar.alternatives:
                    return False
            elif verb.i > head.i and grammar.infinitives(fold(head.text)) & grammar.denials:
                return not self._has_negator(head)
            elif verb.dep_ != "xcomp":
                return False
            verb = head
        return True

    def _by_parse(self) -> Iterator[tuple[Match, Token]]:
        grammar = self.matcher.grammar
        for position, phrases in enumerate(map(self.matcher.phrases_of, self.words)):
            verb = self.tokens[position]
            for link, noun in complements(verb, grammar) if phrases else ():
                phrase = phrases.get((link, grammar.noun_stem(fold(noun.text))))
                if phrase and not self._has_negator(noun):
                    yield Match(phrase, *sorted((position, self.positions[noun.i]))), verb

    def _by_order(self) -> Iterator[tuple[Match, Token]]:
        """Catch what the parser gets wrong, as it does in headlines."""
        for match in self.matcher.find(self.words):
            verb, noun = self.tokens[match.first], self.tokens[match.last]
            if not (verb.pos_ == "VERB" and noun.dep_ == "compound"):
                yield match, verb

    def matches(self) -> list[Match]:
        """Return each verb's objects or, if it has none in the lexicon, its first prepositional phrase."""
        by_verb: dict[Token, set[Match]] = {}
        for match, verb in (*self._by_parse(), *self._by_order()):
            by_verb.setdefault(verb, set()).add(match)
        kept = []
        for verb, found in by_verb.items():
            # "The march through town" has no verb.
            is_noun = verb.pos_ != "VERB" and any(child.dep_ == "det" for child in verb.lefts)
            if not is_noun and not self._is_negated(verb):
                ordered = sorted(found, key=lambda match: match.last)
                kept += [match for match in ordered if not match.phrase.link] or ordered[:1]
        return sorted(kept, key=lambda match: (match.first, match.last))


def find_subevents(sentence: ParsedSentence, language: str, lexicon: Lexicon | None = None) -> list[Subevent]:
    """Find the subevents that a sentence affirms. `phrase` is the lexicon's wording; the offsets give the article's."""
    lexicon = lexicon or shipped_lexicon(language)
    tokens = [token for token in sentence.doc if not token.is_space]
    return [
        {
            "sentence": sentence.index,
            "phrase": lexicon.wordings[phrase],
            "start": sentence.start + tokens[first].idx,
            "end": sentence.start + tokens[last].idx + len(tokens[last]),
        }
        for phrase, first, last in _Sentence(tokens, lexicon.matcher).matches()
    ]
