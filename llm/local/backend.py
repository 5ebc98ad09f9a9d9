"""Requests in, replies out. PyTorch loads only when a reply has to be computed."""

import importlib.util
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from ..types import ModelError, Reply, Request

DEFAULT = "HuggingFaceTB/SmolLM3-3B"


class LocalBackend:
    """`name` is a hub name, a folder, or empty for the default model."""

    def __init__(self, name: str) -> None:
        if not all(importlib.util.find_spec(package) for package in ("torch", "transformers", "accelerate", "psutil")):
            raise ModelError("the embedded model is not installed. In lessonlab's folder, run: pip install '.[local]'")
        self.name = str(Path(name).resolve()) if name and Path(name).is_dir() else name or DEFAULT

    @cached_property
    def identity(self) -> str:
        from .hardware import hardware

        # A folder's weights can be replaced under the same name.
        changed = [file.stat().st_mtime_ns for file in sorted(Path(self.name).glob("*.safetensors"))]
        return f"local {self.name} {hardware()} {changed}"

    def run(self, requests: Sequence[Request]) -> Iterator[tuple[int, Reply]]:
        from .decoding import decoder

        return decoder(self.name).run(requests)
