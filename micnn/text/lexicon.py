"""What a pipeline's vocabulary tells of a word: its usual letter case, and its dictionary form."""

import re
from functools import cached_property
from itertools import islice

from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.symbols import ADJ, AUX, NOUN, VERB
from spacy.tokens import Doc
from spacy.vocab import Vocab

from micnn.languages import facts

_WORD = re.compile(r"[^\W\d_]+")
# Four words in capitals are shouting; fewer are likelier to be acronyms.
_SHOUTING = re.compile(r"\b(?:[A-ZÀ-Þ]++\b[^A-Za-zÀ-ÿ]*+){4,}")
_HEADLINE_WORDS = range(4, 25)
_COMMON_WORDS = 200_000
# A name read as a common word does less harm to a parse than the reverse.
_NAME_ODDS = 2


class Lexicon:
    def __init__(self, vocab: Vocab, language: str) -> None:
        self._vocab = vocab
        self._facts = facts(language, "pipeline")
        self._infinitive_endings = tuple(self._facts["infinitive_endings"].split())
        self._verb_endings = self._facts["verb_endings"].split()
        self._plural_endings = self._facts["plural_endings"].split()

    @cached_property
    def _ranks(self) -> dict[int, int]:
        keys = islice(self._vocab.vectors.key2row, _COMMON_WORDS if self._facts["vectors_by_frequency"] else 0)
        return {key: rank for rank, key in enumerate(keys, start=1)}

    def _commonest(self, spellings: list[str]) -> str | None:
        ranks = {
            spelling: rank * (1 if spelling.islower() else _NAME_ODDS)
            for spelling in spellings
            if (rank := self._ranks.get(hash_string(spelling)))
        }
        return min(ranks, key=ranks.__getitem__, default=None)

    def _usual_case(self, match: re.Match[str]) -> str:
        word = match[0]
        unknown = word.capitalize() if self._ranks else word.lower()
        usual = self._commonest([word.lower(), word.capitalize(), word]) or unknown
        return usual if len(usual) == len(word) else word

    def recase(self, text: str) -> str:
        """Undo capitals that are there for show, keeping every character in its place."""
        words = text.split(maxsplit=2 * _HEADLINE_WORDS.stop)
        initials = [word[0].isupper() for word in words if len(word) > 3 and word[0].isalpha()]
        if text.isupper() or (len(initials) in _HEADLINE_WORDS and all(initials)):
            calm = _WORD.sub(self._usual_case, text)
        else:
            calm = _SHOUTING.sub(lambda run: _WORD.sub(self._usual_case, run[0]), text)
        return text[:1] + calm[1:]

    def _infinitive(self, form: str, lemma: str) -> str:
        lemma = lemma.lower().partition(" ")[0]  # "manifestar él", with its clitic
        if lemma.endswith(self._infinitive_endings) and hash_string(lemma) in self._vocab.vectors.key2row:
            return lemma
        form = form.lower().partition("-")[0]
        stems = [form.removesuffix(ending) for ending in self._verb_endings if form.endswith(ending)]
        return (
            self._commonest([stem + end for stem in stems if len(stem) > 2 for end in self._infinitive_endings])
            or lemma
        )

    def _singular(self, form: str, lemma: str) -> str:
        form = form.lower()
        if hash_string(lemma.lower()) in self._ranks:
            return lemma
        singulars = [form.removesuffix(ending) for ending in self._plural_endings if form.endswith(ending)]
        return self._commonest(singulars) or self._commonest([form]) or lemma

    def mend_lemmas(self, doc: Doc) -> None:
        """Mend the lemmas that the lemmatizer left inflected, cut short ("indígén") or joined to a clitic."""
        if not self._ranks:
            return
        for index, (tag, lemma) in enumerate(doc.to_array(["POS", "LEMMA"]).tolist()):
            if lemma and tag in (VERB, AUX):
                doc[index].lemma_ = self._infinitive(doc[index].text, doc[index].lemma_)
            elif lemma and tag in (NOUN, ADJ) and lemma not in self._ranks:
                doc[index].lemma_ = self._singular(doc[index].text, doc[index].lemma_)
