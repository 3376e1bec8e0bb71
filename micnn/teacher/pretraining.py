"""Teach the word convolutions the three languages before any label, by having them guess hidden words."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from micnn.model.config import TrainingConfig
from micnn.model.fitting import Progress, best_device
from micnn.model.network import Encoder
from micnn.model.optimizers import Descent
from micnn.model.packing import Packed, Segments
from micnn.model.precision import in_half_precision
from micnn.teacher.hiding import hide_words, hiding_chances

_MOST_HIDDEN, _PLAIN_SHARE = 0.22, 0.2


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


def pretrain(
    encoder: Encoder, news: Packed, is_telling: Tensor, steps: int, config: TrainingConfig, progress: Progress
) -> None:
    """Train `encoder` on batches of sentences drawn from the news, most of them among those marked `is_telling`."""
    chances = hiding_chances(news, _MOST_HIDDEN)
    telling, plain = is_telling.nonzero()[:, 0], round(config.batch_size * _PLAIN_SHARE)
    device = best_device()
    guesser = Guesser(encoder, len(chances)).to(device).train()
    descent = Descent(guesser, config, steps)
    for step in range(1, steps + 1):
        drawn = telling[torch.randint(len(telling), (config.batch_size - plain,))]
        drawn = torch.cat([drawn, torch.randint(len(is_telling), (plain,))])
        sentences = news.regroup(Segments(torch.tensor([len(drawn)])), drawn, config.max_words)
        batch, hidden = hide_words(sentences, chances)
        batch, words = batch.forget_words(config.unknown_word_rate), sentences.tokens[hidden, 0].long()
        with in_half_precision(device, config.half_precision):
            loss = guesser(batch.to(device), hidden.to(device), words.to(device))
        descent.step(loss)
        progress(step / steps, f"loss {loss.item():.1f}")
    encoder.cpu()
