"""A first look at each sentence's words, which spares the network the many that plainly say nothing of a protest."""

from dataclasses import dataclass

from torch import Tensor
from torch.nn import functional

from micnn.model.packing import Packed

_LEAD_SENTENCES = 2
# A chance of about 2%: it passes 98% of key sentences and under a third of the words.
_READ_FROM = -4.5


@dataclass(frozen=True)
class Skimmer:
    """A logistic regression on a sentence's words, stems and endings."""

    weights: Tensor
    bias: Tensor

    def skim(self, packed: Packed, read_from: Tensor | float = _READ_FROM) -> tuple[Tensor, Tensor]:
        """Return each sentence's logit, and whether it is worth reading."""
        starts = (packed.sentences.starts * packed.tokens.shape[1]).to(packed.tokens.dtype)
        weights = self.weights[:, None].to(starts.device)
        logits = functional.embedding_bag(packed.tokens.flatten(), weights, starts, mode="sum")[:, 0] + self.bias.item()
        return logits, (logits > read_from) | (packed.articles.position < _LEAD_SENTENCES)
