"""Where a lexicon's phrases occur in many articles. This goes by word order, since parsing them all would be slow."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from micnn.extraction.subevents.lexicon import Lexicon
from micnn.records import Sentence
from micnn.text.folding import fold
from micnn.text.tokens import words_of

_WORD = re.compile(r"[\w\u0300-\u036f]+|[^\w\s]")


class Sighting(NamedTuple):
    article: int
    sentence: str


def find_sightings(articles: Iterable[tuple[int, list[Sentence]]], lexicon: Lexicon) -> dict[str, list[Sighting]]:
    """Take each article's key and sentences, and return the sentences that hold each wording."""
    sightings = defaultdict(list)
    for key, sentences in articles:
        for sentence in sentences:
            for phrase in {match.phrase for match in lexicon.matcher.find(words_of(sentence["text"]))}:
                sightings[lexicon.wordings[phrase]].append(Sighting(key, sentence["text"]))
    return dict(sightings)


def split_at_phrase(sentence: str, wording: str, language: str) -> tuple[str, str, str]:
    """Cut a sentence into what stands before a phrase, the phrase as written, and the rest."""
    words = list(_WORD.finditer(sentence))
    for match in Lexicon([wording], language).matcher.find([fold(word[0]) for word in words]):
        start, end = words[match.first].start(), words[match.last].end()
        return sentence[:start], sentence[start:end], sentence[end:]
    return sentence, "", ""
