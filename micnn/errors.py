"""Errors whose message is meant for the user."""


class MicnnError(Exception):
    """Something the user can mend. The message names the value and the remedy."""


class ArticleError(MicnnError):
    """One article cannot be analysed; the others can."""
