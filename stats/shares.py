"""Intervals for a share of comparisons that have a dialogue, a worksheet or a rater in common."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import betaincinv, ndtri

from .intervals import Interval, t_quantile


@dataclass(frozen=True)
class Clusters:
    """What each comparison has in common with others, as whole numbers from 0."""

    groups: np.ndarray  # Its dialogue, or its pair of worksheets.
    raters: np.ndarray | None = None
    ends: np.ndarray | None = None  # Its two worksheets, where these recur in other pairs.

    def __getitem__(self, rows: Any) -> "Clusters":
        return Clusters(self.groups[rows], *(None if part is None else part[rows] for part in (self.raters, self.ends)))


def share_interval(
    values: np.ndarray, clusters: Clusters | None = None, level: float = 0.95, paired: bool = False
) -> Interval:
    """The mean of values in [0, 1], with Clopper and Pearson's interval at the number of independent cases that would
    be as precise (Korn and Graubard 1998). Variances are jackknifed, and added as by Cameron, Gelbach and Miller.

    `paired` says that a value compares its rater with others, so that each rater counts twice.
    """
    clusters = clusters or Clusters(np.arange(len(values)))
    share, top = float(values.mean()), (1 + level) / 2
    residuals = values - share
    alone = _jackknife(residuals, np.arange(len(values)))[0]
    variance, units = _jackknife(residuals, clusters.groups)
    if clusters.ends is not None:
        by_worksheet, worksheets = _jackknife(np.repeat(residuals, 2), clusters.ends.ravel(), len(values))
        # A pair is in the clusters of both its worksheets. Agreement is skewed as a sample's variance is, and among
        # few worksheets it needs the plain jackknife, which counts the pair twice and errs wide (Efron and Stein 1981).
        variance, units = max(variance, by_worksheet - variance * (not paired)), min(units, worksheets)
    spread = max(variance, alone) * t_quantile(max(units - 1, 1), top) ** 2
    by_rater, raters = _jackknife(residuals, clusters.raters) if clusters.raters is not None else (0, 0)
    if raters > 1:
        spread += max(by_rater - alone, 0) * (4 if paired else 1) * t_quantile(raters - 1, top) ** 2
    # Equal values say nothing of how alike a cluster is, and so each counts as one case.
    varied = units > 1 and np.ptp(values) > 0
    size = share * (1 - share) * ndtri(top) ** 2 / spread if varied else min(units, raters if raters > 1 else units)
    return clopper_pearson(share, size, level)


def clopper_pearson(share: float, size: float, level: float = 0.95) -> Interval:
    """The interval of a share of `size` independent cases, which need not be a whole number."""
    top = (1 + level) / 2
    hits, misses = share * size, (1 - share) * size
    low = betaincinv(hits, misses + 1, 1 - top) if hits else 0
    return Interval(share, float(low), float(betaincinv(hits + 1, misses, top) if misses else 1))


def _jackknife(residuals: np.ndarray, labels: np.ndarray, rows: int | None = None) -> tuple[float, int]:
    """The variance of a mean, from leaving out each cluster in turn, and the number of clusters."""
    sizes = np.bincount(labels)
    count = int(np.count_nonzero(sizes))
    shifts = np.bincount(labels, residuals) / np.maximum((rows or len(labels)) - sizes, 1)
    return float(shifts @ shifts) * (count - 1) / count, count
