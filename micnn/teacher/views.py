"""What a network sees of the corpus in training: skimmed articles, some among unrelated news, and short excerpts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import torch
from torch import Tensor

from micnn.model.examples import Examples
from micnn.model.packing import Segments
from micnn.model.skimmer import Skimmer

# Each article is skimmed by its own bar, from this logit down, so that the network also copes without a skimmer.
_HIGHEST_BAR = -3.0
# The chance of unrelated news before an article, and of each of three pieces after it, in the tenth that gets any.
_PADDED_SHARE, _PIECE_CHANCES = 0.1, (0.3, 1.0, 1.0, 0.7, 0.7)
_SENTENCES_DROPPED = 0.1
_EXCERPTS_PER_ARTICLE = 0.25
_HEADLINE_SHARE = 0.4
# In an article on a planned protest, a protest word is likely, but not sure, to be about that one.
_ANNOUNCES = 0.75


class Views(NamedTuple):
    """Each view is the next so many `rows`, which number the sentences of the news. Targets are NaN where unknown."""

    lengths: Tensor
    rows: Tensor
    label: Tensor
    planned: Tensor
    mentions: Tensor
    key: Tensor


def joined(views: Iterable[Views]) -> Views:
    return Views(*map(torch.cat, zip(*views, strict=True)))


class Viewer:
    """Draws views at random. `has_protest_word` has a row for each sentence of the news."""

    def __init__(self, news: Examples, has_protest_word: Tensor, skimmer: Skimmer) -> None:
        self.news, self.has_protest_word, self.skimmer = news, has_protest_word, skimmer
        self.articles = news.packed.articles

    def labelled(self, times: int) -> Iterator[Views]:
        """View each labelled article so many times, and take excerpts from some."""
        chosen = (~self.news.label.isnan()).nonzero()[:, 0]
        for _ in range(times):
            yield self._whole(chosen)
            yield self._excerpts(chosen, round(_EXCERPTS_PER_ARTICLE * len(chosen)))

    def sentences(self, is_wanted: Tensor) -> Views:
        """View the wanted sentences of each article that has any. Out of their context, its labels do not hold."""
        lengths, rows = self.articles.sum(is_wanted.long()), is_wanted.nonzero()[:, 0]
        unknown = torch.full((int(lengths.count_nonzero()),), torch.nan)
        return Views(lengths[lengths > 0], rows, unknown, unknown, unknown, torch.full(rows.shape, torch.nan))

    def _whole(self, chosen: Tensor) -> Views:
        """No amount of unrelated news may hide a protest."""
        news, articles = self.news, self.articles
        bars = _HIGHEST_BAR - torch.empty(len(news)).exponential_()
        _, is_kept = self.skimmer.skim(news.packed, bars[articles.owner])
        may_go = (news.key == 0) & (articles.position > 0)
        is_kept &= ~may_go | (torch.rand(len(may_go)) >= _SENTENCES_DROPPED)
        unrelated = (news.mentions == 0).nonzero()[:, 0]
        pieces = unrelated[torch.randint(len(unrelated), (len(chosen), len(_PIECE_CHANCES)))]
        is_used = torch.rand(pieces.shape) < torch.tensor(_PIECE_CHANCES)
        is_used &= torch.rand(len(chosen), 1) < _PADDED_SHARE
        # Sentences count as unmarked by an article's first one, so an unmarked article must come first.
        is_used[:, 0] &= ~news.key[articles.starts[chosen]].isnan()
        pieces[:, 1], is_used[:, 1] = chosen, True
        parts, rows = articles.select(pieces[is_used])
        lengths, rows = Segments(is_used.sum(1)).sum(parts.sum(is_kept[rows].long())), rows[is_kept[rows]]
        return Views(lengths, rows, news.label[chosen], news.planned[chosen], news.mentions[chosen], news.key[rows])

    def _excerpts(self, chosen: Tensor, count: int) -> Views:
        """Take a few sentences around a telling one, some under their headline, so that a headline can be judged."""
        news, articles, (_, rows) = self.news, self.articles, self.articles.select(chosen)
        telling = rows[(self.has_protest_word | (news.key == 1) | (articles.position == 0))[rows]]
        anchors = telling[torch.randint(len(telling), (count,))]
        owner = articles.owner[anchors]
        first = articles.starts[owner]
        before, after = torch.empty(2, count).geometric_(0.5).long() - 1
        start, end = first.maximum(anchors - before), (first + articles.lengths[owner]).minimum(anchors + after + 1)
        has_headline = (start > first) & (torch.rand(count) < _HEADLINE_SHARE)
        runs = Segments(end - start + has_headline)
        rows = (start - has_headline.long())[runs.owner] + runs.position
        rows[runs.starts[has_headline]] = first[has_headline]
        # An excerpt of a protest article that holds no key sentence may or may not report the protest.
        has_key, is_negative = runs.sum(news.key[rows]) > 0, news.label[owner] == 0
        label = has_key.float().where(has_key | is_negative, torch.nan)
        planned = (label * 0).where(news.planned[owner] == 0, torch.nan)
        planned[(news.planned[owner] == 1) & self.has_protest_word[anchors]] = _ANNOUNCES
        return Views(runs.lengths, rows, label, planned, torch.full_like(label, torch.nan), news.key[rows])
