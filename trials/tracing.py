"""Bayesian knowledge tracing (Corbett and Anderson 1995), fitted by maximum likelihood.

Nobody forgets, so all that is hidden is the attempt at which a student first knew the skill. The likelihood sums over
that attempt, with one term for each row of the log and no loop over time: uneven sequences cost nothing extra.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from ..stats.intervals import Interval
from .profile import Optimum, best, profile_ends

PRIOR, LEARN = 0, 1
# Parameters are fitted as angles, p = sin²(angle), where the likelihood curves about equally at every p.
# Without the caps on guess and slip, "nobody learns" fits as well as "everybody knows, and slips".
LIMITS = np.arcsin(np.sqrt([[1e-5, 1 - 1e-5], [1e-5, 1 - 1e-5], [1e-3, 0.5], [1e-3, 0.3]]))
STARTS = np.arcsin(np.sqrt([[0.3, 0.02, 0.2, 0.1], [0.1, 0.3, 0.35, 0.2], [0.85, 0.5, 0.2, 0.2]]))


@dataclass(frozen=True)
class Tracing:
    """The chances of knowing a skill at first, learning it from a problem, guessing right, and slipping."""

    prior: float
    learn: float
    guess: float
    slip: float

    def chance(self, known: np.ndarray | float) -> np.ndarray:
        """The chance of a right answer."""
        return np.asarray(known * (1 - self.slip) + (1 - known) * self.guess)

    def update(self, known: np.ndarray | float, correct: np.ndarray | bool) -> np.ndarray:
        """The chance of knowing the skill after one more problem."""
        if_known = known * np.where(correct, 1 - self.slip, self.slip)
        seen = if_known / (if_known + (1 - known) * np.where(correct, self.guess, 1 - self.guess))
        return seen + (1 - seen) * self.learn

    def simulate(self, students: int, problems: int, rng: np.random.Generator) -> np.ndarray:
        """Right and wrong answers, one row for each student."""
        learns = rng.random((students, problems)) < np.r_[self.prior, np.full(problems - 1, self.learn)]
        return rng.random((students, problems)) < self.chance(np.logical_or.accumulate(learns, axis=1))


class TracingFit:
    """Fits one skill. Each sequence is one student's answers in order, as bytes: 1 for right and 0 for wrong."""

    def __init__(self, sequences: Iterable[bytes]) -> None:
        copies = Counter(sequences)
        self._copies = np.array(list(copies.values()), dtype=float)
        self._terms = np.array([len(sequence) + 1 for sequence in copies])
        self._first = np.cumsum(self._terms) - self._terms
        self._counts = self._count(np.frombuffer(b"\0".join([b"", *copies]), dtype=np.uint8))
        self._optima = [self._minimise(start, {}) for start in STARTS]
        self.model = Tracing(*(np.sin(best(self._optima).point) ** 2).round(4).tolist())

    def interval(self, parameter: int) -> Interval:
        """The 95% interval of `PRIOR` or `LEARN`."""
        ends = profile_ends(self._minimise, self._optima, parameter, LIMITS[parameter])
        return Interval(*(np.sin([best(self._optima).point[parameter], *ends]) ** 2).round(4).tolist())

    def _count(self, answers: np.ndarray) -> np.ndarray:
        """How often each parameter's event, then its opposite, happened if the first k answers came before learning."""
        first, length = np.repeat(self._first, self._terms), np.repeat(self._terms - 1, self._terms)
        k, right = np.arange(len(answers)) - first, np.cumsum(answers, dtype=float)
        before, after = right - right[first], right[first + length] - right
        happened = [k == 0, (k > 0) & (k < length), before, length - k - after]
        return np.array([*happened, k > 0, np.maximum(k - 1, 0), k - before, after], dtype=float)

    def _cost(self, angles: np.ndarray) -> tuple[float, np.ndarray]:
        """The deviance per student, and its gradient."""
        sin, cos = np.sin(angles), np.cos(angles)
        terms = 2 * np.log(np.concatenate([sin, cos])) @ self._counts
        top = np.maximum.reduceat(terms, self._first)
        # The floor keeps clear of subnormal numbers, which are many times slower.
        terms = np.exp(np.maximum(terms - np.repeat(top, self._terms), -100))
        sums, shares = np.add.reduceat(terms, self._first), self._copies / self._copies.sum()
        expected = self._counts @ (terms * np.repeat(shares / sums, self._terms))
        return -2 * shares @ (top + np.log(sums)), -4 * (expected[:4] * cos / sin - expected[4:] * sin / cos)

    def _minimise(self, start: np.ndarray, fixed: Mapping[int, float]) -> Optimum:
        limits, students = LIMITS.copy(), self._copies.sum()
        for index, value in fixed.items():
            limits[index] = value
        # An angle's gradient vanishes at p = 0 and p = 1, so a start there would never move.
        start = np.clip(start, 0.05, np.pi / 2 - 0.05).clip(*limits.T)
        options = {"ftol": 1e-5 / self._counts.shape[1], "gtol": 1e-7}
        found = minimize(self._cost, start, jac=True, method="L-BFGS-B", bounds=limits, options=options)
        return Optimum(found.fun * students, found.x)
