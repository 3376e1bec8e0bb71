"""Where the files that ship with micnn are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the top-level files inside the package; a checkout has them beside it.
APP = _PACKAGE / "app" if (_PACKAGE / "app").is_dir() else _PACKAGE.parent
ASSETS = APP / "assets"
SHIPPED_MODEL = ASSETS / "model"
SHIPPED_VECTORS = ASSETS / "vectors"
SHIPPED_LABELS = ASSETS / "labels.csv"
SHIPPED_SENTENCE_GRADES = ASSETS / "sentence-grades.csv"
SHIPPED_REPORT = ASSETS / "report"
