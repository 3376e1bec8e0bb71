"""Show a pipeline text like the text it was trained on, and put what it finds back on the text as given."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from micnn.text.lexicon import Lexicon

# Tokens cut before the tokenizer sees them: it leaves dashes on words, and takes quadratic time over an unbroken run.
_OWN_TOKEN = re.compile(r"(``|''|--+|-(?<!\w-)(?=[^\W\d])|-(?<=[\w.]-)(?!\w)|(?=\S{101})\S{100})( ?)")
# The parser's memory grows with a sentence's length.
_LONGEST_PIECE = 200
_STOPS = frozenset({".", "!", "?", "…", "..."})
# The pipelines were trained on straight quotes, and never met the invisible characters of web pages and PDFs.
_PLAIN_MARKS = str.maketrans("“”«»‘’´", '""""\'\'\'', "\u00ad\u200b\u200c\u200d\u2060\ufeff")
_DOUBLED_MARKS = {"``": '"', "''": '"'}
_SURROGATE = re.compile("[\ud800-\udfff]")
_ANNOTATIONS: list[int | str] = ["HEAD", "DEP", "POS", "TAG", "MORPH", "LEMMA", "NORM", "ENT_IOB", "ENT_TYPE"]
_INSIDE_ENTITY, _OUTSIDE_ENTITY = 1, 2


def _spell(word: str) -> str:
    if word.isascii():
        return _DOUBLED_MARKS.get(word, word)
    return unicodedata.normalize("NFC", word.translate(_PLAIN_MARKS))


class Reader:
    """Cut text into the pieces that a pipeline reads."""

    def __init__(self, nlp: Language, language: str) -> None:
        self.nlp = nlp
        self.lexicon = Lexicon(nlp.vocab, language)

    def _tokenize(self, text: str) -> Doc:
        first, *rest = _OWN_TOKEN.split(text)
        if not rest:
            return self.nlp.tokenizer(text)
        tokens = [(token.text, token.whitespace_) for token in self.nlp.tokenizer(first)]
        for word, space, between in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            tokens.append((word, space))
            if between:
                tokens.extend((token.text, token.whitespace_) for token in self.nlp.tokenizer(between))
        return Doc(self.nlp.vocab, [word for word, _ in tokens], [bool(space) for _, space in tokens])

    def read(self, text: str) -> Reading:
        """Tokenize one text."""
        text = _SURROGATE.sub("\ufffd", text)
        calm = self.lexicon.recase(text)
        doc = self._tokenize(calm)
        written = [token.text for token in doc]
        spelled = [_spell(word) for word in written]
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
            yield piece.from_array(["SENT_START"], np.array(starts).astype(np.uint64))  # type: ignore[arg-type]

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
        return self.doc.from_array(_ANNOTATIONS, table)  # type: ignore[arg-type]
