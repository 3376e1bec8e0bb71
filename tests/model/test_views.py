import pytest
import torch

from micnn.model.config import STANDARD
from micnn.model.examples import Examples
from micnn.model.packing import Packed, Segments
from micnn.model.skimmer import Skimmer
from micnn.teacher.views import Views


@pytest.mark.parametrize("seed", range(3))
def test_a_view_is_labelled_a_protest_exactly_when_it_holds_a_key_sentence(seed):
    torch.manual_seed(seed)
    articles = Segments(torch.randint(1, 30, (200,)))
    count = len(articles.owner)
    key = (torch.rand(count) < 0.04).float()
    packed = Packed(key.int()[:, None].repeat(1, 3), Segments(torch.ones(count, dtype=torch.long)), articles)
    label = (articles.sum(key) > 0).float()
    examples = Examples(packed, label, torch.zeros(200), label, key)
    skimmer = Skimmer(torch.tensor([0.0, 3.0]), torch.tensor([-5.0]), torch.tensor([-4.0]))
    batches = list(Views(torch.rand(count) < 0.1, skimmer)(examples, STANDARD.training))
    labels = torch.cat([batch.label for batch in batches])
    holds_key = torch.cat([batch.packed.articles.sum(batch.key) > 0 for batch in batches])
    assert torch.equal(labels == 1, holds_key)
    assert (~labels.isnan()).sum() > len(examples)
