import pytest
import torch

from micnn.model.examples import Examples
from micnn.model.packing import Packed, Segments
from micnn.model.skimmer import Skimmer
from micnn.teacher.views import Viewer, joined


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
    views = joined(Viewer(examples, torch.rand(count) < 0.1, skimmer).labelled(2))
    assert torch.equal(views.label == 1, Segments(views.lengths).sum(key[views.rows]) > 0)
    assert torch.equal(views.label[:200], label)
    assert len(views.label) == 500
    assert views.lengths.min() >= 1
