"""Confidence intervals for a difference of scores."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit


@dataclass(frozen=True)
class Interval:
    """An estimate with the ends of its confidence interval."""

    estimate: float
    low: float
    high: float


def t_quantile(df: float, probability: float) -> float:
    """Student's t quantile, rounded so that every machine and scipy release gives the same bits."""
    return round(float(stdtrit(df, probability)), 6)


def t_interval(values: ArrayLike, level: float = 0.95) -> Interval:
    """Student's t interval for the mean of `values`, leaving out NaN.

    One value says nothing about spread, so under two give the widest interval that a difference of scores allows,
    -1 to 1. With no value the estimate is 0.
    """
    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95; got {level!r}")
    seen = [value for value in np.asarray(values, dtype=float).ravel().tolist() if not math.isnan(value)]
    n = len(seen)
    mean = math.fsum(seen) / max(n, 1)
    if n < 2:
        return Interval(mean, -1.0, 1.0)
    variance = math.fsum((value - mean) * (value - mean) for value in seen) / (n - 1)
    half = t_quantile(n - 1, (1 + level) / 2) * math.sqrt(variance / n)
    return Interval(mean, mean - half, mean + half)
