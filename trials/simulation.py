"""Run many trials at once on known means, through the sampler and the stopping rule that real trials use."""

from collections.abc import Callable
from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from .design import Design, Floats, Mask
from .sampling import aim, conclude, spread
from .tally import Memory, Tally

# From a generator, the students so far and the number of trials still running, to how far each class is above average.
Level = Callable[[np.random.Generator, int, int], Floats | float]


@dataclass(frozen=True)
class Simulation:
    """An entry per trial, then the mean regret after `times` students. A decided trial's choice goes to the rest."""

    students: Floats
    decided: Mask
    wrong: Mask
    times: list[int]
    regret: list[float]


def simulate(
    design: Design,
    means: ArrayLike,
    trials: int = 1000,
    class_size: int = 30,
    growth: float = 0.0,
    items: int = 1,
    level: Level | None = None,
) -> Simulation:
    """`means` run from 0 to 1: by worksheet, then by group, and optionally first by trial.

    A score is the share right of `items` questions. A class is at least `growth` times the students so far.
    """
    rng, shares = np.random.default_rng(design.seed), design.shares
    truth = np.broadcast_to(np.reshape(means, (-1, design.arms, len(shares))), (trials, design.arms, len(shares)))
    values = truth @ shares
    shortfall = values.max(1, keepdims=True) - values
    tally, memory = Tally.empty(design, trials), Memory.empty(design, trials)
    look = conclude(design, tally, memory, rng)
    running, students, chosen = np.arange(trials), np.full(trials, float(design.cap)), np.zeros(values.shape, bool)
    times, regret = [0], [0.0]
    while times[-1] < design.cap:
        size = min(max(class_size, int(growth * times[-1])) if len(running) else design.cap, design.cap - times[-1])
        lost = size * (shortfall * chosen / np.maximum(chosen.sum(1, keepdims=True), 1)).sum()
        if len(running):
            weights = aim(design, tally, look, memory)
            arrivals = weights.sum(1) if design.mode == "active" else shares if design.stratified else [1.0]
            sizes = rng.multinomial(np.full(len(running), size), arrivals).astype(float)
            count = spread(design, weights, sizes, memory, rng).astype(int)
            count = count if design.stratified else rng.multinomial(count[..., 0], shares)
            shift = np.reshape(level(rng, times[-1], len(running)) if level else 0, (-1, 1, 1))
            tally += _scores(count, (truth[running] + shift).clip(0, 1), items, rng)
            lost += (shortfall[running] * count.sum(2)).sum()
            look = conclude(design, tally, memory, rng)
            if (done := look.done).any():
                students[running[done]], chosen[running[done]] = times[-1] + size, look.chosen[done]
                running, tally, memory, look = (
                    running[~done],
                    tally.select(~done),
                    memory.select(~done),
                    look.select(~done),
                )
        times.append(times[-1] + size)
        regret.append(regret[-1] + float(lost) / trials)
    decided = ~np.isin(np.arange(trials), running)
    wrong = chosen & (shortfall > 1e-12) if design.goal == "best" else chosen != (values > values[:, :1] + 1e-12)
    return Simulation(students, decided, wrong.any(1) & decided, times, regret)


def _scores(count: np.ndarray, means: Floats, items: int, rng: np.random.Generator) -> Tally:
    right, chance = np.arange(items + 1), means[..., None]
    drawn = rng.multinomial(count, [comb(items, k) for k in right] * chance**right * (1 - chance) ** (items - right))
    scores, seen = right / items, drawn > 0
    lowest, highest = np.where(seen, scores, 1).min(-1), (seen * scores).max(-1)
    return Tally.of(count.astype(float), drawn @ scores, drawn @ scores**2, lowest, highest)
