"""Sixteen-bit arithmetic, where the hardware has it: twice as quick there, and far slower elsewhere."""

from functools import cache

import torch


@cache
def has_half_precision(device_type: str) -> bool:
    if device_type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def in_half_precision(device: torch.device, wanted: bool = True) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=wanted and has_half_precision(device.type))


def in_working_precision(values: torch.Tensor) -> torch.Tensor:
    """Narrow values ahead of the layer that would, so that the steps before it move half the bytes."""
    device = values.device.type
    return values.to(torch.get_autocast_dtype(device)) if torch.is_autocast_enabled(device) else values
