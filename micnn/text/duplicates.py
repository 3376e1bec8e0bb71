"""Find copies of one story: MinHash over three-word runs, with banding so that pairs are never enumerated."""

import string
from collections.abc import Iterable
from hashlib import shake_128
from zlib import crc32

import numpy as np

from micnn.text.folding import fold

# Two texts are copies when this share of all their three-word runs is in both.
SIMILARITY = 0.5
_BANDS, _BAND_SIZE = 40, 3
_HASHES = _BANDS * _BAND_SIZE
# Signatures are stored, so the hash functions must not depend on a library's random numbers.
_MULTIPLIERS = np.frombuffer(shake_128(b"micnn").digest(4 * _HASHES), "<u4") | 1
_RUNS_AT_ONCE = 4096
_NO_PUNCTUATION = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))


def signature(text: str) -> bytes:
    """Sum a text up in 240 bytes that may be stored. Case, accents, punctuation and spacing do not count."""
    folded = fold(text)
    # A text in another script has no ASCII words to go by.
    words = folded.encode("ascii", "replace").translate(_NO_PUNCTUATION).split()
    if 20 * len(words) < len(folded):
        words = folded.encode(errors="replace").split()
    hashes = np.array([*map(crc32, words), 0, 0, 0], np.uint32)
    count = max(1, len(words) - 2)
    runs = hashes[:count] * 0x9E3779B1 + hashes[1 : count + 1] * 0x85EBCA77 + hashes[2 : count + 2]
    least = [
        (runs[start : start + _RUNS_AT_ONCE, None] * _MULTIPLIERS).min(0) for start in range(0, count, _RUNS_AT_ONCE)
    ]
    return np.minimum.reduce(least).astype("<u2").tobytes()


def group_signatures(signatures: Iterable[bytes]) -> np.ndarray:
    """Give each signature the position of the first one in its group."""
    from scipy.sparse import coo_array, csgraph

    table = np.frombuffer(b"".join(signatures), "<u2").reshape(-1, _HASHES)
    if not len(table):
        return np.zeros(0, np.int64)
    candidates = []
    for band in np.split(table, _BANDS, axis=1):
        keys = band.astype(np.int64) @ (1 << 16 * np.arange(_BAND_SIZE))
        order = keys.argsort(kind="stable")
        # Only neighbours in a bucket are compared, so a thousand copies cost a thousand comparisons.
        same = keys[order[1:]] == keys[order[:-1]]
        candidates.append(order[:-1][same] * len(table) + order[1:][same])
    left, right = np.divmod(np.unique(np.concatenate(candidates)), len(table))
    alike = (table[left] == table[right]).sum(1) >= SIMILARITY * _HASHES
    links = coo_array((np.ones(alike.sum()), (left[alike], right[alike])), (len(table), len(table)))
    _, components = csgraph.connected_components(links, directed=False)
    return np.unique(components, return_index=True)[1][components]


def group_near_duplicates(texts: Iterable[str]) -> np.ndarray:
    """Give each text the position of the first text in its group of near-duplicates."""
    return group_signatures(map(signature, texts))
