"""Lemmas are the slowest input to make, so each sentence's are made once and kept."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from hashlib import blake2b
from pathlib import Path

from micnn.model.fitting import Progress, quietly
from micnn.text.document import Document
from micnn.text.lemmas import lemmatize

_SENTENCES_AT_ONCE = 1000


def _key(sentence: str, language: str) -> bytes:
    return blake2b(f"{language} {sentence}".encode(errors="replace"), digest_size=12).digest()


def sentence_lemmas(documents: Sequence[Document], work: Path, progress: Progress = quietly) -> list[list[str]]:
    """Return, for each sentence of each document, its content lemmas joined by spaces."""
    work.mkdir(parents=True, exist_ok=True)
    keys = [[_key(sentence, document.language) for sentence in document.sentences] for document in documents]
    with closing(sqlite3.connect(work / "lemmas.sqlite", timeout=60)) as cache:
        cache.execute("CREATE TABLE IF NOT EXISTS lemmas (key BLOB PRIMARY KEY, lemmas TEXT)")
        known = dict(cache.execute("SELECT key, lemmas FROM lemmas"))
        missing: dict[str, dict[bytes, str]] = {}
        for document, row in zip(documents, keys, strict=True):
            for key, sentence in zip(row, document.sentences, strict=True):
                if key not in known:
                    missing.setdefault(document.language, {})[key] = sentence
        total, done = sum(map(len, missing.values())), 0
        for language, sentences in missing.items():
            waiting = list(sentences)
            for start in range(0, len(waiting), _SENTENCES_AT_ONCE):
                progress(done / total, "Finding lemmas")
                chunk = waiting[start : start + _SENTENCES_AT_ONCE]
                lemmas = lemmatize([sentences[key] for key in chunk], language)
                found = dict(zip(chunk, map(" ".join, lemmas), strict=True))
                with cache:
                    cache.executemany("INSERT OR REPLACE INTO lemmas VALUES (?, ?)", found.items())
                known |= found
                done += len(chunk)
    return [[known[key] for key in row] for row in keys]
