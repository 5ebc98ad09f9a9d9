"""The cluster bootstrap, for rows that share a rater, a dialogue or a study."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from .intervals import Interval


def cluster_weights(*clusterings: ArrayLike, draws: int = 1000, seed: int = 0) -> Iterator[np.ndarray]:
    """How often each row occurs in each resample of whole clusters. Crossed clusterings multiply (Owen 2007)."""
    rng = np.random.default_rng(seed)
    coded = [np.unique(np.asarray(labels), return_inverse=True) for labels in clusterings]
    for _ in range(draws):
        counts = [rng.multinomial(len(names), np.full(len(names), 1 / len(names)))[rows] for names, rows in coded]
        yield np.prod(counts, axis=0).astype(float)


def cluster_interval(
    statistic: Callable[[np.ndarray], float], *clusterings: ArrayLike, draws: int = 1000, seed: int = 0
) -> Interval:
    """The 95% percentile interval of `statistic(weights of the rows)`, which is too narrow under about 30 clusters.

    Resamples in which the statistic is NaN are left out.
    """
    estimate = float(statistic(np.ones(np.shape(clusterings[0]))))
    with np.errstate(invalid="ignore", divide="ignore"):
        values = [statistic(weights) for weights in cluster_weights(*clusterings, draws=draws, seed=seed)]
    low, high = np.nanquantile(values, [0.025, 0.975])
    return Interval(estimate, float(low), float(high))


def pearson(x: ArrayLike, y: ArrayLike, weights: np.ndarray | None = None) -> float:
    """Pearson's r, with each row counted as often as its weight says. It is NaN if either side is constant."""
    rows = np.array([x, y], dtype=float)
    rows -= np.average(rows, axis=1, weights=weights)[:, None]
    (xx, xy), (_, yy) = (rows if weights is None else rows * weights) @ rows.T
    return float(np.clip(xy / np.sqrt(xx * yy), -1, 1)) if xx * yy > 0 else np.nan
