"""The user's data folder, and the choices kept in it between runs."""

import json
import os
import threading
from pathlib import Path

import platformdirs

from micnn.errors import MicnnError

FORMAT_VERSION = 1
_writing = threading.Lock()


def data_folder() -> Path:
    """Return the folder that MICNN_HOME names, or else the user's data folder."""
    return Path(os.environ.get("MICNN_HOME") or platformdirs.user_data_dir("micnn", appauthor=False)).expanduser()


def _read() -> dict[str, str]:
    path = data_folder() / "settings.json"
    try:
        settings = json.loads(path.read_bytes())
        if settings["format_version"] > FORMAT_VERSION:
            raise MicnnError(
                f"{path} has format {settings['format_version']}, and this micnn reads up to {FORMAT_VERSION}. "
                "Upgrade micnn."
            )
        return dict(settings["folders"])
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise MicnnError(f"{path} cannot be read ({error}). Delete it to go back to the shipped model.") from error


def chosen_folder(name: str) -> Path | None:
    """Return the user's "model" or "report", or None while the shipped one is in use."""
    folder = _read().get(name)
    return Path(folder) if folder else None


def choose_folder(name: str, folder: Path | None) -> None:
    with _writing:
        settings = {"format_version": FORMAT_VERSION, "folders": _read() | {name: folder and str(folder)}}
        draft = data_folder() / "settings.part"
        try:
            draft.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft.write_text(json.dumps(settings, indent=2), encoding="utf-8")
            draft.replace(draft.with_suffix(".json"))
        except OSError as error:
            raise MicnnError(f"The choice cannot be saved ({error}). Set MICNN_HOME to another folder.") from error
