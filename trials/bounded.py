"""Bounded rational control (Jarrett, Hüyük and van der Schaar 2021) of one choice: test again, or give a verdict."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..lessons import LessonError

ACTIONS = ("test", "pass", "fail")
TEST, PASS, FAIL = range(3)
BELIEFS = np.linspace(0, 1, 100)
NEWTON_STEPS, STEPS = 20, 5000


@dataclass(frozen=True)
class Stakes:
    """What is agreed beforehand; the defaults are the paper's DIAG task.

    `accuracies` are the chances, all thought possible, that a test's result matches the student's true mastery.
    `prior` is the share of students who have mastered the skill.
    """

    right: float = 10
    wrong: float = -36
    test_cost: float = 1
    discount: float = 0.95
    accuracies: tuple[float, ...] = (0.6, 0.7, 0.8)
    prior: float = 0.5

    def __post_init__(self) -> None:
        needs = {
            "A right verdict must be worth more than a wrong one, and both within ±1,000,000": (
                -1e6 <= self.wrong <= self.right - 1e-6 <= 1e6
            ),
            "A test's cost must be from 0 to 1,000,000": 0 <= self.test_cost <= 1e6,
            "The discount must be from 0.5 to 0.99": 0.5 <= self.discount <= 0.99,
            "Give 2 to 10 different accuracies, each from 0.5 to 0.99": (
                2 <= len(set(self.accuracies)) == len(self.accuracies) <= 10
                and all(0.5 <= accuracy <= 0.99 for accuracy in self.accuracies)
            ),
            "The prior must be from 0.01 to 0.99": 0.01 <= self.prior <= 0.99,
        }
        for need, met in needs.items():
            if not met:
                raise LessonError(f"{need}.")


@dataclass(frozen=True)
class Policy:
    """On the grid of beliefs: each action's value over α, and the next belief after a wrong and a right answer."""

    logits: np.ndarray
    after: np.ndarray

    def log_chances(self, beliefs: np.ndarray) -> np.ndarray:
        """One row for each action."""
        logits = np.array([np.interp(beliefs, BELIEFS, row) for row in self.logits])
        return logits - np.logaddexp.reduce(logits)

    def update(self, beliefs: np.ndarray, correct: np.ndarray) -> np.ndarray:
        wrong, right = (np.interp(beliefs, BELIEFS, row) for row in self.after)
        return np.where(correct, right, wrong)

    @property
    def boundary(self) -> float | None:
        """The belief above which passing the student beats testing again, if there is one."""
        lead = self.logits[PASS] - self.logits[TEST]
        if lead[-1] <= 0 or lead.min() > 0:
            return None
        last = np.flatnonzero(lead <= 0)[-1]
        return float(np.interp(0, lead[last : last + 2], BELIEFS[last : last + 2]))


class Task:
    """Solves for the policies of agents who face the same stakes."""

    def __init__(self, stakes: Stakes) -> None:
        self.stakes = stakes
        # The last belief is the next student's, who follows a verdict. Axes: answer, accuracy, belief.
        beliefs, accuracy = np.r_[BELIEFS, stakes.prior], np.array(stakes.accuracies)[:, None]
        if_mastered = np.array([1 - accuracy, accuracy])
        chance = beliefs * if_mastered + (1 - beliefs) * (1 - if_mastered)
        self._after = beliefs * if_mastered / chance
        self._surprise = -(chance * np.log(chance)).sum(axis=0)
        interpolation = np.maximum(1 - np.abs(self._after[..., None] - BELIEFS) / BELIEFS[1], 0)
        self._onward = stakes.discount * (chance[..., None] * interpolation).sum(axis=0)
        passing = stakes.wrong + BELIEFS * (stakes.right - stakes.wrong)
        self._utility = np.array([np.full_like(BELIEFS, -stakes.test_cost), passing, passing[::-1]])
        self._values = np.zeros_like(BELIEFS)

    def solve(self, alpha: float, optimism: float, eta: float) -> Policy:
        """`optimism` is 1/β. Newton's method needs a few steps from the last solution; value iteration backs it up."""
        values = self._values
        for step in range(STEPS):
            prospect, weights = _tilt(eta * self._surprise + self._onward @ values, optimism)
            logits = self._utility + prospect[-1]
            logits[TEST] += prospect[:-1] - prospect[-1]
            improved, chances = _tilt(logits, 1 / alpha)
            change = improved - values
            if np.abs(change).max() <= 1e-12 * (alpha + np.abs(values).max()):
                self._values = values
                return Policy(logits / alpha, (weights * self._after).sum(axis=1)[:, :-1])
            if step < NEWTON_STEPS:
                onward, testing = np.einsum("qz,qzy->zy", weights, self._onward), chances[TEST, :, None]
                slopes = testing * onward[:-1] + (1 - testing) * onward[-1]
                change = np.linalg.solve(np.eye(len(values)) - slopes, change)
            values = values + change
        raise LessonError(f"No policy was found for α = {alpha}, 1/β = {optimism}, η = {eta}; lower the discount.")

    def simulate(self, policy: Policy, cases: int, accuracy: float, rng: np.random.Generator) -> pd.DataFrame:
        """Records as `audit` reads them. `accuracy` is the tests' true one."""
        mastered = rng.random(cases) < self.stakes.prior
        running, beliefs, rounds = np.arange(cases), np.full(cases, self.stakes.prior), []
        while len(running):
            actions = np.argmax(policy.log_chances(beliefs) + rng.gumbel(size=(3, len(running))), axis=0)
            correct, testing = (rng.random(len(running)) < accuracy) == mastered[running], actions == TEST
            answers = np.where(testing, np.where(correct, "1", "0"), "")
            columns = {"case": running + 1, "order": len(rounds) + 1, "action": np.take(ACTIONS, actions)}
            rounds.append(pd.DataFrame(columns | {"answer": answers}))
            running, beliefs = running[testing], policy.update(beliefs, correct)[testing]
        return pd.concat(rounds).sort_values(["case", "order"], ignore_index=True)


def _tilt(values: np.ndarray, rate: float) -> tuple[np.ndarray, np.ndarray]:
    """ln mean exp(rate × values) / rate over the first axis, which is the plain mean at rate 0; and its weights."""
    rate = rate or 1e-100
    top = values.max(axis=0) if rate > 0 else values.min(axis=0)
    lifted = np.expm1(rate * (values - top))
    mean = lifted.mean(axis=0)
    return top + np.log1p(mean) / rate, (1 + lifted) / (len(values) * (1 + mean))
