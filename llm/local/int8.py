"""Linear layers in 8-bit integers, for x86 processors: twice the speed of bf16 in half the memory.

A few channels of a transformer's activations are far larger than the rest, and would use up the 8 bits. Rotating
inputs and weights by the same Hadamard matrix leaves their product unchanged and spreads those channels out
(Ashkboos et al. 2024, "QuaRot").
"""

from functools import cache, lru_cache
from typing import Any

import torch
from scipy.linalg import hadamard

BLOCK = 64
_onednn: Any = torch.ops.onednn


@cache
def _rotation(dtype: torch.dtype) -> torch.Tensor:
    return torch.tensor(hadamard(BLOCK) / BLOCK**0.5, dtype=dtype)


def _rotated(rows: torch.Tensor, levels: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Each row rotated and stretched to ±`levels`, and the scale that undoes the stretch."""
    rows = (rows.reshape(-1, BLOCK) @ _rotation(rows.dtype)).view(rows.shape).float()
    scale = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_min_(1e-12) / levels
    return rows.div_(scale), scale


@lru_cache(maxsize=1)
def _quantised(inputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Neighbouring layers, such as query, key and value, read the same tensor. Tensors hash by identity."""
    rows, scale = _rotated(inputs.reshape(-1, inputs.shape[-1]), 127)
    # oneDNN is fast only on unsigned inputs.
    return rows.add_(128.5).to(torch.uint8), scale


class Int8Linear(torch.nn.Module):
    def __init__(self, weight: torch.Tensor, vnni: bool) -> None:
        super().__init__()
        whole, self.scale = torch.empty(weight.shape, dtype=torch.int8), torch.empty(len(weight))
        for start in range(0, len(weight), 256):
            # Without VNNI, pairs of products are summed in 16 bits, which full-range weights would overflow.
            rows, scale = _rotated(weight[start : start + 256].float(), 127 if vnni else 63)
            whole[start : start + 256], self.scale[start : start + 256] = rows.round_(), scale[:, 0]
        self.packed = _onednn.qlinear_prepack(whole, [16, weight.shape[1]])
        self.zero = torch.zeros(1, dtype=torch.long)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        unsigned, scale = _quantised(inputs)
        product = _onednn.qlinear_pointwise(
            unsigned, 1.0, 128, self.packed, self.scale, self.zero, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return product.mul_(scale).to(inputs.dtype).view(*inputs.shape[:-1], -1)
