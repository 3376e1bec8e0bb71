"""The small JSON files through which the page and the training process talk."""

import json
from pathlib import Path
from typing import Any

from micnn.errors import MicnnError

FORMAT_VERSION = 1


def write_record(path: Path, **fields: Any) -> None:
    """Replace a file whole, so that a reader never finds half of it."""
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(json.dumps({"format_version": FORMAT_VERSION, **fields}), encoding="utf-8")
    draft.replace(path)


def read_record(path: Path) -> dict[str, Any] | None:
    """Return a file's fields, or None if it is not there."""
    try:
        fields = json.loads(path.read_bytes())
        version = fields.pop("format_version")
        if version > FORMAT_VERSION:
            raise MicnnError(
                f"{path} has format {version}, and this micnn reads up to {FORMAT_VERSION}. Upgrade micnn."
            )
    except FileNotFoundError:
        return None
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise MicnnError(f"{path} is damaged ({error}). Delete it.") from error
    return fields
