"""The multiple-instance CNN of Wang et al. (2016), with optional additions."""

from collections.abc import Iterable
from typing import NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from micnn.model.config import NetworkConfig
from micnn.model.layers import QuickDropout, SegmentConvolution, Strips, k_max, ranks, segment_max, segment_softmax
from micnn.model.packing import Packed, Segments
from micnn.model.precision import in_working_precision
from micnn.text.tokens import Vocabulary

# Gated layers widen their window twice, and then start again from neighbouring words.
_DILATIONS_IN_TURN = 3
# oneDNN keeps a plan for each shape that it meets, and between the plans of many shapes the heap wastes a gigabyte.
_STRIPS_AT_ONCE = 16


class Scores(NamedTuple):
    """Logits for each article and each sentence, and the vectors that the sentence logits came from."""

    article: Tensor
    planned: Tensor | None
    sentence: Tensor
    vectors: Tensor


def key_counts(articles: Segments, share: float) -> Tensor:
    """The paper's |K|: how many of each article's sentences are key."""
    return (articles.lengths.double() * share + 1e-9).long().clamp(min=1)


class Encoder(nn.Module):
    """Words to a local vector for each sentence, and those to a context vector for each article."""

    def __init__(self, config: NetworkConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config
        rows = vocabulary.rows if config.affixes else vocabulary.word_rows
        self.embedding = nn.Embedding.from_pretrained(torch.zeros(rows, config.dimensions), freeze=False, sparse=True)
        self.activation = nn.Tanh() if config.activation == "tanh" else nn.ReLU(inplace=True)
        self.word_dropout = QuickDropout(config.word_dropout)
        self.word_convolution = SegmentConvolution(config.dimensions, config.word_maps, config.word_window)
        maps, turn = (
            (2 * config.word_maps, _DILATIONS_IN_TURN) if config.gated else (config.word_maps, config.word_layers)
        )
        self.wider_convolutions = nn.ModuleList(
            SegmentConvolution(config.word_maps, maps, config.word_window, dilation=2 ** (depth % turn))
            for depth in range(1, config.word_layers)
        )
        self.first_activation = nn.Identity() if config.gated else self.activation
        self.wider_activation = nn.GLU() if config.gated else self.activation
        self.local_size = config.word_maps * config.word_k
        self.context_size = config.sentence_maps * config.sentence_k if config.context else 0
        if config.positions:
            self.position = nn.Parameter(torch.zeros(config.positions, self.local_size))
        if config.context:
            self.sentence_convolution = SegmentConvolution(
                self.local_size, config.sentence_maps, config.sentence_window
            )

    def embed(self, tokens: Tensor) -> Tensor:
        rows, table = tokens if self.config.affixes else tokens[:, :1], self.embedding.weight
        if self.training:
            # With each row looked up once, the sparse gradient has no repeats to merge.
            used, rows = rows.unique(return_inverse=True)
            table = self.embedding(used)
        return in_working_precision(functional.embedding_bag(rows, table, mode="sum"))

    def _convolve(self, strips: Tensor, is_filled: Tensor) -> Tensor:
        maps = self.first_activation(self.word_convolution.slide(strips))
        if self.wider_convolutions:
            is_filled = is_filled.to(maps.dtype)
            maps = maps * is_filled
            for convolution in cast(Iterable[SegmentConvolution], self.wider_convolutions):
                # addcmul would do this in one step, and takes twice as long over bfloat16.
                maps = (maps + self.wider_activation(convolution.slide(maps))).mul_(is_filled)
        return maps

    def words(self, batch: Packed) -> Tensor:
        """Give each word a vector for what the convolutions see around it."""
        convolutions = cast(Iterable[SegmentConvolution], (self.word_convolution, *self.wider_convolutions))
        strips = Strips(batch.sentences, [convolution.reach for convolution in convolutions])
        spread = strips.spread(self.word_dropout(self.embed(batch.tokens)))
        if self.training:
            return strips.gather(self._convolve(spread, strips.is_filled))
        pieces = zip(spread.split(_STRIPS_AT_ONCE), strips.is_filled.split(_STRIPS_AT_ONCE), strict=True)
        return strips.gather(torch.cat([self._convolve(*piece) for piece in pieces]))

    def local(self, batch: Packed) -> Tensor:
        local = k_max(self.words(batch), batch.sentences, self.config.word_k)
        if self.config.positions:
            local = local + functional.embedding(
                batch.articles.position.clamp(max=self.config.positions - 1), self.position
            )
        return local

    def context(self, local: Tensor, articles: Segments) -> tuple[Tensor, Tensor]:
        """Return what the convolution sees around each sentence, and its k-max over each article."""
        neighbours = self.activation(self.sentence_convolution(local, articles))
        return neighbours, k_max(neighbours, articles, self.config.sentence_k)


class LearnedAggregation(nn.Module):
    """Weigh the best sentence, the amount of evidence and what the likeliest sentences say."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.attention = nn.Linear(size, 1)
        self.judge = nn.Sequential(nn.Linear(2 * size + 1, size), nn.ReLU(), nn.Linear(size, 2))

    def forward(self, logits: Tensor, vectors: Tensor, articles: Segments) -> tuple[Tensor, Tensor]:
        weights = segment_softmax(logits + self.attention(vectors)[:, 0], articles)
        evidence = articles.sum(logits.sigmoid()).log1p()[:, None]
        summary = torch.cat([articles.sum(vectors * weights[:, None]), segment_max(vectors, articles), evidence], 1)
        correction, planned = self.judge(summary).float().unbind(1)
        return segment_max(logits[:, None], articles)[:, 0] + correction, planned


class MICNN(nn.Module):
    calibration: Tensor

    def __init__(self, config: NetworkConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config
        self.encoder = Encoder(config, vocabulary)
        self.sentence_dropout = nn.Dropout(config.sentence_dropout)
        size = self.encoder.local_size + self.encoder.context_size
        if config.hidden:
            self.hidden = nn.Sequential(nn.Linear(size + config.sentence_maps, config.hidden), nn.ReLU())
            size = config.hidden
        self.sentence_logit = nn.Linear(size, 1)
        if config.aggregation == "learned":
            self.aggregation = LearnedAggregation(size)
        # Slope and offset of the article, planned and sentence logits.
        self.register_buffer("calibration", torch.tensor([[1.0, 0.0]] * 3))

    def in_context(self, local: Tensor, articles: Segments) -> Tensor:
        """Join each sentence's local vector to its article's context."""
        if not self.config.context:
            return self.sentence_dropout(local)
        neighbours, context = self.encoder.context(local, articles)
        parts = [local, context.index_select(0, articles.owner)]
        if self.config.hidden:
            return self.hidden(self.sentence_dropout(torch.cat([*parts, neighbours], 1)))
        return self.sentence_dropout(torch.cat(parts, 1))

    def _mean_of_key_sentences(self, logits: Tensor, articles: Segments) -> Tensor:
        counts = {
            "max": torch.ones_like(articles.lengths),
            "average": articles.lengths,
            "top-k": key_counts(articles, self.config.key_share),
        }[self.config.aggregation]
        is_key = ranks(logits.detach(), articles) < counts[articles.owner]
        # The logit of the mean probability, from both tails so that neither rounds to zero.
        tiny = torch.finfo(logits.dtype).tiny
        yes, no = (articles.sum(side.sigmoid() * is_key).add(tiny).log() for side in (logits, -logits))
        return yes - no

    def judge(self, vectors: Tensor, articles: Segments) -> Scores:
        logits = self.sentence_logit(vectors)[:, 0].float()
        if self.config.aggregation == "learned":
            article, planned = self.aggregation(logits, vectors, articles)
            return Scores(article, planned, logits, vectors)
        return Scores(self._mean_of_key_sentences(logits, articles), None, logits, vectors)

    def forward(self, batch: Packed) -> Scores:
        return self.judge(self.in_context(self.encoder.local(batch), batch.articles), batch.articles)
