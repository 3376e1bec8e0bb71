"""Saved models: a folder of safetensors and JSON, never a pickle."""

import dataclasses
import hashlib
import json
from pathlib import Path

from safetensors import SafetensorError
from torch import Tensor

from micnn.errors import MicnnError
from micnn.model.coder import Coder
from micnn.model.committee import SHARED_WEIGHT
from micnn.model.config import NetworkConfig
from micnn.model.model import Model
from micnn.model.network import MICNN
from micnn.model.skimmer import Skimmer
from micnn.model.weights import read_tensors, write_tensors
from micnn.paths import SHIPPED_MODEL
from micnn.text.tokens import Vocabulary

FORMAT_VERSION = 3
_DESCRIPTION, _WORDS, _WEIGHTS = "model.json", "words.json", "weights.safetensors"


def check_destination(folder: Path) -> None:
    """Refuse a folder in which saving would overwrite something."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise MicnnError(f"{folder} already exists and is not empty. Choose a new folder, or delete it first.")


def save_model(model: Model, folder: Path) -> None:
    """Write a model to a new or empty folder."""
    check_destination(folder)
    folder.mkdir(parents=True, exist_ok=True)
    parts = {"network": model.network.state_dict()} | {name: coder.tensors() for name, coder in model.coders.items()}
    if model.skimmer:
        parts["skimmer"] = vars(model.skimmer)
    for number, reader in enumerate(model.second_readers):
        parts[f"reader-{number}"] = {name: part for name, part in reader.state_dict().items() if name != SHARED_WEIGHT}
    tensors = {f"{part}.{name}": tensor for part, named in parts.items() for name, tensor in named.items()}
    write_tensors(tensors, folder / _WEIGHTS)
    (folder / _WORDS).write_text(json.dumps(model.vocabulary.words, separators=(",", ":")), encoding="utf-8")
    description = {
        "format_version": FORMAT_VERSION,
        "network": dataclasses.asdict(model.network.config),
        "classes": {name: coder.support for name, coder in model.coders.items()},
        "second_readers": len(model.second_readers),
        "tells_planned": model.tells_planned,
        "highlight_threshold": model.highlight_threshold,
        "about": model.about,
    }
    # Written last: a folder without it is not taken for a model.
    (folder / _DESCRIPTION).write_text(json.dumps(description, indent=2) + "\n", encoding="utf-8")


def _part(tensors: dict[str, Tensor], part: str) -> dict[str, Tensor]:
    return {name.partition(".")[2]: tensor for name, tensor in tensors.items() if name.startswith(f"{part}.")}


def _read(folder: Path) -> Model:
    description = json.loads((folder / _DESCRIPTION).read_text(encoding="utf-8"))
    if description["format_version"] > FORMAT_VERSION:
        raise MicnnError(
            f"The model in {folder} has format {description['format_version']}, "
            f"and this micnn reads up to {FORMAT_VERSION}. Upgrade micnn."
        )
    vocabulary = Vocabulary(json.loads((folder / _WORDS).read_text(encoding="utf-8")))
    weights = (folder / _WEIGHTS).read_bytes()
    tensors = read_tensors(weights)

    def network(part: str) -> MICNN:
        built = MICNN(NetworkConfig(**description["network"]), vocabulary)
        built.load_state_dict(_part(tensors, part) | {SHARED_WEIGHT: tensors[f"network.{SHARED_WEIGHT}"]}, assign=True)
        return built.eval()

    return Model(
        network("network"),
        vocabulary,
        {name: Coder.from_tensors(support, _part(tensors, name)) for name, support in description["classes"].items()},
        description["tells_planned"],
        description["highlight_threshold"],
        description["about"],
        hashlib.sha256(weights).hexdigest()[:12],
        Skimmer(**skimmer) if (skimmer := _part(tensors, "skimmer")) else None,
        [network(f"reader-{number}") for number in range(description.get("second_readers", 0))],
    )


def load_model(folder: Path | str | None = None) -> Model:
    """Read a saved model; by default, the shipped one."""
    folder = Path(folder or SHIPPED_MODEL).expanduser()
    if not (folder / _DESCRIPTION).is_file():
        raise MicnnError(f"{folder} is not a model: it has no {_DESCRIPTION}. Give a folder that `micnn train` wrote.")
    try:
        return _read(folder)
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise MicnnError(f"The model in {folder} is damaged ({error}). Copy or train it again.") from error
