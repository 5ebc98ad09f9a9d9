"""All that a trial needs to know of its results, and of its own past choices.

Scores run from 0 to 1. The first axis of every array counts trials, so that a real trial and a thousand simulated ones
run through the same code. The next count worksheets, and the last counts groups.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Self

import numpy as np

from .design import Design, Floats, Mask

_JOIN: dict[str, np.ufunc] = defaultdict(lambda: np.add, worst=np.minimum)


class Arrays:
    def select(self, trials: Mask) -> Self:
        return type(self)(**{name: array[trials] for name, array in vars(self).items()})


@dataclass
class Tally(Arrays):
    """Sums over blocks: sets of students who were randomised together, usually a class.

    For each pair of worksheets in a block, every student on the rarer one is matched with an equal part of those on
    the other. `matches` counts these, `lead` sums their differences, and `spread` sums the squared differences,
    averaged over every way of matching. `worst` is at or below 0 and every difference.
    """

    count: Floats
    total: Floats
    squares: Floats
    matches: Floats
    lead: Floats
    spread: Floats
    worst: Floats

    @classmethod
    def of(cls, count: Floats, total: Floats, squares: Floats, lowest: Floats, highest: Floats) -> "Tally":
        """One block for each trial, from its scores' number, sum, sum of squares and range."""
        mean = total / np.maximum(count, 1)
        scatter = np.maximum(squares - total * mean, 0)
        first, second = np.s_[:, :, None], np.s_[:, None]
        rarer = count[first] <= count[second]
        few, many = np.minimum(count[first], count[second]), np.maximum(np.maximum(count[first], count[second]), 1)
        difference = mean[first] - mean[second]
        size, larger = np.divmod(many / np.maximum(few, 1), 1)
        part_variance = ((1 - larger) / size + larger / (size + 1) - 1 / many) / np.maximum(many - 1, 1)
        spread = few * (difference**2 + part_variance * np.where(rarer, scatter[second], scatter[first]))
        spread += np.where(rarer, scatter[first], scatter[second])
        worst = np.minimum(lowest[first] - highest[second], 0) * (few > 0)
        return cls(count, total, squares, few, few * difference, spread, worst)

    @classmethod
    def empty(cls, design: Design, trials: int = 1) -> "Tally":
        return cls.of(*np.zeros((5, trials, design.arms, len(design.shares))))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: _JOIN[name](array, getattr(other, name)) for name, array in vars(self).items()})

    def merged(self) -> "Tally":
        """The first axis taken as the blocks of one trial. There may be none."""
        arrays = vars(self).items()
        return Tally(**{name: _JOIN[name].reduce(array, keepdims=True, initial=0) for name, array in arrays})

    def means(self) -> Floats:
        return self.total / np.maximum(self.count, 1)

    def adjusted_means(self) -> Floats:
        """The means that best fit the matched differences, so that a strong class flatters no worksheet."""
        matches = np.moveaxis(self.matches, 3, 1)
        anchor = np.moveaxis(self.count, 2, 1)[..., None] / 1000 + 1e-9  # Differences alone leave the level open.
        system = np.eye(matches.shape[-1]) * (matches.sum(-1, keepdims=True) + anchor) - matches
        known = np.moveaxis(self.lead.sum(2) + self.total / 1000, 2, 1)[..., None]
        return np.moveaxis(np.linalg.solve(system, known)[..., 0], 1, 2).clip(0, 1)


@dataclass
class Memory(Arrays):
    """`planned` counts places, with or without a result, and `owed` what rounding has left over.

    `rewards` and `mix_gap` are the game's learner; `alive` and `rounds` belong to the methods that drop worksheets.
    """

    planned: Floats
    owed: Floats
    rewards: Floats
    mix_gap: Floats
    alive: Mask
    rounds: Floats

    @classmethod
    def empty(cls, design: Design, trials: int = 1) -> "Memory":
        cells = (trials, design.arms, len(design.shares))
        planned, owed = np.zeros((2, *cells[:2], cells[2] if design.stratified else 1))
        return cls(planned, owed, np.zeros(cells), np.ones((trials, 1, 1)), np.ones(cells[:2], bool), np.zeros(trials))
