"""The four ways to choose key sentences, and the paper's three comparisons of them."""

from collections.abc import Iterator
from dataclasses import replace
from zlib import crc32

import numpy as np
import pandas as pd
import torch
from scipy.special import expit

from micnn.evaluation.baselines import svm
from micnn.evaluation.catalogue import CHOOSERS
from micnn.evaluation.folds import Outcome, Split
from micnn.evaluation.networks import sentence_logits
from micnn.model.examples import mostly_inside
from micnn.model.model import Model
from micnn.model.network import key_counts
from micnn.model.packing import Segments
from micnn.text.document import Document
from micnn.text.keywords import count_protest_words

_EXAMPLES_A_FOLD = 10


def protest_words(document: Document) -> np.ndarray:
    return np.array([count_protest_words(sentence, document.language) for sentence in document.sentences])


def choose(logits: np.ndarray, words: np.ndarray, count: int, chance: np.random.Generator) -> dict[str, np.ndarray]:
    """Give each chooser's sentences, first choice first. Keywords picks fewer if too few hold a protest word."""
    places = np.arange(len(logits))
    orders = {
        "by-mi-cnn": np.argsort(-logits, kind="stable"),
        "by-keywords": np.argsort(-words, kind="stable")[: np.count_nonzero(words)],
        "by-start-end": np.argsort(np.minimum(places, places[::-1]), kind="stable"),
        "by-chance": chance.permutation(places),
    }
    return {chooser: order[:count] for chooser, order in orders.items()}


def with_picks(articles: pd.DataFrame, model: Model, seed: int) -> pd.DataFrame:
    """Add each article's sentence `logits` and protest `words`, and a column of picks for each chooser."""
    logits, words = sentence_logits(model, articles), list(map(protest_words, articles.document))
    counts = key_counts(Segments(torch.tensor(list(map(len, logits)))), model.network.config.key_share).tolist()
    chances = (np.random.default_rng([seed, crc32(text.encode(errors="replace"))]) for text in articles.text)
    picks = pd.DataFrame(map(choose, logits, words, counts, chances, strict=True), articles.index)
    return articles.assign(logits=logits, words=words).join(picks)


def svm_on_picks(split: Split, model: Model) -> Iterator[tuple[str, Outcome]]:
    """Table 4: train and test the SVM on each chooser's sentences alone."""
    picks = with_picks(pd.concat([split.known, split.test]), model, split.seed)
    for chooser in CHOOSERS:
        chosen = [
            [lemmas[place] for place in places] for lemmas, places in zip(picks.lemmas, picks[chooser], strict=True)
        ]
        shortened = pd.Series(chosen, picks.index)
        training, validation, test = (part.assign(lemmas=shortened) for part in split.parts)
        yield chooser, svm(replace(split, training=training, validation=validation, test=test))


def with_marked_sentences(articles: pd.DataFrame) -> pd.DataFrame:
    """Keep the positive articles whose key sentences are marked."""
    if "key_sentences" not in articles:
        return articles.iloc[:0]
    marked = np.array([isinstance(spans, list | np.ndarray) and len(spans) > 0 for spans in articles.key_sentences])
    return articles[marked & (articles.label == 1)]


def score_picks(marked: pd.DataFrame, model: Model, seed: int) -> pd.DataFrame:
    """Figure 4: how often the first pick is a marked sentence, how often any pick is, and the mean share that are."""
    picks = with_picks(marked, model, seed)
    is_key = [
        np.array(mostly_inside(document.spans, spans))
        for document, spans in zip(picks.document, picks.key_sentences, strict=True)
    ]
    rows = []
    for chooser in CHOOSERS:
        hits = [key[places] for key, places in zip(is_key, picks[chooser], strict=True)]
        first, some, share = np.mean([(hit[:1].any(), hit.any(), hit.sum() / max(1, len(hit))) for hit in hits], 0)
        rows.append((chooser, len(marked), first, some, share))
    return pd.DataFrame(rows, columns=["chooser", "articles", "first_pick", "any_pick", "all_picks"])


def extreme_sentences(test: pd.DataFrame, model: Model, seed: int) -> pd.DataFrame:
    """Table 5: the highest-scored sentences, and the lowest that hold a protest word."""
    rows = pd.DataFrame(
        {
            "id": article["id"],
            "label": article["label"],
            "sentence": sentence,
            "score": expit(float(article["logits"][place])),
            "keywords": place in article["by-keywords"],
            "start_end": place in article["by-start-end"],
            "words": article["words"][place],
        }
        for article in with_picks(test, model, seed).to_dict("records")
        for place, sentence in enumerate(article["document"].sentences)
    ).drop_duplicates("sentence")
    highest = rows.nlargest(_EXAMPLES_A_FOLD, "score")
    lowest = rows[rows.words > 0].drop(highest.index, errors="ignore").nsmallest(_EXAMPLES_A_FOLD, "score")
    return pd.concat([highest.assign(end="highest"), lowest.assign(end="lowest")]).drop(columns="words")
