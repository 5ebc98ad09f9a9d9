"""Profile-likelihood intervals, which stay honest at a parameter's bound and along a ridge of equally good fits."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

CRITICAL = 3.841  # the 95% point of chi-squared with one degree of freedom
FIRST_STEP = 0.05


class Optimum(NamedTuple):
    deviance: float
    point: np.ndarray


Minimise = Callable[[np.ndarray, Mapping[int, float]], Optimum]
"""Takes a starting point and the coordinates to hold fixed."""


def best(optima: Sequence[Optimum]) -> Optimum:
    return min(optima, key=lambda optimum: optimum.deviance)


def profile_ends(minimise: Minimise, optima: Sequence[Optimum], index: int, limits: Sequence[float]) -> list[float]:
    """The 95% interval of one coordinate. It spans every one of the local `optima` that the data cannot rule out."""
    least = best(optima).deviance
    plausible = sorted((one for one in optima if one.deviance < least + CRITICAL), key=lambda one: one.point[index])
    return [_end(minimise, plausible[side], index, limits[side], least) for side in (0, -1)]


def _end(minimise: Minimise, inside: Optimum, index: int, limit: float, least: float) -> float:
    origin = float(inside.point[index])
    known = {origin: inside}

    def gap(value: float) -> float:
        """Nearly linear in `value`, and zero within 1% of the end so that the search stops there."""
        nonlocal inside
        if value not in known:
            known[value] = minimise(inside.point, {index: value})
        found = math.sqrt(max(known[value].deviance - least, 0) / CRITICAL) - 1
        if found < 0:
            inside = known[value]
        return found if abs(found) > 0.01 else 0

    near, step = origin, FIRST_STEP
    while near != limit:
        far = limit if step >= abs(limit - origin) else origin + math.copysign(step, limit - origin)
        if (found := gap(far)) >= 0:
            return float(np.asarray(brentq(gap, near, far, xtol=1e-5)))
        near, step = far, step * max(1.5, 1.1 / max(found + 1, 0.2))
    return limit
