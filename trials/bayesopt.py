"""Bayesian optimisation of a mastery threshold: a Gaussian process with a noise term, and expected improvement."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, softmax

from ..lessons import LessonError

THRESHOLDS = np.r_[np.arange(100) / 100, 0.995, 0.999]  # 0 skips the practice
OPENING = (0.9, 0.6, 0.97)
LARGEST_REWARD = 1e12
# A few rewards cannot pin down the kernel, so predictions average over these length scales and noise-to-signal ratios.
LENGTHS, NOISES = (grid.ravel() for grid in np.meshgrid([0.15, 0.3, 0.6, 1.2], [1e-4, 1e-3, 0.01, 0.1, 1, 10, 100]))


def expected_improvement(gain: ArrayLike, deviation: ArrayLike) -> np.ndarray:
    """`gain` is the predicted reward less the best so far."""
    z = np.divide(gain, deviation)
    return np.multiply(deviation, z * ndtr(z) + np.exp(-z * z / 2) / math.sqrt(2 * math.pi))


class ThresholdSearch:
    """`ask` for a threshold, try it, and `tell` the reward. What it was told is its whole state, in any order.

    With `noisy=False`, a threshold always earns the same, and so is never asked for twice.
    """

    def __init__(self, noisy: bool = True) -> None:
        self._noisy = noisy
        self.told: list[tuple[float, float, float]] = []

    def tell(self, threshold: float, reward: float, students: float = 1) -> None:
        """`reward` is the mean over `students`. Thresholds are kept to three decimals."""
        if not (0 <= threshold <= 1 and abs(reward) <= LARGEST_REWARD and 1 <= students < math.inf):
            raise LessonError(
                f"Threshold {threshold}, reward {reward}, students {students}: give a threshold from 0 to 1, "
                "a finite reward and at least one student."
            )
        self.told.append((round(float(threshold), 3), float(reward), float(students)))

    def ask(self) -> float:
        """The threshold to try next."""
        tried = self.tried
        if len(tried) < len(OPENING):
            return next(threshold for threshold in OPENING if threshold not in tried)
        weights, means, deviations = self._posterior(np.r_[THRESHOLDS, tried])
        # Under noise, the best so far is the best smoothed reward: the best raw one is partly luck.
        gains = means - means[:, len(THRESHOLDS) :].max(axis=1, keepdims=True)
        worth = (weights @ expected_improvement(gains, deviations))[: len(THRESHOLDS)]
        return float(THRESHOLDS[np.argmax(worth if self._noisy else np.where(np.isin(THRESHOLDS, tried), -1, worth))])

    def best(self) -> float:
        """The best threshold of those tried."""
        if not self.told:
            raise LessonError("No reward has been told yet; try the threshold that ask() gives.")
        if not self._noisy:
            return min(self.told, key=lambda one: (-one[1], one[0]))[0]
        return self.tried[np.argmax(self.predict(self.tried)[0])]

    def predict(self, thresholds: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """The mean reward at each threshold, and that estimate's standard deviation."""
        weights, means, deviations = self._posterior(np.asarray(thresholds, dtype=float))
        mean = weights @ means
        return mean, np.sqrt(weights @ (deviations**2 + (means - mean) ** 2))

    @property
    def tried(self) -> list[float]:
        return sorted({threshold for threshold, _, _ in self.told})

    def _posterior(self, thresholds: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each kernel's weight, means and deviations. The rewards' level and scale are integrated out."""
        told, rewards, students = np.array(sorted(self.told)).T
        centre, scale = rewards.mean(), rewards.std() or 1
        rewards, students = (rewards - centre) / scale, students / students.mean()
        tried, group = np.unique(told, return_inverse=True)
        sizes = np.bincount(group, students)
        pooled = np.bincount(group, students * rewards) / sizes
        scatter = students @ (rewards - pooled[group]) ** 2

        covariance = _kernel(tried, tried) + NOISES[:, None, None] * np.diag(1 / sizes)
        inverse, cross = np.linalg.inv(covariance), _kernel(thresholds, tried)
        pull = inverse.sum(axis=2)
        precision = pull.sum(axis=1, keepdims=True)
        level = (pull @ pooled)[:, None] / precision
        solved = np.einsum("kij,kj->ki", inverse, pooled - level)
        squares, freedom = (solved * (pooled - level)).sum(axis=1) + scatter / NOISES + 1e-9, len(told) - 1
        spread = np.linalg.slogdet(covariance)[1] + (len(told) - len(tried)) * np.log(NOISES) + np.log(precision[:, 0])
        reach = cross @ inverse
        variance = 1 - (reach * cross).sum(axis=2) + (1 - reach.sum(axis=2)) ** 2 / precision
        return (
            softmax(-(spread + freedom * np.log(squares)) / 2),
            centre + scale * (level + np.einsum("kij,kj->ki", cross, solved)),
            scale * np.sqrt(np.maximum(variance, 1e-12) * squares[:, None] / max(freedom - 2, 1)),
        )


def _kernel(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Matérn 5/2, on a scale that stretches thresholds near 1, where a small change adds a whole problem."""
    distance = math.sqrt(5) * np.abs(np.sqrt(1 - one)[:, None] - np.sqrt(1 - other)) / LENGTHS[:, None, None]
    return (1 + distance + distance**2 / 3) * np.exp(-distance)
