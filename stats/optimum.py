"""What a correlation between a judge and people says: how sure it is, and whether they choose the same best."""

import numpy as np
from scipy.special import log_ndtr, ndtri

from .bootstrap import pearson
from .intervals import Interval


def fisher_interval(r: float, count: int) -> Interval:
    """The 95% interval of a correlation over `count` independent cases."""
    if count <= 3:
        return Interval(r, -1.0, 1.0)
    centre, half = np.arctanh(np.clip(r, -1 + 1e-12, 1 - 1e-12)), ndtri(0.975) / np.sqrt(count - 3)
    return Interval(r, min(r, float(np.tanh(centre - half))), max(r, float(np.tanh(centre + half))))


def pearson_gradient(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """How r changes with each y."""
    return ((x - x.mean()) / x.std() - pearson(x, y) * (y - y.mean()) / y.std()) / (len(y) * y.std())


def draws_for(count: int) -> int:
    """As many simulated fields of `count` worksheets as take a moment."""
    return int(np.clip(2_000_000 // count, 40, 50_000))


def same_best(r: float, count: int, seed: int = 0) -> float:
    """The chance that two normal scores with correlation r are highest for the same one of `count` worksheets."""
    judge, rest = np.random.default_rng(seed).standard_normal((2, draws_for(count), count))
    return float(np.mean(judge.argmax(axis=1) == (r * judge + np.sqrt(1 - r * r) * rest).argmax(axis=1)))


def expected_best(count: int) -> float:
    """The mean of the largest of `count` standard normal values. Following a judge forgoes 1 - r of it."""
    edges = np.linspace(-8, 8, 3201)
    return float((edges[1:] + edges[:-1]) / 2 @ np.diff(np.exp(count * log_ndtr(edges))))
