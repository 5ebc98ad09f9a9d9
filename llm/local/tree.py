"""Many prompts as one tree of tokens, so that a shared prefix is computed once, within a batch and across batches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

ATTENTION = "lessonlab_tree"
CHUNK = 256  # tokens in one forward pass
BAND = 64  # tokens that attend together; more would span branches that cannot see each other


@dataclass(frozen=True)
class _Band:
    """Neighbouring tokens of a pass: every slot that they look at, who may look at which, and from how far."""

    seen: torch.Tensor
    visible: torch.Tensor
    distance: torch.Tensor


@dataclass(frozen=True)
class _Pass:
    """One forward pass, whose tokens go into the `new` slots. Keys and values are kept as `dtype`."""

    memory: dict[int, torch.Tensor]
    capacity: int
    dtype: torch.dtype
    new: torch.Tensor
    bands: list[_Band]


def _attend(
    module: Any, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, _: Any, *, tree: _Pass, **options: Any
) -> tuple[torch.Tensor, None]:
    _, heads, _, size = query.shape
    groups = key.shape[1]
    if module.layer_idx not in tree.memory:
        tree.memory[module.layer_idx] = key.new_empty(tree.capacity, 2, groups, size, dtype=tree.dtype)
    memory = tree.memory[module.layer_idx]
    memory[tree.new] = torch.cat([key, value]).permute(2, 0, 1, 3).to(tree.dtype)
    window, outputs = options.get("sliding_window"), []
    for band, rows in zip(tree.bands, query.split(BAND, 2), strict=True):
        keys, values = memory.index_select(0, band.seen).to(query.dtype).permute(1, 2, 0, 3).split(1)
        visible = band.visible & (band.distance < window) if window else band.visible
        # Heads that share their keys are stacked as extra rows, which saves copying the keys for each.
        stacked, visible = rows.reshape(1, groups, -1, size), visible.repeat(heads // groups, 1)
        output = scaled_dot_product_attention(stacked, keys, values, visible, scale=options["scaling"])
        outputs.append(output.reshape(rows.shape).transpose(1, 2))
    return torch.cat(outputs, 1), None


AttentionInterface.register(ATTENTION, _attend)


class TokenTree:
    """Each token in the tree has a slot for its keys and values. A path is the list of slots from the root."""

    def __init__(self, model: Any, capacity: int) -> None:
        self.model, self.capacity = model, capacity
        self._memory: dict[int, torch.Tensor] = {}
        self._children: dict[tuple[int, int], int] = {}
        self._reused: dict[int, None] = {}  # the latest last, and so each slot before its parent
        self._free = list(reversed(range(capacity)))
        self._pending: list[tuple[int, list[int], int]] = []  # token, a path through it, its place in the path

    @property
    def room(self) -> int:
        return len(self._free)

    @property
    def waiting(self) -> int:
        return len(self._pending)

    def known(self, tokens: Sequence[int]) -> list[int]:
        """The path of the longest prefix that the tree holds, short of the last token, whose output is needed."""
        path = [-1]
        for token in tokens[:-1]:
            if (slot := self._children.get((path[-1], token))) is None:
                break
            path.append(slot)
        for slot in path[:0:-1]:
            self._reused[slot] = self._reused.pop(slot, None)
        return path[1:]

    def extend(self, path: list[int], tokens: Sequence[int]) -> None:
        """Grow `path` in place. The next `compute` fills the new slots."""
        for token in tokens:
            slot = self._free.pop()
            self._children.setdefault((path[-1] if path else -1, token), slot)
            self._pending.append((token, path, len(path)))
            path.append(slot)

    def keep_only(self, paths: Iterable[list[int]], spare: int = 0) -> None:
        """Free every slot but those of `paths` and the `spare` that were last found by `known`."""
        kept = {slot for path in paths for slot in path}.union(islice(reversed(self._reused), spare))
        self._reused = {slot: None for slot in self._reused if slot in kept}
        self._children = {edge: slot for edge, slot in self._children.items() if slot in kept}
        self._free = [slot for slot in reversed(range(self.capacity)) if slot not in kept]
        self._pending = [entry for entry in self._pending if entry[1][entry[2]] in kept]

    @torch.inference_mode()
    def compute(self, paths: Sequence[list[int]]) -> torch.Tensor:
        """Run every pending token, and return the next-token logits of `paths`, each of which ends in one."""
        states: dict[int, torch.Tensor] = {}
        ends = {path[-1] for path in paths}
        while self._pending:
            chunk = self._pending[:CHUNK]
            for (_, path, place), state in zip(chunk, self._forward(chunk), strict=True):
                if path[place] in ends:
                    states[path[place]] = state
            del self._pending[:CHUNK]
        return self.model.get_output_embeddings()(torch.stack([states[path[-1]] for path in paths])).float().cpu()

    def _forward(self, chunk: list[tuple[int, list[int], int]]) -> torch.Tensor:
        visible = torch.zeros(len(chunk), self.capacity, dtype=torch.bool)
        depths = torch.zeros(self.capacity, dtype=torch.long)
        slots, latest = torch.empty(0), None
        for row, (_, path, place) in enumerate(chunk):
            if path is not latest:
                slots, latest = torch.tensor(path), path
                depths[slots] = torch.arange(len(path))
            visible[row, slots[: place + 1]] = True
        tokens, new, places = torch.tensor([(token, path[place], place) for token, path, place in chunk]).T
        device, bands = self.model.device, []
        for rows, own in zip(visible.split(BAND), places.split(BAND), strict=True):
            seen = rows.any(0).nonzero()[:, 0]
            bands.append(_Band(*(part.to(device) for part in (seen, rows[:, seen], own[:, None] - depths[seen]))))
        stored = self.model.get_input_embeddings().weight.dtype
        output = self.model.base_model(
            input_ids=tokens[None].to(device),
            position_ids=places[None].to(device),
            use_cache=False,
            tree=_Pass(self._memory, self.capacity, stored, new.to(device), bands),
        )
        return output.last_hidden_state[0]
