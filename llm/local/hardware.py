"""The device and precision that suit this machine."""

from dataclasses import dataclass

import psutil
import torch


@dataclass(frozen=True)
class Hardware:
    device: str
    dtype: torch.dtype
    int8: bool = False
    vnni: bool = False

    def __str__(self) -> str:
        return f"{self.device} {str(self.dtype).removeprefix('torch.')}" + " int8" * self.int8


def hardware() -> Hardware:
    if accelerator := torch.accelerator.current_accelerator(check_available=True):
        return Hardware(accelerator.type, torch.bfloat16)
    has = torch.cpu.get_capabilities()
    if not has.get("avx2"):
        return Hardware("cpu", torch.bfloat16)
    dtype = torch.bfloat16 if has.get("avx512_bf16") else torch.float32
    return Hardware("cpu", dtype, int8=True, vnni=bool(has.get("avx512_vnni") or has.get("avx_vnni")))


def free_memory(device: str) -> int:
    return torch.cuda.mem_get_info()[0] if device == "cuda" else psutil.virtual_memory().available
