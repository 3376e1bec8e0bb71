"""A first look at each sentence's words, which spares the network the many that plainly say nothing of a protest."""

from dataclasses import dataclass

from torch import Tensor
from torch.nn import functional

from micnn.model.packing import Packed

_LEAD_SENTENCES = 2
# When a protest took place is often told next to it, so a sentence this far above the bar brings its neighbours.
_WITH_NEIGHBOURS = 2.0


@dataclass(frozen=True)
class Skimmer:
    """A logistic regression on a sentence's words and stems. It passes logits above `bar`."""

    weights: Tensor
    bias: Tensor
    bar: Tensor

    def skim(self, packed: Packed, bar: Tensor | float | None = None) -> tuple[Tensor, Tensor]:
        """Return each sentence's logit, and whether it is worth reading."""
        starts = (packed.sentences.starts * packed.tokens.shape[1]).to(packed.tokens.dtype)
        weights = self.weights[:, None].to(starts.device)
        logits = functional.embedding_bag(packed.tokens.flatten(), weights, starts, mode="sum")[:, 0] + self.bias.item()
        above, position = logits - (self.bar.item() if bar is None else bar), packed.articles.position
        is_telling, follows = above > _WITH_NEIGHBOURS, position > 0
        is_neighbour = (is_telling.roll(1) & follows) | (is_telling & follows).roll(-1)
        return logits, (above > 0) | is_neighbour | (position < _LEAD_SENTENCES)
