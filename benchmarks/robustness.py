"""How the verdict bears changed spelling, long articles and ordinary news: `python -m benchmarks.robustness DATA`."""

import random
import unicodedata
from itertools import accumulate
from pathlib import Path

import numpy as np
import pandas as pd
import typer

from micnn import Analyzer
from micnn.teacher.corpus import read_unlabelled
from micnn.text.keywords import count_protest_words
from micnn.text.sentences import split_sentences

_APPENDED, _ORDINARY = 60, 2_000


def _without_accents(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))


def _boundary_f1(file: Path, language: str) -> float:
    sentences = [line.strip() for line in file.read_text(encoding="utf-8").splitlines() if line.strip()]
    true = {end - 1 for end in accumulate(len(sentence) + 1 for sentence in sentences)}
    found = {end for _, end in split_sentences(" ".join(sentences), language)}
    return 2 * len(true & found) / (len(true) + len(found))


def main(data: Path, model: Path | None = None) -> None:
    """DATA holds corpus/ and sentences/. The flagged ordinary articles are listed, to be read."""
    analyzer, chance = Analyzer(model), random.Random(0)

    def verdicts(texts: pd.Series[str] | list[str]) -> np.ndarray:
        return np.array([bool(found["is_protest"]) for found in analyzer.stream(texts, detect_only=True)])

    dev, news = pd.read_parquet(data / "corpus" / "dev.parquet"), read_unlabelled(data / "corpus")
    as_written = verdicts(dev.text)
    for name, change in (("Upper case", str.upper), ("Lower case", str.lower), ("No accents", _without_accents)):
        print(f"{name}: the verdict holds for {np.mean(verdicts(dev.text.map(change)) == as_written):.1%}")

    news = news.sample(frac=1, random_state=0).head(5 * _ORDINARY)
    ordinary = news[[not count_protest_words(*pair) for pair in zip(news.text, news.language, strict=True)]]
    ordinary = ordinary.head(_ORDINARY)
    unrelated = {
        language: [text[start:end] for text in some.text for start, end in split_sentences(text, str(language))]
        for language, some in ordinary.groupby("language")
    }
    detected = dev[as_written & (dev.label == 1)]
    longer = [
        "\n".join([text, *chance.sample(unrelated[language], _APPENDED)])
        for text, language in zip(detected.text, detected.language, strict=True)
    ]
    print(f"{_APPENDED} unrelated sentences appended: {verdicts(longer).mean():.1%} of {len(longer)} protests stay")
    flagged = ordinary.id[verdicts(ordinary.text)]
    print(f"No protest word: {len(flagged)} of {len(ordinary)} flagged: {' '.join(flagged)}")
    for file in sorted((data / "sentences").glob("ud-*.txt")):
        print(f"Sentence boundaries in {file.name}: F1 {_boundary_f1(file, file.stem.removeprefix('ud-')):.3f}")


if __name__ == "__main__":
    typer.run(main)
