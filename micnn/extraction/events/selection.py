"""Choose the sentences that are worth parsing for the event record."""

from micnn.records import Analysis


def sentences_to_parse(analysis: Analysis) -> list[int]:
    """List the key sentences. The others are read with the lexicon alone: parsing them measures no better."""
    return [index for index, sentence in enumerate(analysis["sentences"]) if sentence["key"]]
