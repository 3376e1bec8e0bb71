"""The network that reads a whole article and scores each candidate for each role."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from micnn.extraction.events.inputs import Inputs, word_vectors
from micnn.model.layers import QuickDropout, SegmentConvolution, segment_max
from micnn.model.packing import Segments
from micnn.records import ROLES

_WIDTH = 96
_VECTOR_LENGTH = 5.0
_DROPOUT, _TRAIT_DROPOUT, _VECTOR_DROPOUT = 0.2, 0.15, 0.05


class Logits(NamedTuple):
    """By role: each word's, of lying in a value and of opening one; each candidate's, alone and among its rivals."""

    words: Tensor
    alone: Tensor
    candidates: Tensor


def _mean(values: Tensor, runs: Segments) -> Tensor:
    return runs.sum(values) / runs.lengths[:, None]


def _spread(values: Tensor, runs: Segments) -> Tensor:
    return values.index_select(0, runs.owner)


def _mean_of_alike(words: Tensor, first_alike: Tensor) -> Tensor:
    sums = torch.zeros_like(words).index_add_(0, first_alike, words)
    return sums.index_select(0, first_alike) / first_alike.bincount()[first_alike, None]


def _mix(layer: nn.Linear, *parts: Tensor) -> Tensor:
    """Apply a layer to parts side by side, without the copy that would double a long article's memory."""
    mixed = layer.bias.repeat(len(parts[0]), 1)
    for part, weights in zip(parts, layer.weight.split(_WIDTH, 1), strict=True):
        mixed += part @ weights.T
    return mixed


class _Reader(nn.Module):
    """Give each word a vector that knows its neighbours, its sentence, its governor and its other occurrences."""

    def __init__(self, traits: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(traits + 1, _WIDTH, padding_idx=0, sparse=True)
        nn.init.normal_(self.embedding.weight[1:], std=0.03)
        self.projection = nn.Linear(word_vectors().shape[1], _WIDTH)
        self.convolutions = nn.ModuleList(SegmentConvolution(_WIDTH, _WIDTH, 3, step) for step in (1, 2, 4, 8, 1))
        self.nearby_sentences = SegmentConvolution(_WIDTH, _WIDTH, 3)
        self.article = nn.Linear(_WIDTH, _WIDTH)
        self.first_mix, self.second_mix = nn.Linear(2 * _WIDTH, _WIDTH), nn.Linear(4 * _WIDTH, _WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(_WIDTH) for _ in range(3))
        self.dropout = QuickDropout(_DROPOUT)
        self.trait_dropout, self.vector_dropout = QuickDropout(_TRAIT_DROPOUT), nn.Dropout1d(_VECTOR_DROPOUT)

    def _embed(self, inputs: Inputs) -> Tensor:
        vectors = self.vector_dropout(word_vectors().index_select(0, inputs.vector_rows) * _VECTOR_LENGTH)
        kept = self.trait_dropout(torch.ones(len(inputs.trait_rows)))
        used, rows = inputs.trait_rows.unique(return_inverse=True)
        starts = Segments(inputs.traits_per_word).starts
        traits = functional.embedding_bag(rows, self.embedding(used), starts, mode="sum", per_sample_weights=kept)
        return self.dropout(self.projection(vectors) + traits)

    def _add(self, words: Tensor, change: Tensor) -> Tensor:
        return words + self.dropout(change.relu())

    def forward(self, inputs: Inputs) -> Tensor:
        sentences, articles = Segments(inputs.words_per_sentence), Segments(inputs.sentences_per_article)
        texts, words = Segments(articles.sum(sentences.lengths)), self._embed(inputs)
        *near, far, last = self.convolutions
        for convolution in near:
            words = self._add(words, convolution(words, texts))
        words = self.norms[0](words)

        gist = _mean(words, sentences)
        gist = self.nearby_sentences(gist, articles) + _spread(self.article(_mean(gist, articles)), articles)
        alike = _mean_of_alike(words, inputs.first_alike)
        words = self._add(words, _mix(self.first_mix, words, alike) + _spread(gist, sentences))
        words = self.norms[1](self._add(words, far(words, texts)))

        governor, alike = words.index_select(0, inputs.governor), _mean_of_alike(words, inputs.first_alike)
        sentence = _spread(_mean(words, sentences), sentences)
        words = self._add(words, _mix(self.second_mix, words, governor, alike, sentence))
        del governor, alike, sentence
        return self.norms[2](self._add(words, last(words, texts)))


class RoleNetwork(nn.Module):
    """Pool each candidate's mentions, score it, then score it again beside the article's other candidates."""

    def __init__(self, traits: int) -> None:
        super().__init__()
        roles = len(ROLES)
        self.reader, self.dropout = _Reader(traits), QuickDropout(_DROPOUT)
        self.word_logits = nn.Linear(_WIDTH, 2 * roles)
        self.mention = nn.Sequential(self.dropout, nn.Linear(3 * _WIDTH, _WIDTH), nn.ReLU())
        self.candidate = nn.Sequential(self.dropout, nn.Linear(2 * _WIDTH, _WIDTH), nn.ReLU())
        self.alone = nn.Linear(_WIDTH, roles)
        self.among = nn.Sequential(nn.Linear(2 * _WIDTH + 2 * roles, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, roles))
        # Few words and few candidates are values.
        nn.init.constant_(self.word_logits.bias, -4)
        nn.init.constant_(self.alone.bias, -2)

    def _pool(self, words: Tensor, inputs: Inputs) -> Tensor:
        first, last = inputs.mention_first, inputs.mention_last
        spans, values = Segments(last - first + 1), Segments(inputs.mentions_per_candidate)
        inside = _mean(words.index_select(0, first[spans.owner] + spans.position), spans)
        mentions = self.mention(torch.cat([words.index_select(0, first), words.index_select(0, last), inside], 1))
        return self.candidate(torch.cat([segment_max(mentions.float(), values), _mean(mentions.float(), values)], 1))

    def forward(self, inputs: Inputs) -> Logits:
        words, articles = self.reader(inputs), Segments(inputs.candidates_per_article)
        candidates = self._pool(words, inputs).float()
        alone = self.alone(self.dropout(candidates)).float()
        chances = alone.sigmoid() * inputs.may_have_role
        likeliest = _spread(segment_max(candidates * chances.amax(1, keepdim=True), articles), articles)
        behind_best = _spread(segment_max(chances, articles), articles) - chances
        rivals = (_spread(articles.sum(chances), articles) - chances).log1p()
        among = self.among(torch.cat([candidates, likeliest, 3 * behind_best, rivals], 1))
        return Logits(self.word_logits(words).float(), alone, alone + among)
