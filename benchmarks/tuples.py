"""Score both tuple styles against gold tuples: python -m benchmarks.tuples GOLD.tsv LANGUAGE

GOLD.tsv has one tuple a line: sentence, relation, argument 1, further arguments.
"""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import typer

from micnn.extraction.parsed import ParsedSentence
from micnn.extraction.tuples import STYLES, extract_tuples
from micnn.text.pipelines import parse

# Each word with its slot: 0 is the relation.
Bag = Counter[tuple[int, str]]


def _bag(relation: str, arg1: str = "", *rest: str) -> Bag:
    slots = (relation, arg1, " ".join(rest))
    return Counter((slot, word) for slot, text in enumerate(slots) for word in re.findall(r"\w+", text.lower()))


def _read_gold(file: Path) -> dict[str, list[Bag]]:
    gold: dict[str, list[Bag]] = {}
    for line in file.read_text(encoding="utf-8").splitlines():
        sentence, *slots = line.split("\t")
        # CaRB marks a tuple's context with "C: ".
        gold.setdefault(sentence, []).append(_bag(*(slot for slot in slots if not slot.startswith("C: "))))
    return gold


def _credit(gold: list[Bag], found: list[Bag]) -> tuple[float, float]:
    """Sum one sentence's precision over one-to-one pairs, and its recall over each gold tuple's best match."""
    if not found:
        return 0.0, 0.0
    common = [[ours & theirs for ours in found] for theirs in gold]
    shared = np.array([[bag.total() * any(slot == 0 for slot, _ in bag) for bag in row] for row in common])
    recall = sum(row.max() / max(bag.total(), 1) for row, bag in zip(shared, gold, strict=True))
    precisions = shared / [max(bag.total(), 1) for bag in found]
    precision = 0.0
    while precisions.any():
        row, column = np.unravel_index(precisions.argmax(), precisions.shape)
        precision += precisions[row, column]
        precisions[row, :] = precisions[:, column] = 0
    return precision, recall


def main(gold_file: Path, language: str) -> None:
    gold = _read_gold(gold_file)
    sentences = [ParsedSentence(0, 0, doc) for doc in parse(gold, language, without=("ner",))]
    for style in STYLES:
        found = [
            [_bag(one["relation"], one["arg1"], one["arg2"]) for one in extract_tuples(sentence, language, style)]
            for sentence in sentences
        ]
        pairs = list(zip(gold.values(), found, strict=True))
        for name, some in (("all", pairs), ("held out", pairs[1::2])):
            counts = sum(len(ours) for _, ours in some), sum(len(theirs) for theirs, _ in some)
            precision, recall = np.sum([_credit(*pair) for pair in some], axis=0) / counts
            f1 = 2 * precision * recall / (precision + recall)
            print(f"{style:9} {name:9} precision {precision:.3f}  recall {recall:.3f}  F1 {f1:.3f}")


if __name__ == "__main__":
    typer.run(main)
