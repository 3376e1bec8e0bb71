"""Group a stream by the size of its items."""

from collections.abc import Callable, Iterable, Iterator


def batched_by_size[Item](items: Iterable[Item], size: Callable[[Item], int], limit: int) -> Iterator[list[Item]]:
    """End a batch once it reaches `limit`. Empty items count a little, so that they cannot pile up."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size(item) + 1
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
