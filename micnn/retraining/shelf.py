"""The retrained models in the user's data folder."""

import datetime
import re
import shutil
from pathlib import Path

from micnn.errors import MicnnError
from micnn.settings import data_folder
from micnn.text.folding import fold

_LONGEST_NAME = 30


def models_folder() -> Path:
    return data_folder().resolve() / "models"


def new_model_folder(source: str) -> Path:
    """Name a model after its labels and the time, in letters that any file system takes."""
    words = "-".join(re.findall(r"[a-z0-9]+", fold(source)))[:_LONGEST_NAME].strip("-")
    return models_folder() / f"{words or 'model'}-{datetime.datetime.now():%Y-%m-%d-%H%M%S}"


def comparison_file(model: Path) -> Path:
    """A comparison holds headlines, so it lies outside the model's folder, which may be passed on."""
    return model.with_name(f"{model.name}.json")


def saved_models() -> list[Path]:
    """List the models, newest first."""
    descriptions = sorted(models_folder().glob("*/model.json"), key=lambda path: path.stat().st_mtime, reverse=True)
    return [path.parent for path in descriptions]


def delete_model(model: Path) -> None:
    """Delete one of the saved models, and never any other folder."""
    if model not in saved_models():
        raise MicnnError(f"{model} is not one of your retrained models, or has been deleted already.")
    try:
        shutil.rmtree(model)
        comparison_file(model).unlink(missing_ok=True)
    except OSError as error:
        raise MicnnError(f"{model} cannot be deleted ({error}). Delete the folder yourself.") from error
