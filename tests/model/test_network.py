from dataclasses import replace

import pytest
import torch

from micnn.model.config import PAPER, STANDARD
from micnn.model.layers import QuickDropout, SegmentConvolution, k_max
from micnn.model.network import MICNN
from micnn.model.optimizers import EPSILON, RHO, Descent, SparseAdadelta
from micnn.model.packing import Packed, Segments
from micnn.text.tokens import Vocabulary

GATED = replace(STANDARD, network=replace(STANDARD.network, word_layers=4, gated=True))
VOCABULARY = Vocabulary(list("abcdefgh"))


def random_network(config):
    network = MICNN(config, VOCABULARY)
    torch.nn.init.normal_(network.encoder.embedding.weight)
    return network.eval()


def random_articles(sentence_counts):
    articles = Segments(torch.tensor(sentence_counts))
    sentences = Segments(torch.randint(1, 12, (sum(sentence_counts),)))
    return Packed(torch.randint(VOCABULARY.word_rows, (len(sentences.owner), 3)), sentences, articles)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("k", [1, 2, 3])
def test_k_max_keeps_the_largest_values_in_order(k, seed):
    torch.manual_seed(seed)
    segments = Segments(torch.randint(1, 7, (6,)))
    values = torch.randint(-4, 5, (len(segments.owner), 3)).float()
    pooled = k_max(values, segments, k).view(6, k, 3)
    for index, rows in enumerate(values.split(segments.lengths.tolist())):
        for column, numbers in enumerate(rows.T.tolist()):
            kept = sorted(sorted(range(len(numbers)), key=lambda row: -numbers[row])[:k])
            assert pooled[index, :, column].tolist() == [numbers[row] for row in kept] + [0] * (k - len(kept))


@pytest.mark.parametrize(("window", "dilation"), [(5, 1), (3, 2)])
def test_packed_convolution_equals_one_segment_at_a_time(window, dilation):
    torch.manual_seed(0)
    layer, lengths, values = SegmentConvolution(4, 3, window, dilation), [1, 600, 2], torch.randn(603, 4)
    apart = [layer.filters(rows.T[None, :, None])[0, :, 0].T for rows in values.split(lengths)]
    torch.testing.assert_close(layer(values, Segments(torch.tensor(lengths))), torch.cat(apart))


def test_stacked_convolutions_equal_one_sentence_at_a_time():
    torch.manual_seed(0)
    encoder, lengths = random_network(GATED.network).encoder, [1, 700, 3, 5000, 250, 9]
    tokens = torch.randint(VOCABULARY.word_rows, (sum(lengths), 3))

    def alone(rows):
        maps = encoder.word_convolution.filters(encoder.embed(rows).T[None, :, None])
        for layer in encoder.wider_convolutions:
            maps = maps + torch.nn.functional.glu(layer.filters(maps), 1)
        return maps[0, :, 0].T

    together = encoder.words(Packed(tokens, Segments(torch.tensor(lengths)), Segments(torch.tensor([5]))))
    torch.testing.assert_close(together, torch.cat([alone(rows) for rows in tokens.split(lengths)]))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("config", [PAPER, STANDARD, GATED], ids=["paper", "standard", "gated"])
def test_scores_do_not_depend_on_the_batch(config, seed):
    torch.manual_seed(seed)
    network, batch = random_network(config.network), random_articles([1, 12, 2, 40])
    together, apart = network(batch), [network(batch.select(torch.tensor([index]))) for index in range(4)]
    torch.testing.assert_close(together.article, torch.cat([scores.article for scores in apart]))
    torch.testing.assert_close(together.sentence, torch.cat([scores.sentence for scores in apart]))


@pytest.mark.parametrize(("aggregation", "counts"), [("top-k", [1, 3]), ("max", [1, 1]), ("average", [4, 15])])
def test_an_article_scores_the_mean_of_its_key_sentences(aggregation, counts):
    torch.manual_seed(0)
    scores = random_network(replace(PAPER.network, aggregation=aggregation))(random_articles([4, 15]))
    sentences = scores.sentence.sigmoid().split([4, 15])
    expected = [some.topk(count).values.mean() for some, count in zip(sentences, counts, strict=True)]
    torch.testing.assert_close(scores.article.sigmoid(), torch.stack(expected))


@pytest.mark.parametrize("context", [True, False])
def test_only_context_lets_other_sentences_move_a_score(context):
    torch.manual_seed(0)
    network, article = random_network(replace(PAPER.network, context=context)), random_articles([8])
    alone = article.regroup(Segments(torch.tensor([1])), torch.tensor([0]))
    assert torch.isclose(network(article).sentence[0], network(alone).sentence[0], atol=1e-5) != context


def test_sparse_adadelta_equals_the_dense_one():
    torch.manual_seed(0)
    sparse, dense = (torch.nn.Embedding.from_pretrained(torch.ones(9, 2), False, sparse=flag) for flag in (True, False))
    optimizers = [SparseAdadelta(sparse.weight, 1.0), torch.optim.Adadelta(dense.parameters(), 1.0, RHO, EPSILON)]
    for rows in torch.randint(9, (30, 3)):
        for table, optimizer in zip((sparse, dense), optimizers, strict=True):
            optimizer.zero_grad()
            table(rows).square().sum().backward()
            optimizer.step()
    assert dense.weight.max() < 1
    torch.testing.assert_close(sparse.weight, dense.weight)


@pytest.mark.parametrize("optimizer", ["adadelta", "adam", "muon"])
def test_a_step_moves_every_weight(optimizer):
    torch.manual_seed(0)
    network = random_network(GATED.network).train()
    before = {name: weight.clone() for name, weight in network.named_parameters()}
    scores = network(random_articles([3, 12]))
    Descent(network, replace(GATED.training, optimizer=optimizer), 10).step((scores.article + scores.planned).sum())
    unmoved = {name for name, weight in network.named_parameters() if torch.equal(weight, before[name])}
    # A softmax ignores what is added to all its inputs.
    assert unmoved <= {"aggregation.attention.bias"}


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = QuickDropout(0.2)(torch.ones(999, 101))
    assert (dropped == 0).float().mean() == pytest.approx(0.2, abs=0.005)
    assert dropped.mean() == pytest.approx(1, abs=0.01)
