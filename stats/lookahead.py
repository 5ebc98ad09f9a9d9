"""What more judgments are worth: the knowledge gradient (Frazier, Powell and Dayanik 2009), per call.

One judgment rarely changes a choice, so each option is valued at its best batch size.
"""

import numpy as np
from scipy.special import ndtr

from .family import Family, Floats

BATCHES = np.array([[2.0], [6.0], [18.0], [54.0]])


def expected_rise(gap: Floats | float, shift: Floats) -> Floats:
    """How much the better of two estimates, `gap` apart, is expected to rise when the gap moves by N(0, shift²)."""
    z = np.minimum(np.abs(gap) / np.maximum(shift, 1e-12), 30)
    return shift * (np.exp(-z * z / 2) / np.sqrt(2 * np.pi) - z * ndtr(-z))


def judging_worth(family: Family, leader: int, rivals: Floats) -> Floats:
    """The expected gain per call from judging each draft. `rivals` is 1 for a draft that may take the lead, else 0."""
    cov, gaps = family.covariance, family.levels - family.levels[leader]
    variances, counts = cov.diagonal(), family.counts.sum(1)
    errors = 1 / np.maximum(1 / family.error(counts + BATCHES) - 1 / family.error(counts), 1e-9)
    worth = expected_rise(gaps, np.abs(variances - cov[leader]) / np.sqrt(variances + errors)) * rivals
    shifts = np.abs(variances[leader] - cov[leader]) / np.sqrt(variances[leader] + errors[:, leader, None])
    worth[:, leader] = (expected_rise(gaps, shifts) * rivals).max(1)
    return (worth / BATCHES).max(0)


def rewriting_worth(family: Family, cost: float) -> float:
    """The expected gain per call from paying `cost` for a new child of the leader, then judging it."""
    shifts = family.edit_variance / np.sqrt(family.edit_variance + family.error(BATCHES))
    rise = expected_rise(family.mean_edit, shifts) + max(family.mean_edit, 0)
    return float((rise / (BATCHES + cost)).max())
