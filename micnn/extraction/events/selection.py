"""Choose the sentences that are worth parsing for the event record."""

from micnn.records import Analysis


def sentences_to_parse(analysis: Analysis) -> list[int]:
    """List, in order, the sentences that the event record is read from."""
    return [index for index, sentence in enumerate(analysis["sentences"]) if sentence["key"]]
