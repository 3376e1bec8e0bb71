"""Articles as one run of tokens, end to end, with no padding."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from micnn.text.document import Document
from micnn.text.tokens import PADDING, ROWS_PER_TOKEN, UNKNOWN, Vocabulary


class Segments:
    """Consecutive runs of rows: the tokens of each sentence, or the sentences of each article."""

    def __init__(self, lengths: Tensor) -> None:
        self.lengths = lengths

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def starts(self) -> Tensor:
        return self.lengths.cumsum(0) - self.lengths

    @cached_property
    def owner(self) -> Tensor:
        """Each row's segment."""
        return torch.repeat_interleave(self.lengths)

    @cached_property
    def position(self) -> Tensor:
        """Each row's place in its segment."""
        return torch.arange(len(self.owner), device=self.lengths.device) - self.starts[self.owner]

    def sum(self, values: Tensor) -> Tensor:
        return values.new_zeros(len(self), *values.shape[1:]).index_add(0, self.owner, values)

    def select(self, chosen: Tensor, limit: int | None = None) -> tuple[Segments, Tensor]:
        """Take some segments, each cut to `limit` rows. Returns them and the rows that they hold."""
        lengths = self.lengths[chosen]
        taken = Segments(lengths if limit is None else lengths.clamp(max=limit))
        return taken, self.starts[chosen][taken.owner] + taken.position


@dataclass(frozen=True)
class Packed:
    tokens: Tensor
    sentences: Segments
    articles: Segments

    def __len__(self) -> int:
        return len(self.articles)

    def to(self, device: torch.device) -> Packed:
        sentences, articles = (Segments(part.lengths.to(device)) for part in (self.sentences, self.articles))
        return Packed(self.tokens.to(device), sentences, articles)

    def regroup(self, articles: Segments, sentence_rows: Tensor, max_words: int | None = None) -> Packed:
        """Make new articles out of the given sentences."""
        sentences, token_rows = self.sentences.select(sentence_rows, max_words)
        return Packed(self.tokens.index_select(0, token_rows), sentences, articles)

    def select(self, chosen: Tensor) -> Packed:
        return self.regroup(*self.articles.select(chosen))

    def keep(self, is_kept: Tensor) -> Packed:
        """Leave out the sentences that are not marked."""
        return self.regroup(Segments(self.articles.sum(is_kept.long())), is_kept.nonzero()[:, 0])

    def forget_words(self, rate: float) -> Packed:
        """Make some words unknown, so that the network learns to read stems and endings."""
        tokens = self.tokens.clone()
        is_forgotten = torch.rand(len(tokens), device=tokens.device) < rate
        tokens[:, 0].masked_fill_(is_forgotten & (tokens[:, 0] != PADDING), UNKNOWN)
        return Packed(tokens, self.sentences, self.articles)


def pack(documents: Iterable[Document], vocabulary: Vocabulary) -> Packed:
    """Encode documents and lay them end to end."""
    encoded: list[bytes] = []
    sentence_counts = []
    for document in documents:
        encoded.extend(map(vocabulary.encode, document.sentences))
        sentence_counts.append(len(document.spans))
    tokens = np.frombuffer(bytearray().join(encoded), np.int32).reshape(-1, ROWS_PER_TOKEN)
    token_counts = np.fromiter(map(len, encoded), np.int64, len(encoded)) // (ROWS_PER_TOKEN * tokens.itemsize)
    return Packed(
        torch.from_numpy(tokens),
        Segments(torch.from_numpy(token_counts)),
        Segments(torch.tensor(sentence_counts, dtype=torch.int64)),
    )
