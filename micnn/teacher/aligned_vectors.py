"""Word vectors that agree across languages, to stand beside the skip-gram ones."""

import re
from collections import Counter
from collections.abc import Iterable

import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from micnn.model.fitting import best_device
from micnn.model.vectors import WordVectors
from micnn.text.folding import fold

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_BATCH, _DIMENSIONS = 512, 128


def _usual_spellings(texts: Iterable[str]) -> dict[str, str]:
    counts = Counter(word for text in texts for word in re.findall(r"\w+", text))
    return {fold(word): word for word, _ in reversed(counts.most_common())}


@torch.inference_mode()
def _aligned(words: list[str], texts: Iterable[str]) -> Tensor:
    """Encode each word, as it is usually spelled, with a multilingual sentence encoder."""
    spellings, device = _usual_spellings(texts), best_device()
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).to(device)
    ids = tokenizer([spellings.get(word, word) for word in words]).input_ids
    lengths = torch.tensor(list(map(len, ids)))
    matrix = torch.empty(len(words), encoder.config.hidden_size)
    for length in lengths.unique():
        for chosen in (lengths == length).nonzero()[:, 0].split(_BATCH):
            with torch.autocast(device.type, torch.bfloat16):
                states = encoder(torch.tensor([ids[index] for index in chosen], device=device)).last_hidden_state
            matrix[chosen] = states.mean(1).float().cpu()
    return _principal_components(matrix)[:, :_DIMENSIONS]


def _principal_components(*matrices: Tensor) -> Tensor:
    """Set the matrices side by side at one scale, and turn the result so that its first columns say most."""
    centred = [matrix - matrix.mean(0) for matrix in matrices]
    joined = torch.cat([matrix / matrix.std() for matrix in centred], 1)
    return joined @ torch.linalg.eigh(joined.T @ joined).eigenvectors.flip(1)


def joined_vectors(texts: Iterable[str]) -> WordVectors:
    """Join the shipped skip-gram vectors to aligned ones. `texts` only supply each word's usual spelling."""
    skip_gram = WordVectors.load()
    return WordVectors(skip_gram.words, _principal_components(skip_gram.matrix, _aligned(skip_gram.words, texts)))
