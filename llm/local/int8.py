"""Linear layers in 8-bit integers, for x86 processors: twice the speed of bf16 in half the memory.

A few channels of a transformer's activations are far larger than the rest, and would use up the 8 bits. Rotating
inputs and weights by the same Hadamard matrix leaves their product unchanged and spreads those channels out
(Ashkboos et al. 2024, "QuaRot").
"""

from functools import cache, lru_cache
from typing import Any

import torch
from scipy.linalg import hadamard

from .hardware import Hardware

BLOCK = 64
LEVELS = 127
_onednn: Any = torch.ops.onednn


@cache
def _rotation(dtype: torch.dtype) -> torch.Tensor:
    return torch.tensor(hadamard(BLOCK) / BLOCK**0.5, dtype=dtype)


def _whole(rows: torch.Tensor, levels: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Each row rotated and rounded to whole numbers within ±`levels`, and the size that `levels` stands for."""
    rows = (rows.reshape(-1, BLOCK) @ _rotation(rows.dtype)).view(rows.shape)
    wide = rows.float()
    peak = torch.maximum(wide.amax(1, keepdim=True), -wide.amin(1, keepdim=True)).clamp_min_(1e-12)
    return wide.mul_(levels / peak).round_().to(torch.int8), peak.to(rows.dtype)


@lru_cache(maxsize=1)
def _quantised(inputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Neighbouring layers, such as query, key and value, read the same tensor. Tensors hash by identity."""
    whole, peak = _whole(inputs.reshape(-1, inputs.shape[-1]), LEVELS)
    # oneDNN is fast only on unsigned inputs.
    return whole.view(torch.uint8).add_(128), peak


class Int8Linear(torch.nn.Module):
    def __init__(self, weight: torch.Tensor, machine: Hardware) -> None:
        super().__init__()
        # Without VNNI, pairs of products are summed in 16 bits, which full-range weights would overflow.
        levels = LEVELS if machine.vnni else LEVELS // 2
        whole, peak = torch.empty(weight.shape, dtype=torch.int8), torch.empty(len(weight), 1)
        for rows in (slice(start, start + 256) for start in range(0, len(weight), 256)):
            whole[rows], peak[rows] = _whole(weight[rows].to(machine.dtype), levels)
        self.packed = _onednn.qlinear_prepack(whole, [16, weight.shape[1]])
        self.scale, self.zero = peak[:, 0] / levels, torch.zeros(1, dtype=torch.long)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        unsigned, peak = _quantised(inputs)
        product = _onednn.qlinear_pointwise(
            unsigned, 1 / LEVELS, 128, self.packed, self.scale, self.zero, None, 1.0, 0, inputs.dtype, "none", [], ""
        )
        return product.mul_(peak).view(*inputs.shape[:-1], -1)
