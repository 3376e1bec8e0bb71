"""The model-labelled grades of single sentences. The model card gives their format."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd
import torch
from torch import Tensor

from micnn.paths import SHIPPED_SENTENCE_GRADES
from micnn.text.document import Document

# A protest that is current, undated, planned, older or general, or none.
KINDS = "cupogn"
GRADE_COLUMNS = 1 + len(KINDS)
_SUREST = 9


def read_sentence_grades(
    ids: Iterable[str], documents: Iterable[Document], file: Path = SHIPPED_SENTENCE_GRADES
) -> Tensor:
    """Give each sentence a row: how surely it shows a protest, then a 1 for its kind. It is NaN without a grade."""
    written = pd.read_csv(file, dtype=str, index_col="id").grades.to_dict()
    in_order: list[str | None] = []
    for article, document in zip(ids, documents, strict=True):
        by_start = {int(grade[:-2]): grade[-2:] for grade in written.get(article, "").split()}
        in_order.extend(by_start.get(start) for start, _ in document.spans)
    grades = torch.full((len(in_order), GRADE_COLUMNS), torch.nan)
    for row, grade in enumerate(in_order):
        if grade:
            grades[row] = torch.tensor([int(grade[1]) / _SUREST, *(kind == grade[0] for kind in KINDS)])
    return grades
