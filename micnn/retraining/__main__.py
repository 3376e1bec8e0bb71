"""The training process: carry out the order in a job's folder, and keep its progress there."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from micnn.errors import MicnnError
from micnn.retraining.files import read_record, write_record
from micnn.retraining.job import ORDER, PROGRESS

_SECONDS_BETWEEN_REPORTS = 0.3


def run(folder: Path) -> None:
    order = read_record(folder / ORDER)
    assert order is not None
    # The copy of the user's articles goes at once, so that a killed job does not leave it behind.
    (folder / ORDER).unlink()
    reported = 0.0

    def report(share: float, message: str) -> None:
        nonlocal reported
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            # Windows refuses to replace a file while the page reads it; the next report makes up for it.
            with suppress(PermissionError):
                write_record(folder / PROGRESS, share=share, message=message)

    report(0.0, "Loading the shipped model")
    import pandas as pd

    from micnn.model.storage import save_model
    from micnn.retraining.fine_tuning import fine_tune
    from micnn.retraining.shelf import comparison_file

    destination, draft = Path(order["model"]), folder / "model"
    try:
        in_use = order["in_use"] and Path(order["in_use"])
        model, comparison = fine_tune(pd.DataFrame(order.pop("corpus")), order["source"], in_use, report)
        save_model(model, draft)
        destination.parent.mkdir(exist_ok=True)
        comparison.save(comparison_file(destination))
        # A model appears whole or not at all.
        draft.rename(destination)
        write_record(folder / PROGRESS, share=1.0, message="Done")
    except (MicnnError, OSError) as error:
        write_record(folder / PROGRESS, share=0.0, message=str(error), failed=True)


if __name__ == "__main__":
    run(Path(sys.argv[1]))
