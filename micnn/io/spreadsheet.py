"""CSV that Excel opens with its accents, and in which a text is never run as a formula."""

import csv
import io
import re
from collections.abc import Iterable
from typing import IO, TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NEGATIVE_NUMBER = re.compile(r"-\d+(?:[.,]\d+)?")


def formula_safe(value: Any) -> Any:
    is_formula = isinstance(value, str) and _FORMULA.match(value) and not _NEGATIVE_NUMBER.fullmatch(value)
    return f"'{value}" if is_formula else value


def write_csv(rows: Iterable[Iterable[Any]], file: IO[bytes]) -> None:
    """Write rows, the header among them. An apostrophe goes before any text that starts like a formula."""
    text = io.TextIOWrapper(file, "utf-8-sig", "replace", newline="")
    csv.writer(text).writerows(map(formula_safe, row) for row in rows)
    text.detach()


def csv_bytes(table: pd.DataFrame) -> bytes:
    """Give a table, without its index, as the content of a CSV download."""
    file = io.BytesIO()
    cells = table.astype(object).where(table.notna(), None)
    write_csv([table.columns, *cells.itertuples(index=False, name=None)], file)
    return file.getvalue()
