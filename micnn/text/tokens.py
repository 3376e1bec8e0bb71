"""Turn sentences into rows of the embedding table."""

import re
from collections.abc import Callable, Sequence
from struct import Struct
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
_CACHED, _LONGEST_CACHED = 300_000, 40
_as_bytes = Struct(f"={ROWS_PER_TOKEN}i").pack


def words_of(text: str) -> list[str]:
    """Split text into folded words and marks, with every digit written as 0."""
    return _TOKEN.findall(fold(text).translate(_SAME_SHAPE))


class _Memo(dict[str, bytes]):
    """A cache that starts over when full. Hits are nearly all the work, and lru_cache's cost more."""

    def __init__(self, compute: Callable[[str], bytes]) -> None:
        self.compute = compute

    def __missing__(self, key: str) -> bytes:
        if len(self) >= _CACHED:
            self.clear()
        value = self.compute(key)
        if len(key) <= _LONGEST_CACHED:
            self[key] = value
        return value


class Vocabulary:
    """Rows for padding and the unknown word, then the words, then hashed stems and endings."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self._rows = {word: row for row, word in enumerate(self.words, start=UNKNOWN + 1)}
        self.word_rows = len(self.words) + UNKNOWN + 1
        self.rows = self.word_rows + STEM_BUCKETS + ENDING_BUCKETS
        self._word = _Memo(self._encode_word).__getitem__
        # A chunk is a run between spaces, as written: a word with its capitals and punctuation.
        self._chunk = _Memo(self._encode_chunk).__getitem__

    def rows_of(self, words: Sequence[str]) -> list[int]:
        """Return the rows of those folded words that the vocabulary holds."""
        return [self._rows[word] for word in words if word in self._rows]

    def _encode_word(self, word: str) -> bytes:
        stem = crc32(word[:_STEM].encode(errors="replace")) % STEM_BUCKETS
        ending = crc32(word[-_ENDING:].encode(errors="replace")) % ENDING_BUCKETS
        return _as_bytes(self._rows.get(word, UNKNOWN), self.word_rows + stem, self.word_rows + STEM_BUCKETS + ending)

    def _encode_chunk(self, chunk: str) -> bytes:
        return b"".join(map(self._word, words_of(chunk)))

    def encode(self, sentence: str) -> bytes:
        """Return the sentence's rows as 32-bit integers; a sentence of invisible characters is one unknown word."""
        if "\n" in sentence:
            sentence = _BROKEN_WORD.sub("", sentence)
        return b"".join(map(self._chunk, sentence.split())) or _as_bytes(UNKNOWN, PADDING, PADDING)
