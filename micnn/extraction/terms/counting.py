"""Settle which term each word stands for, and count the terms of each class."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
import pandas as pd

from micnn.extraction.terms.words import Word
from micnn.text.folding import fold

FORM_SEPARATOR = "|"
# A word with a capital is a name if it is taken for one more than this many times as often as for a common word.
_NAME_MAJORITY = 2


def _commonest(votes: Counter[str]) -> str:
    return min(votes, key=lambda choice: (-votes[choice], choice))


def settle_terms(words: Iterable[Word]) -> dict[Word, str]:
    """Give all words that are spelled alike one term, by majority, which outvotes most of the tagger's slips.

    "Gobierno" goes with "gobierno". A name keeps its commonest spelling, so only names have capitals.
    """
    counts = Counter(words)
    lemmas: dict[str, Counter[str]] = defaultdict(Counter)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for (form, lemma), count in counts.items():
        if lemma:
            lemmas[form.lower()][lemma] += count
        else:
            spellings[fold(form)][form] += count
    lemma_of = {form: _commonest(votes) for form, votes in lemmas.items()}

    def term(word: Word) -> str:
        form, names = word.form.lower(), spellings.get(fold(word.form), Counter())
        uses = lemmas.get(form, Counter()).total()
        if not word.form.islower() and names.total() > _NAME_MAJORITY * uses:
            return _commonest(names)
        return lemma_of.get(lemma_of[form], lemma_of[form])

    return {word: term(word) for word in counts}


class Mentions:
    """Every mention of a term in one language's articles, each given as the words of its key sentences."""

    def __init__(self, articles: Sequence[Sequence[Sequence[Word]]]) -> None:
        sentences = list(chain.from_iterable(articles))
        words = list(chain.from_iterable(sentences))
        terms = settle_terms(words)
        forms = defaultdict(set)
        for word, term in terms.items():
            forms[term].add(word.form.lower())
        self.forms = {term: FORM_SEPARATOR.join(sorted(written)) for term, written in forms.items()}
        places = [(article, sentence) for article, own in enumerate(articles) for sentence in range(len(own))]
        repeated = np.repeat(
            np.array(places, np.int32).reshape(-1, 2), np.array(list(map(len, sentences)), int), axis=0
        )
        self.table = pd.DataFrame(repeated, columns=["article", "sentence"])
        self.table["term"] = pd.Categorical([terms[word] for word in words])

    def places(self, term: str) -> list[list[int]]:
        """List where a term stands: the number of the article, and of the sentence in it."""
        return self.table.loc[self.table.term == term, ["article", "sentence"]].drop_duplicates().to_numpy().tolist()

    def count(self, classes: Sequence[str | None]) -> pd.DataFrame:
        """Given each article's class, list each class's terms: their `forms`, `mentions` and `articles`."""
        table = self.table.assign(group=pd.Categorical(classes).take(self.table.article))
        counts = table.groupby(["group", "term"], observed=True).article.agg(mentions="size", articles="nunique")
        counts = counts.rename_axis(["class", "term"]).reset_index().astype({"class": str, "term": str})
        return counts.assign(forms=counts.term.map(self.forms))
