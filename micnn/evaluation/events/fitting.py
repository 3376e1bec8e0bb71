"""Train the network on the labelled articles."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from micnn.evaluation.events.examples import Example
from micnn.extraction.events.inputs import Inputs, join
from micnn.extraction.events.network import RoleNetwork
from micnn.extraction.events.ranking import Ranker
from micnn.model.config import TrainingConfig
from micnn.model.optimizers import Descent
from micnn.model.precision import in_half_precision

_FEWEST_ARTICLES = 5
_TRAINING = TrainingConfig(optimizer="muon", learning_rate=4.5e-3, embedding_rate=0.4, decay=True)
_EPOCHS, _BATCH = 6, 16
# Tagging words is only practice: it teaches the reader more than the candidates alone could.
_WORD_WEIGHT = 0.6


def _loss(network: RoleNetwork, batch: Sequence[tuple[Inputs, Tensor, Tensor]]) -> Tensor:
    articles, words, candidates = zip(*batch, strict=True)
    inputs, verdicts = join(articles), torch.cat(candidates)
    with in_half_precision(verdicts.device):
        logits = network(inputs)
    loss = _WORD_WEIGHT * cross_entropy(logits.words, torch.cat(words), reduction="sum")
    for scores in (logits.alone, logits.candidates):
        loss = loss + cross_entropy(scores, verdicts, inputs.may_have_role, reduction="sum")
    return loss / (2 * _BATCH)


def train(examples: Sequence[Example]) -> Ranker:
    """Train a new ranker."""
    torch.manual_seed(0)
    seen = Counter(trait for example in examples for trait in set(chain(*example.traits)))
    ranker = Ranker(sorted(trait for trait, articles in seen.items() if articles >= _FEWEST_ARTICLES))
    encoded = [(example.inputs(ranker), *example.answers()) for example in examples]
    batches = [batch.tolist() for _ in range(_EPOCHS) for batch in torch.randperm(len(encoded)).split(_BATCH)]
    descent = Descent(ranker.network.train(), _TRAINING, len(batches))
    for batch in batches:
        descent.step(_loss(ranker.network, [encoded[index] for index in batch]))
    ranker.network.eval()
    return ranker
