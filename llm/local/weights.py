"""Check that a model fits this machine, then fetch and load it."""

import json
import sys
from pathlib import Path
from typing import Any

import torch
from accelerate import init_empty_weights
from accelerate.utils import set_module_tensor_to_device
from huggingface_hub import snapshot_download, try_to_load_from_cache
from safetensors import safe_open
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, GenerationConfig

from ..types import ModelError
from .hardware import Hardware, free_memory
from .int8 import BLOCK, Int8Linear
from .tree import ATTENTION

SMALLER = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
WORKING_MEMORY = 1.5e9  # bytes for embeddings, keys, values and activations


def load(name: str, machine: Hardware) -> tuple[Any, Any]:
    """The model and its tokenizer."""
    try:
        folder = _on_disk(name)
        config = AutoConfig.from_pretrained(folder or name, trust_remote_code=False)
        with init_empty_weights():
            model: Any = AutoModelForCausalLM.from_config(config, attn_implementation=ATTENTION, dtype=machine.dtype)
        model.tie_weights()
        _check(name, model, machine)
        folder = folder or _download(name, model.num_parameters())
        tokenizer: Any = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise ModelError(f"cannot load local/{name}: {cause}. Check the name and your connection.") from error
    if not tokenizer.chat_template:
        raise ModelError(f"local/{name} is not a chat model. Choose an instruction-tuned one, such as local/{SMALLER}.")
    if (folder / "generation_config.json").exists():
        model.generation_config = GenerationConfig.from_pretrained(folder)
    _fill(name, model, folder, machine)
    return model.to(machine.device).eval(), tokenizer


def _check(name: str, model: Any, machine: Hardware) -> None:
    layers = set(getattr(model.config, "layer_types", None) or ())
    if not model.is_backend_compatible() or layers - {"full_attention", "sliding_attention"}:
        raise ModelError(f"local/{name} has layers that lessonlab cannot run. Serve it, and pass --base-url.")
    needed = model.num_parameters() * (1 if machine.int8 else machine.dtype.itemsize)
    needed, free = needed + min(WORKING_MEMORY, 4 * needed), free_memory(machine.device)
    if needed > free:
        advice = "a hosted model" if name == SMALLER else f"--model local/{SMALLER}"
        raise ModelError(
            f"local/{name} needs {needed / 1e9:.1f} GB of memory and {free / 1e9:.1f} GB is free. "
            f"Close other programs, or use {advice}."
        )


def _on_disk(name: str) -> Path | None:
    """The model's folder, if nothing is left to download. Then no request leaves the machine."""
    if Path(name).is_dir():
        return Path(name)
    if not isinstance(config := try_to_load_from_cache(name, "config.json"), str):
        return None
    folder = Path(config).parent
    index = folder / "model.safetensors.index.json"
    weights = json.loads(index.read_bytes())["weight_map"].values() if index.exists() else ["model.safetensors"]
    return folder if all((folder / file).exists() for file in {*weights, "tokenizer_config.json"}) else None


def _download(name: str, parameters: int) -> Path:
    print(f"Downloading {name} ({2 * parameters / 1e9:.1f} GB). This happens once.", file=sys.stderr)
    wanted = ["*.safetensors", "*.json", "*.jinja", "*.model", "merges.txt"]
    return Path(snapshot_download(name, allow_patterns=wanted, ignore_patterns="*/*"))


def _fill(name: str, model: Any, folder: Path, machine: Hardware) -> None:
    """Load one tensor at a time, so that the whole model is never in memory at full precision."""
    files: dict[str, Path] = {}
    for file in folder.glob("*.safetensors"):
        with safe_open(file, "pt") as stored:
            files |= dict.fromkeys(stored.keys(), file)
    # Tied parameters have several names, and are stored under one of them.
    parameters = dict(model.named_parameters(remove_duplicate=False))
    stored_as = {id(parameter): key for key, parameter in parameters.items() if key in files}
    for key, parameter in parameters.items():
        if (source := stored_as.get(id(parameter))) is None:
            raise ModelError(f"local/{name} has no safetensors weights for {key}. Serve it, and pass --base-url.")
        with safe_open(files[source], "pt") as stored:
            tensor = stored.get_tensor(source)
        owner = key.rpartition(".")[0]
        layer = model.get_submodule(owner)
        if machine.int8 and type(layer) is torch.nn.Linear and layer.bias is None and not layer.in_features % BLOCK:
            model.set_submodule(owner, Int8Linear(tensor, machine))
        elif machine.int8 and isinstance(layer, torch.nn.Embedding):
            # In fp32, this and the tree's keys and values would take the default model past 5 GB.
            set_module_tensor_to_device(model, key, machine.device, tensor, torch.bfloat16)
            layer.register_forward_hook(lambda _, __, rows: rows.to(machine.dtype))
        else:
            set_module_tensor_to_device(model, key, machine.device, tensor, machine.dtype)
