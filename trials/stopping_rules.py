"""What a rule for stopping practice earns: "stop once the tutor's belief in mastery reaches the threshold"."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .tracing import Tracing

COST, MOST_PROBLEMS = 0.02, 12
PATHS = 4096  # all that 12 problems give; longer practice keeps a representative sample


@dataclass(frozen=True)
class Rule:
    """`reward` is the chance of a right post-test answer, less the cost of the mean number of problems."""

    threshold: float
    problems: float
    post_test: float
    reward: float


class Rules:
    """Every threshold's outcome, by enumerating sequences of answers.

    `tutor` tracks the belief and `learner`, which is the same unless given, gives the answers and sits the post-test.
    """

    def __init__(
        self, tutor: Tracing, cost: float = COST, most_problems: int = MOST_PROBLEMS, learner: Tracing | None = None
    ) -> None:
        self._cost, self._learner = cost, learner or tutor
        belief = peak = np.array([tutor.prior])
        share, known = np.ones(1), np.array([self._learner.prior])
        problems = []
        for _ in range(most_problems):
            if len(share) > PATHS:
                order = np.argsort(peak, kind="stable")
                kept = order[np.searchsorted(np.cumsum(share[order]), (np.arange(PATHS) + 0.5) / PATHS)]
                belief, peak, known, share = belief[kept], peak[kept], known[kept], np.full(PATHS, 1 / PATHS)
            # A problem is given under every threshold above the highest belief so far.
            problems.append([peak, share, share * (1 - known) * self._learner.learn])
            correct, right = np.array([[True], [False]]), self._learner.chance(known)
            share = (share * np.where(correct, right, 1 - right)).ravel()
            known, belief = self._learner.update(known, correct).ravel(), tutor.update(belief, correct).ravel()
            peak = np.maximum(np.tile(peak, 2), belief)
        table = np.hstack(problems)
        table = table[:, np.argsort(table[0])]
        self._peaks, self._totals = table[0], np.pad(np.cumsum(table[1:], axis=1), ((0, 0), (1, 0)))

    def __call__(self, threshold: float) -> Rule:
        return Rule(threshold, *(round(float(value), 4) for value in self._outcomes(threshold)))

    def reward(self, thresholds: ArrayLike) -> np.ndarray:
        return self._outcomes(thresholds)[2]

    def _outcomes(self, thresholds: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        problems, learned = self._totals[:, np.searchsorted(self._peaks, np.asarray(thresholds))]
        post_test = self._learner.chance(self._learner.prior + learned)
        return problems, post_test, post_test - self._cost * problems
