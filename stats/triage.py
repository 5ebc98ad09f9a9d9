"""Let the judge decide the comparisons that it is sure of, at a certified error rate, and send people the rest."""

from typing import NamedTuple

import numpy as np

from .intervals import Interval
from .shares import Clusters, share_interval


class Triage(NamedTuple):
    threshold: float | None  # The least confidence at which the judge decides, if any can be certified.
    share: Interval | None  # Of the held-out comparisons, those that it decides.
    accuracy: Interval | None  # On those.


def certify(confidence: np.ndarray, right: np.ndarray, clusters: Clusters, target: float) -> float | None:
    """The lowest threshold above which accuracy is at least `target`, with 95% confidence.

    Thresholds are tested from the strictest down, stopping at the first failure, so many tests need no correction
    (Angelopoulos et al. 2021). The first takes in enough cases that a good judge can pass it.
    """
    ranked, certified = np.sort(confidence)[::-1], None
    first = min(15 / (1 - target), len(ranked) / 2)
    thresholds = np.unique(ranked[np.linspace(first, len(ranked) - 1, 50).astype(int).clip(max=len(ranked) - 1)])
    for threshold in thresholds[thresholds > 0][::-1]:
        sure = confidence >= threshold
        if share_interval(right[sure], clusters[sure], level=0.9).low < target:
            break
        certified = float(threshold)
    return certified


def triage(confidence: np.ndarray, right: np.ndarray, clusters: Clusters, target: float, seed: int = 0) -> Triage:
    """Certify a threshold on a random half of the groups, and measure it on the other half."""
    groups = np.random.default_rng(seed).permutation(np.unique(clusters.groups))
    held = np.isin(clusters.groups, groups[: len(groups) // 2])
    threshold = certify(confidence[~held], right[~held], clusters[~held], target)
    if threshold is None or not (decided := held & (confidence >= threshold)).any():
        return Triage(threshold, None, None)
    share = share_interval(decided[held].astype(float), clusters[held])
    return Triage(threshold, share, share_interval(right[decided], clusters[decided]))
