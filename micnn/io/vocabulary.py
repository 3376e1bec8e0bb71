"""What files call things, in every language at once: a Spanish table may hold English news."""

from functools import cache
from itertools import zip_longest

from micnn.languages import LANGUAGES, facts


@cache
def words(section: str, name: str) -> tuple[str, ...]:
    """List the words for one thing, with each language's likeliest first."""
    ranks = zip_longest(*(facts(code, "files")[section][name] for code in LANGUAGES))
    return tuple(dict.fromkeys(word for rank in ranks for word in rank if word))
