"""Convolution and pooling over packed segments."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from micnn.model.packing import Segments

# The gradient of many short strips is much quicker than that of one long line.
_STRIP = 256


class Strips:
    """Segments in a line with gaps of zeros between them, cut into overlapping strips.

    `reaches` holds how far to either side each convolution that will run over the strips sees.
    """

    def __init__(self, segments: Segments, reaches: Sequence[int]) -> None:
        gap, overlap, count = max(reaches), sum(reaches), len(segments.owner)
        rows = torch.arange(count, device=segments.owner.device)
        places = rows + segments.owner * gap
        length = -(-(count + len(segments) * gap) // _STRIP) * _STRIP
        # Each place names the row that fills it; the gaps name an added row of zeros.
        line = rows.new_full((length + 2 * overlap,), count).index_copy_(0, places + overlap, rows)
        self._sources = line.unfold(0, _STRIP + 2 * overlap, _STRIP)
        self._homes = places + overlap * (1 + 2 * (places // _STRIP))
        self.is_filled = self._sources[:, :, None] < count

    def spread(self, values: Tensor) -> Tensor:
        """Turn (rows, channels) into (strips, places, channels)."""
        spaced = functional.pad(values, (0, 0, 0, 1)).index_select(0, self._sources.flatten())
        return spaced.view(*self._sources.shape, -1)

    def gather(self, strips: Tensor) -> Tensor:
        """Undo `spread`."""
        return strips.flatten(0, 1).index_select(0, self._homes)


class SegmentConvolution(nn.Module):
    """A sliding window that sees zeros, never the neighbour, past either end of a segment."""

    def __init__(self, inputs: int, maps: int, window: int, dilation: int = 1) -> None:
        super().__init__()
        self.reach = window // 2 * dilation
        # In two dimensions, channels-last memory is exactly our (rows, channels), so nothing is transposed.
        self.filters = nn.Conv2d(inputs, maps, (1, window), padding=(0, self.reach), dilation=(1, dilation))

    def slide(self, strips: Tensor) -> Tensor:
        return self.filters(strips[:, None].permute(0, 3, 1, 2)).permute(0, 2, 3, 1).flatten(1, 2)

    def forward(self, values: Tensor, segments: Segments) -> Tensor:
        strips = Strips(segments, [self.reach])
        return strips.gather(self.slide(strips.spread(values)))


class QuickDropout(nn.Dropout):
    """Dropout that cuts four 16-bit draws from each random number, which on the CPU is much quicker."""

    def forward(self, values: Tensor) -> Tensor:
        if not (self.training and self.p):
            return values
        bits = torch.empty(-(-values.numel() // 4), dtype=torch.int64, device=values.device).random_(-(2**63), None)
        is_kept = bits.view(torch.int16)[: values.numel()].view_as(values) >= round(self.p * 2**16) - 2**15
        return values * is_kept.to(values.dtype).div_(1 - self.p)


def segment_max(values: Tensor, segments: Segments) -> Tensor:
    """Take each column's largest value in each segment."""
    owner = segments.owner[:, None].expand_as(values)
    return values.new_full((len(segments), values.shape[1]), -torch.inf).scatter_reduce_(0, owner, values, "amax")


def k_max(values: Tensor, segments: Segments, k: int) -> Tensor:
    """Keep each column's k largest values in each segment, in their order. Short segments end in zeros."""
    if k == 1:
        return segment_max(values, segments)
    with torch.no_grad():
        left = values.to(torch.float32, copy=True)
        from_the_end = (segments.lengths[segments.owner] - segments.position).float()[:, None]
        ends = (segments.starts + segments.lengths)[:, None]
        picks = []
        for _ in range(k):
            is_largest = left.eq(segment_max(left, segments).index_select(0, segments.owner))
            picks.append(ends - segment_max(from_the_end * is_largest, segments).long())
            left.scatter_(0, picks[-1], -torch.inf)
        present = (torch.arange(k, device=values.device) < segments.lengths[:, None])[:, :, None]
        rows = torch.stack(picks, 1).masked_fill(~present, len(values) - 1).sort(1).values
    return (values.gather(0, rows.flatten(0, 1)).view_as(rows) * present).flatten(1)


def ranks(scores: Tensor, segments: Segments) -> Tensor:
    """Rank each row within its segment; the highest score has rank 0."""
    by_score = scores.argsort(descending=True, stable=True)
    order = by_score[segments.owner[by_score].argsort(stable=True)]
    return torch.empty_like(order).index_copy_(0, order, segments.position)


def segment_softmax(scores: Tensor, segments: Segments) -> Tensor:
    weights = (scores - segment_max(scores.detach()[:, None], segments)[segments.owner, 0]).exp()
    return weights / segments.sum(weights)[segments.owner]
