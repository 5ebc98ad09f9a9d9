"""Prediction-powered inference (PPI++; Angelopoulos, Duchi and Zrnic 2023)."""

from typing import NamedTuple

import numpy as np

from .intervals import Interval, t_interval, t_quantile


class Powered(NamedTuple):
    mean: Interval
    people_alone: Interval
    worth: float  # How many ratings would be as precise without the judge.


def powered_mean(ratings: np.ndarray, scores: np.ndarray, others: np.ndarray) -> Powered:
    """The mean rating of cases like these, from a random few's ratings and scores, and the scores of all the others.

    The judge may use any scale and have any bias. It takes at least four ratings and one other score.
    """
    n, centred = len(ratings), scores - scores.mean()
    slope = centred @ ratings / (centred @ centred) if np.ptp(scores) else 0.0
    weight = slope / (1 + n / len(others))
    shift = others.mean() - scores.mean()
    estimate = float(ratings.mean() + weight * shift)
    variance = np.var(ratings - weight * scores, ddof=2) / n
    variance += weight**2 * np.append(scores, others).var(ddof=1) / len(others)
    if slope:
        # The weight is estimated too, which the large-sample formula leaves out.
        variance += np.var(ratings - slope * scores, ddof=2) * (shift * weight / slope) ** 2 / (centred @ centred)
    half = t_quantile(n - 2, 0.975) * float(np.sqrt(variance))
    worth = float(ratings.var(ddof=1) / variance) if variance else n
    return Powered(Interval(estimate, estimate - half, estimate + half), t_interval(ratings), worth)
