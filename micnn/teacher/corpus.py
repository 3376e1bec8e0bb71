"""The articles behind the shipped model: a corpus folder, joined to the labels that the project keeps."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from micnn.codebook import CLASSES
from micnn.errors import MicnnError
from micnn.paths import SHIPPED_LABELS

_LABELS = ["status", "population", "event_type"]


class Corpus(NamedTuple):
    labelled: pd.DataFrame
    validation: pd.DataFrame
    unlabelled: pd.DataFrame


def read_labels() -> pd.DataFrame:
    labels = pd.read_csv(SHIPPED_LABELS, dtype=str)
    labels["key_sentences"] = [
        [tuple(map(int, span.split("-"))) for span in spans.split()] for spans in labels.key_sentences.fillna("")
    ]
    return labels.assign(label=(labels.status == "reported").astype(int))


def read_unlabelled(folder: Path) -> pd.DataFrame:
    files = sorted(folder.glob("unlabelled-*.parquet"))
    if not files:
        raise MicnnError(f"{folder} has no unlabelled-*.parquet. Give the corpus folder that the model card describes.")
    return pd.concat([pd.read_parquet(file, columns=["id", "language", "text"]) for file in files], ignore_index=True)


def read_corpus_folder(folder: Path) -> Corpus:
    """Read train.parquet and unlabelled-*.parquet, and no other file of the folder."""
    news, labels = read_unlabelled(folder), read_labels()
    train = pd.read_parquet(folder / "train.parquet", columns=["id", "language", "text", "label", *_LABELS])
    read_in_full = pd.concat([train[news.columns], news]).merge(labels, on="id")
    # In cross-validation, the classes that the training articles came with teach better than the second reading's.
    for coding in CLASSES:
        read_in_full[coding] = read_in_full.id.map(train.set_index("id")[coding]).fillna(read_in_full[coding])
    is_validation = read_in_full.use == "validation"
    return Corpus(
        pd.concat([train[~train.id.isin(labels.id)], read_in_full[~is_validation]], ignore_index=True),
        read_in_full[is_validation].reset_index(drop=True),
        news[~news.id.isin(labels.id)].reset_index(drop=True),
    )
