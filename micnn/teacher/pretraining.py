"""Teach the word convolutions the three languages before any label, by having them guess hidden words."""

from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from micnn.model.config import TrainingConfig
from micnn.model.fitting import Progress, best_device
from micnn.model.network import Encoder
from micnn.model.optimizers import Descent
from micnn.model.packing import Packed, Segments
from micnn.model.precision import in_half_precision
from micnn.text.tokens import PADDING, UNKNOWN

_MOST_HIDDEN, _LEFT_IN_SIGHT = 0.22, 0.1
# A word commoner than this share of the text is hidden less often, or "the" would be most of the lesson.
_COMMON = 0.012
_PLAIN_SHARE = 0.2


class Guesser(nn.Module):
    def __init__(self, encoder: Encoder, words: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.projection = nn.Linear(encoder.config.word_maps, encoder.config.dimensions)
        answers = encoder.embedding.weight[:words].detach() / 2
        self.embedding = nn.Embedding.from_pretrained(answers, freeze=False, sparse=True)

    def forward(self, batch: Packed, hidden: Tensor, words: Tensor) -> Tensor:
        """Return the loss of picking each hidden word from all those hidden in the batch."""
        choices, answers = words.unique(return_inverse=True)
        guesses = self.projection(self.encoder.words(batch).index_select(0, hidden))
        return functional.cross_entropy((guesses @ self.embedding(choices).T).float(), answers)


def _hide_words(batch: Packed, chances: Tensor, unknown_word_rate: float) -> tuple[Packed, Tensor, Tensor]:
    tokens = batch.tokens.clone()
    hidden = (torch.rand(len(tokens)) < chances[tokens[:, 0]]).nonzero()[:, 0]
    words = tokens[hidden, 0].long()
    tokens[:, 0].masked_fill_(torch.rand(len(tokens)) < unknown_word_rate, UNKNOWN)
    tokens[hidden[torch.rand(len(hidden)) >= _LEFT_IN_SIGHT]] = PADDING
    return replace(batch, tokens=tokens), hidden, words


def pretrain(
    encoder: Encoder, news: Packed, is_telling: Tensor, steps: int, config: TrainingConfig, progress: Progress
) -> None:
    """Train `encoder` on batches of sentences drawn from the news, most of them among those marked `is_telling`."""
    uses = torch.bincount(news.tokens[:, 0])
    chances = _MOST_HIDDEN * (_COMMON * uses.sum() / uses).pow(0.4).clamp(max=1)
    chances[: UNKNOWN + 1] = 0
    telling, plain = is_telling.nonzero()[:, 0], round(config.batch_size * _PLAIN_SHARE)
    device = best_device()
    guesser = Guesser(encoder, len(uses)).to(device).train()
    descent = Descent(guesser, config, steps)
    for step in range(1, steps + 1):
        drawn = telling[torch.randint(len(telling), (config.batch_size - plain,))]
        drawn = torch.cat([drawn, torch.randint(len(is_telling), (plain,))])
        sentences = news.regroup(Segments(torch.tensor([len(drawn)])), drawn, config.max_words)
        batch, hidden, words = _hide_words(sentences, chances, config.unknown_word_rate)
        with in_half_precision(device, config.half_precision):
            loss = guesser(batch.to(device), hidden.to(device), words.to(device))
        descent.step(loss)
        progress(step / steps, f"loss {loss.item():.1f}")
    encoder.cpu()
