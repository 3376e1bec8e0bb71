"""Errors and notices that are meant for the user."""

import sys


class MicnnError(Exception):
    """Something the user can mend. The message names the value and the remedy."""


class ArticleError(MicnnError):
    """One article cannot be analysed; the others can."""


def to_standard_error(message: str) -> None:
    print(message, file=sys.stderr)
