"""On invented articles: these check that the steps work, and measure nothing."""

import torch

from micnn.model.committee import read_together
from micnn.model.packing import pack
from micnn.model.storage import load_model
from micnn.samples import load_samples
from micnn.text.document import read_document


def test_only_unsure_articles_get_the_mean_of_all_readers():
    model = load_model()
    sentences = [text for sample in load_samples() for text in read_document(sample.text).sentences]
    packed = pack([read_document(f"{text} {text}", "en") for text in sentences], model.vocabulary)
    first, *others = (read_together(network, [], packed) for network in (model.network, *model.second_readers))
    together = read_together(model.network, model.second_readers, packed)
    is_unsure = (first.article.abs() < 4) | (first.planned.abs() < 1.5)
    assert 0 < is_unsure.sum() < len(packed)
    for part, is_reread in enumerate([is_unsure, is_unsure, is_unsure[packed.articles.owner]]):
        mean = torch.stack([opinion[part] for opinion in (first, *others)]).mean(0)
        torch.testing.assert_close(together[part], mean.where(is_reread, first[part]), atol=0.05, rtol=0)


def test_the_readers_hold_one_table_of_word_vectors():
    model = load_model()
    networks = [model.network, *model.second_readers]
    assert len({network.encoder.embedding.weight.data_ptr() for network in networks}) == 1 < len(networks)
