"""Spare students the worse worksheets: explore-then-commit, and successive elimination with doubling."""

import numpy as np

from .design import Design
from .tally import Memory, Tally

FIRST_ROUND = 16


def exploration(design: Design) -> int:
    """The results per worksheet before committing: T^(2/3) for two worksheets, and at most half the students in all."""
    each = design.cap / design.arms
    return design.explore or max(1, min(round((2 * each) ** (2 / 3)), int(each / 2)))


def drop(design: Design, tally: Tally, memory: Memory, rng: np.random.Generator) -> None:
    """Drop the worksheets that the method gives up on. Survivors share every class evenly, so plain means are fair."""
    means = np.where(memory.alive, tally.means()[..., 0], -1)
    least = np.where(memory.alive, tally.count[..., 0], np.inf).min(1).clip(1e-9)
    behind = means.max(1, keepdims=True) - means
    if design.method == "commit":
        due = least >= exploration(design)
        keep = np.arange(design.arms) == (rng.random(behind.shape) * (behind < 1e-12)).argmax(1, keepdims=True)
    else:
        reached = np.floor(np.log2(2 * least / FIRST_ROUND))
        due = reached > memory.rounds
        memory.rounds = np.maximum(reached, memory.rounds)
        looks = np.maximum(memory.rounds * (memory.rounds + 1), 1)
        keep = behind <= 2 * np.sqrt(np.log(2 * design.arms * looks / design.delta) / (2 * least))[:, None]
    memory.alive &= keep | ~due[:, None]
