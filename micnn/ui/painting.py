"""Get an answer on the screen before the slower things that follow it."""

import time

_PAINT_SECONDS = 0.1


def let_paint() -> None:
    """Pause, so that what was just drawn is sent and painted before a chart keeps the browser busy."""
    time.sleep(_PAINT_SECONDS)
