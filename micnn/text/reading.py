"""Show a pipeline text like the text it was trained on, and put what it finds back on the text as given."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice

import numpy as np
from spacy.language import Language
from spacy.strings import hash_string
from spacy.tokens import Doc

# The tokenizer takes quadratic time over one unbroken run, and the parser's memory grows with a sentence's length.
_LONG_RUN = re.compile(r"(\S{100})")
_LONGEST_PIECE = 400
_STOPS = frozenset({".", "!", "?", "…", "..."})
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))
_SURROGATE = re.compile("[\ud800-\udfff]")
_WORD = re.compile(r"[^\W\d_]+")
# Four words in capitals are shouting; fewer are likelier to be acronyms.
_SHOUTING = re.compile(r"\b(?:[A-ZÀ-Þ]++\b[^A-Za-zÀ-ÿ]*+){4,}")
_HEADLINE_WORDS = 4
_COMMON_WORDS = 200_000
# A word keeps a capital only if that spelling is this many times nearer the top of the frequency list.
_NAME_ODDS = 4
_ANNOTATIONS = ["HEAD", "DEP", "POS", "TAG", "MORPH", "LEMMA", "NORM", "ENT_IOB", "ENT_TYPE"]
_INSIDE_ENTITY, _OUTSIDE_ENTITY = 1, 2


class Reader:
    """Cut text into the pieces that a pipeline reads. `spellings` maps marks to the ones that it knows."""

    def __init__(self, nlp: Language, spellings: Mapping[str, str]) -> None:
        self.nlp = nlp
        self.spellings = spellings

    @cached_property
    def _ranks(self) -> dict[int, int]:
        # The words with vectors are stored commonest first.
        return {key: rank for rank, key in enumerate(islice(self.nlp.vocab.vectors.key2row, _COMMON_WORDS), start=1)}

    def _usual_case(self, word: re.Match[str]) -> str:
        def rarity(spelling: str) -> int:
            return self._ranks.get(hash_string(spelling), _COMMON_WORDS) * (1 if spelling.islower() else _NAME_ODDS)

        spellings = (word[0].lower(), word[0].capitalize(), word[0])
        known = [spelling for spelling in spellings if hash_string(spelling) in self._ranks]
        usual = min(known, key=rarity, default=spellings[1])
        return usual if len(usual) == len(word[0]) else word[0]

    def _recase(self, text: str) -> str:
        """Undo capitals that are there for show, keeping every character in its place."""
        long_words = [word for word in text.split(maxsplit=40) if len(word) > 3 and word[0].isalpha()]
        if text.isupper() or (len(long_words) >= _HEADLINE_WORDS and all(word[0].isupper() for word in long_words)):
            calm = _WORD.sub(self._usual_case, text)
        else:
            calm = _SHOUTING.sub(lambda run: _WORD.sub(self._usual_case, run[0]), text)
        return text[0] + calm[1:] if text else text

    def _tokenize(self, text: str) -> Doc:
        parts = _LONG_RUN.split(text)
        if len(parts) == 1:
            return self.nlp.tokenizer(text)
        words: list[str] = []
        spaces: list[bool] = []
        for index, part in enumerate(parts):
            for token in Doc(self.nlp.vocab, [part], [False]) if index % 2 else self.nlp.tokenizer(part):
                words.append(token.text)
                spaces.append(bool(token.whitespace_))
        return Doc(self.nlp.vocab, words, spaces)

    def _spell(self, word: str) -> str:
        if not word.isascii():
            word = unicodedata.normalize("NFC", word.translate(_INVISIBLE))
        return self.spellings.get(word, word)

    def read(self, text: str) -> "Reading":
        """Tokenize one text."""
        text = _SURROGATE.sub("\ufffd", text)
        calm = self._recase(text)
        doc = self._tokenize(calm)
        written = [token.text for token in doc]
        spelled = [self._spell(word) for word in written]
        kept = [index for index, word in enumerate(spelled) if word and not word.isspace()]
        words = [spelled[index] for index in kept]
        if calm != text:
            doc = Doc(doc.vocab, [text[t.idx : t.idx + len(t)] for t in doc], [bool(t.whitespace_) for t in doc])
        return Reading(doc, kept, words, is_plain=calm == text and words == written)


class Reading:
    """A text's tokens (`doc`), and the `words` that stand for those at the indices `kept`."""

    def __init__(self, doc: Doc, kept: list[int], words: list[str], is_plain: bool) -> None:
        self.doc = doc
        self.kept = kept
        self.words = words
        self._is_own_piece = is_plain and len(words) <= _LONGEST_PIECE
        self._found: list[np.ndarray] = []

    def pieces(self) -> Iterator[Doc]:
        """Yield what the pipeline is to read, with no sentence allowed to start except after a stop."""
        start = 0
        while start < len(self.words):
            words = self.words[start : start + _LONGEST_PIECE]
            if start + len(words) < len(self.words):
                stops = [end for end, word in enumerate(words, start=1) if word in _STOPS]
                words = words[: stops[-1]] if stops and stops[-1] > len(words) // 2 else words
            start += len(words)
            piece = self.doc if self._is_own_piece else Doc(self.doc.vocab, words)
            starts = [1, *(0 if word in _STOPS else -1 for word in words[:-1])]
            yield piece.from_array(["SENT_START"], np.array(starts).astype(np.uint64))

    def add(self, piece: Doc) -> None:
        """Take what the pipeline found in the next piece."""
        piece.tensor = np.empty(0, np.float32)  # Most of a Doc's size, and of no further use.
        if not self._is_own_piece:
            self._found.append(piece.to_array(_ANNOTATIONS))

    def annotated(self) -> Doc:
        """Return the text as given, with what was found. White space hangs from the word before it."""
        if self._is_own_piece:
            return self.doc
        strings = self.doc.vocab.strings
        table = self.doc.to_array(_ANNOTATIONS)
        column = dict(zip(_ANNOTATIONS, table.T, strict=True))
        column["POS"][:] = strings["SPACE"]
        if self.kept:
            kept, found, every = np.array(self.kept), np.concatenate(self._found), np.arange(len(self.doc))
            following = np.searchsorted(kept, every)
            heads = kept[np.maximum(following - 1, 0)]
            heads[kept] = kept[np.arange(len(kept)) + found[:, 0].astype(np.int64)]
            if found[:, _ANNOTATIONS.index("DEP")].any():
                column["DEP"][:] = strings.add("dep")
            # White space inside a name belongs to it.
            after = found[np.minimum(following, len(kept) - 1), -2:]
            inside = (after[:, 0] == _INSIDE_ENTITY) & (following < len(kept))
            table[:, -2:] = np.where(inside[:, None], after, np.array([_OUTSIDE_ENTITY, 0], np.uint64))
            table[kept] = found
            column["HEAD"][:] = ((heads - every) * (column["DEP"] != 0)).astype(np.uint64)
        return self.doc.from_array(_ANNOTATIONS, table)
