from dataclasses import replace

import torch

from micnn.model.config import STANDARD
from micnn.model.network import Encoder
from micnn.model.packing import Packed, Segments
from micnn.teacher.hiding import hide_words, hiding_chances
from micnn.teacher.pretraining import pretrain
from micnn.text.tokens import PADDING, UNKNOWN, Vocabulary

WORDS, SENTENCES, LENGTH = 20, 300, 8


def last_loss(words):
    torch.manual_seed(0)
    shape = replace(STANDARD.network, dimensions=16, word_maps=16, gated=True, word_dropout=0.0)
    encoder = Encoder(shape, Vocabulary([str(word) for word in range(WORDS)]))
    torch.nn.init.normal_(encoder.embedding.weight[UNKNOWN + 1 :])
    tokens = torch.nn.functional.pad(words.reshape(-1, 1) + UNKNOWN + 1, (0, 2)).int()
    news = Packed(tokens, Segments(torch.full((SENTENCES,), LENGTH)), Segments(torch.tensor([SENTENCES])))
    settings, lines = replace(STANDARD.training, batch_size=60, learning_rate=0.03), []
    pretrain(encoder, news, torch.ones(SENTENCES, dtype=torch.bool), 80, settings, lambda _, line: lines.append(line))
    return float(lines[-1].split()[-1])


def test_hidden_words_are_guessed_from_their_neighbours_and_are_really_hidden():
    at_random = torch.randint(WORDS, (SENTENCES, LENGTH), generator=torch.Generator().manual_seed(0))
    in_order = (at_random[:, :1] + torch.arange(LENGTH)) % WORDS
    assert last_loss(in_order) < 1 < 2 < last_loss(at_random)


def test_a_hidden_word_stays_blank_when_others_are_forgotten():
    torch.manual_seed(0)
    tokens = torch.randint(UNKNOWN + 1, 500, (2_000, 3), dtype=torch.int32)
    news = Packed(tokens, Segments(torch.tensor([2_000])), Segments(torch.tensor([1])))
    blanked, hidden = hide_words(news, hiding_chances(news, 0.2))
    is_blank = (blanked.tokens == PADDING).all(1)
    assert 0.8 * len(hidden) < is_blank[hidden].sum() == is_blank.sum() < len(hidden)
    assert torch.equal(blanked.forget_words(1.0).tokens[:, 0] == UNKNOWN, ~is_blank)
