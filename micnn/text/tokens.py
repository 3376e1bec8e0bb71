"""Turn sentences into rows of the embedding table."""

import re
from array import array
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

from micnn.text.folding import fold

PADDING, UNKNOWN = 0, 1
# A token is three rows: its word, its stem and its ending. The last two carry words that the vocabulary lacks.
ROWS_PER_TOKEN = 3
STEM_BUCKETS, ENDING_BUCKETS = 16_384, 2_048
_STEM, _ENDING = 5, 3
_TOKEN = re.compile(r"\w+|[^\w\s]")
_SAME_SHAPE = str.maketrans("123456789“”«»‘’–—", '000000000""""\'\'--')
_BROKEN_WORD = re.compile(r"(?<=\w)[-\u00ad] ?\r?\n\s*")
_CACHED_CHUNKS = 200_000


def words_of(text: str) -> list[str]:
    """Split text into folded words and marks, with every digit written as 0."""
    return _TOKEN.findall(fold(text).translate(_SAME_SHAPE))


class Vocabulary:
    """Rows for padding and the unknown word, then the words, then hashed stems and endings."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self._rows = {word: row for row, word in enumerate(self.words, start=UNKNOWN + 1)}
        self.word_rows = len(self.words) + UNKNOWN + 1
        self.rows = self.word_rows + STEM_BUCKETS + ENDING_BUCKETS
        # News repeats its words, so nearly all the work is one look-up for each run between spaces.
        self._encode_chunk = lru_cache(_CACHED_CHUNKS)(self._encode_new_chunk)

    def rows_of(self, words: Sequence[str]) -> list[int]:
        """Return the rows of those folded words that the vocabulary holds."""
        return [self._rows[word] for word in words if word in self._rows]

    def _encode_new_chunk(self, chunk: str) -> bytes:
        rows = array("i")
        for word in words_of(chunk):
            stem = crc32(word[:_STEM].encode(errors="replace")) % STEM_BUCKETS
            ending = crc32(word[-_ENDING:].encode(errors="replace")) % ENDING_BUCKETS
            rows.extend((self._rows.get(word, UNKNOWN), self.word_rows + stem, self.word_rows + STEM_BUCKETS + ending))
        return rows.tobytes()

    def encode(self, sentence: str) -> bytes:
        """Return the sentence's rows as 32-bit integers; a sentence of invisible characters is one unknown word."""
        if "\n" in sentence:
            sentence = _BROKEN_WORD.sub("", sentence)
        return b"".join(map(self._encode_chunk, sentence.split())) or array("i", (UNKNOWN, PADDING, PADDING)).tobytes()
