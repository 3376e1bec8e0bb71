"""What a network sees of the corpus in training: skimmed articles, some among unrelated news, and short excerpts."""

from collections.abc import Iterator

import torch
from torch import Tensor

from micnn.model.config import TrainingConfig
from micnn.model.examples import Examples
from micnn.model.packing import Segments
from micnn.model.skimmer import Skimmer
from micnn.teacher.hiding import hide_words, hiding_chances

# Each article is skimmed by its own bar, from this logit down, so that the network also copes without a skimmer.
_HIGHEST_BAR = -3.0
# The chance of unrelated news before an article, and of each of three pieces after it, in the tenth that gets any.
_PADDED_SHARE, _PIECE_CHANCES = 0.1, (0.3, 1.0, 1.0, 0.7, 0.7)
# With words and sentences missing, more epochs go by before the network knows the articles by heart.
_MOST_HIDDEN, _SENTENCES_DROPPED = 0.12, 0.1
_EXCERPTS_PER_ARTICLE = 0.25
_HEADLINE_SHARE = 0.4
# In an article on a planned protest, a protest word is likely, but not sure, to be about that one.
_ANNOUNCES = 0.75


class Views:
    """`has_protest_word` marks sentences of the examples that the views will be drawn from."""

    def __init__(self, has_protest_word: Tensor, skimmer: Skimmer) -> None:
        self.has_protest_word, self.skimmer = has_protest_word, skimmer

    def __call__(self, examples: Examples, config: TrainingConfig) -> Iterator[Examples]:
        articles, device = examples.packed.articles, examples.label.device
        with device:
            has_word = self.has_protest_word.to(device)
            bars = _HIGHEST_BAR - torch.empty(len(examples)).exponential_()
            _, is_kept = self.skimmer.skim(examples.packed, bars[articles.owner])
            may_go = (examples.key == 0) & (articles.position > 0)
            is_kept &= ~may_go | (torch.rand(len(is_kept)) >= _SENTENCES_DROPPED)
            chances = hiding_chances(examples.packed, _MOST_HIDDEN)
            anchors = (has_word | (examples.key == 1) | (articles.position == 0)).nonzero()[:, 0]
            unrelated = (examples.mentions == 0).nonzero()[:, 0]
            order = torch.randperm(len(examples))
        for chosen in order.split(config.batch_size):
            with device:
                whole = _whole(examples, chosen, unrelated, is_kept)
                drawn = anchors[torch.randint(len(anchors), (round(len(chosen) * _EXCERPTS_PER_ARTICLE) + 1,))]
                excerpts = _excerpts(examples, drawn, has_word)
            lengths, rows, label, planned, mentions = map(torch.cat, zip(whole, excerpts, strict=True))
            packed, _ = hide_words(examples.packed.regroup(Segments(lengths), rows, config.max_words), chances)
            yield Examples(packed.forget_words(config.unknown_word_rate), label, planned, mentions, examples.key[rows])


def _whole(examples: Examples, chosen: Tensor, unrelated: Tensor, is_kept: Tensor) -> tuple[Tensor, ...]:
    """Return lengths, sentences and the articles' targets. No amount of unrelated news may hide a protest."""
    pieces = unrelated[torch.randint(len(unrelated), (len(chosen), len(_PIECE_CHANCES)))]
    is_used = (torch.rand(len(chosen), 1) < _PADDED_SHARE) & (torch.rand(pieces.shape) < torch.tensor(_PIECE_CHANCES))
    # Sentences count as unmarked by an article's first one, so an unmarked article must come first.
    is_used[:, 0] &= ~examples.key[examples.packed.articles.starts[chosen]].isnan()
    pieces[:, 1], is_used[:, 1] = chosen, True
    parts, rows = examples.packed.articles.select(pieces[is_used])
    lengths = Segments(is_used.sum(1)).sum(parts.sum(is_kept[rows].long()))
    return lengths, rows[is_kept[rows]], examples.label[chosen], examples.planned[chosen], examples.mentions[chosen]


def _excerpts(examples: Examples, anchors: Tensor, has_word: Tensor) -> tuple[Tensor, ...]:
    """Take a few sentences around each anchor, some under their headline, so that a bare headline can be judged."""
    articles = examples.packed.articles
    owner = articles.owner[anchors]
    first = articles.starts[owner]
    before, after = torch.empty(2, len(anchors)).geometric_(0.5).long() - 1
    start, end = first.maximum(anchors - before), (first + articles.lengths[owner]).minimum(anchors + after + 1)
    has_headline = (start > first) & (torch.rand(len(anchors)) < _HEADLINE_SHARE)
    runs = Segments(end - start + has_headline)
    rows = (start - has_headline.long())[runs.owner] + runs.position
    rows[runs.starts[has_headline]] = first[has_headline]
    # An excerpt of a protest article that holds no key sentence may or may not report the protest.
    has_key, is_negative = runs.sum(examples.key[rows]) > 0, examples.label[owner] == 0
    label = has_key.float().where(has_key | is_negative, torch.nan)
    planned = (label * 0).where(examples.planned[owner] == 0, torch.nan)
    planned[(examples.planned[owner] == 1) & has_word[anchors]] = _ANNOUNCES
    return runs.lengths, rows, label, planned, torch.full_like(label, torch.nan)
