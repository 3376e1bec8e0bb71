"""Detection and highlights from raw text, against a transformer, tokenizers and the paper's SVM."""

import warnings
from collections.abc import Callable
from functools import cache, partial

import spacy
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.comparison import SHORT, Comparison, rate
from micnn import Analyzer
from micnn.model.precision import has_half_precision
from micnn.model.storage import load_model
from micnn.text.pipelines import ensure_pipeline

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_TOKENS, _BATCH = 256, 8
_OURS, _SLOW_PEERS = 10_000, 256
_UNIT = "articles/s"
Work = Callable[[list[str]], object]


def _minilm_by_precision() -> dict[str, Work]:
    """The classifier's head is untrained, which changes nothing in its speed."""
    tokenizer = AutoTokenizer.from_pretrained(MINILM)
    load = partial(AutoModelForSequenceClassification.from_pretrained, MINILM)
    with warnings.catch_warnings(action="ignore"):
        quantised = torch.ao.quantization.quantize_dynamic(load(), {torch.nn.Linear})

    @torch.inference_mode()
    def classify(network: torch.nn.Module, texts: list[str]) -> None:
        ids = sorted(tokenizer(texts, truncation=True, max_length=_TOKENS).input_ids, key=len)
        for start in range(0, len(ids), _BATCH):
            network(**tokenizer.pad({"input_ids": ids[start : start + _BATCH]}, return_tensors="pt"))

    networks = {"float32": load(), "int8": quantised}
    # Emulated, it would be the slowest by far.
    if has_half_precision("cpu"):
        networks["bfloat16"] = load(dtype=torch.bfloat16)
    return {precision: partial(classify, network) for precision, network in networks.items()}


@cache
def _lemmatizer(language: str) -> spacy.Language:
    return spacy.load(ensure_pipeline(language), exclude=["parser", "ner"])


def _svm(texts: list[str]) -> Work:
    """The paper's pipeline, told each article's language and fitted to micnn's verdicts on a few."""
    found = dict(zip(texts, Analyzer().analyze_many(texts, detect_only=True), strict=True))

    def lemmas(text: str) -> list[str]:
        return [token.lemma_ for token in _lemmatizer(found[text]["language"] or "en")(text) if not token.is_stop]

    ranked = sorted(texts, key=lambda text: found[text]["probability"] or 0.0)
    pipeline = make_pipeline(TfidfVectorizer(analyzer=lemmas), LinearSVC())
    return pipeline.fit(ranked[:20] + ranked[-20:], [0] * 20 + [1] * 20).predict


def _compare(texts: list[str], work: str, peers: dict[str, Work], has_targets: bool) -> list[Comparison]:
    few, many = texts[:_SLOW_PEERS], texts[:_OURS]
    ours = rate(partial(Analyzer().analyze_many, detect_only=True), many)
    minilm, precision = max((rate(classify, few), precision) for precision, classify in peers.items())
    subwords = AutoTokenizer.from_pretrained(MINILM).backend_tokenizer
    subwords.no_truncation()
    subwords.no_padding()
    words = load_model().vocabulary
    lines = [
        (f"MiniLM on the first {_TOKENS} tokens, in {precision}, its fastest", minilm, 20.0),
        ("MiniLM's tokenizer alone", rate(subwords.encode_batch_fast, many), 0.5),
        ("micnn's own tokenizer alone", rate(lambda some: list(map(words.encode, some)), many), 0.5),
        ("the paper's SVM on spaCy lemmas", rate(_svm(few), few), 10.0),
    ]
    return [
        Comparison(work, against, ours, peer, _UNIT, "≥", target if has_targets else None)
        for against, peer, target in lines
    ]


def measure(texts: list[str]) -> list[Comparison]:
    peers = _minilm_by_precision()
    lines = _compare([text for text in texts if len(text) <= SHORT], "Detection and highlights", peers, True)
    if len(longer := [text for text in texts if len(text) > SHORT]) >= _SLOW_PEERS:
        lines += _compare(longer, f"The same, articles over {SHORT:,} characters", peers, False)
    return lines
