"""Choose the sentences that are worth parsing for the event record."""

from micnn.records import Analysis

_LEAD_SENTENCES = 4
# A shorter sentence at the top is a headline, a byline or a dateline.
_LEAD_LENGTH = range(110, 400)


def sentences_to_parse(analysis: Analysis) -> list[int]:
    """List, in order, the key sentences and the lead, which names who and where even when it is not key."""
    sentences = analysis["sentences"]
    key = {index for index, sentence in enumerate(sentences) if sentence["key"]}
    leads = [
        index for index, sentence in enumerate(sentences[:_LEAD_SENTENCES]) if len(sentence["text"]) in _LEAD_LENGTH
    ]
    return sorted(key | set(leads[:1])) if key else []
