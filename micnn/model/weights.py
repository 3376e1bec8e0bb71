"""Tensors on disk: safetensors, with embedding tables in eight bits."""

from pathlib import Path

import torch
from safetensors.torch import load, save
from torch import Tensor

_SCALE = ".scale"


def write_tensors(tensors: dict[str, Tensor], path: Path) -> None:
    stored = {}
    for name, tensor in tensors.items():
        if name.endswith("embedding.weight"):
            scale = tensor.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
            stored[name], stored[name + _SCALE] = (tensor / scale).round().to(torch.int8), scale
        else:
            stored[name] = tensor.contiguous()
    path.write_bytes(save(stored))


def read_tensors(content: bytes) -> dict[str, Tensor]:
    stored = load(content)
    return {
        name: tensor * stored[name + _SCALE] if tensor.dtype == torch.int8 else tensor
        for name, tensor in stored.items()
        if not name.endswith(_SCALE)
    }
