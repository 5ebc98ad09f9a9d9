"""Inverse bounded rational control: describe a judge by the flexibility, optimism and adaptivity that fit best."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
from scipy.optimize import approx_fprime, least_squares
from scipy.special import chdtrc, xlogy
from threadpoolctl import threadpool_limits

from ..lessons.frames import Source
from ..stats.intervals import Interval
from .bounded import FAIL, PASS, Stakes, Task
from .decisions import Decisions, read_decisions
from .profile import Optimum, best, profile_ends

ALPHA, OPTIMISM, ETA = range(3)
# The fit runs on ln α, asinh(2/β) and asinh(η/10), in units where a verdict has DIAG's stake of 46.
LIMITS = np.array([np.log([0.01, 100]), np.arcsinh([-20, 20]), np.arcsinh([1e-4, 100])])
STARTS = np.array([[0, 0, 0.1], [0, 1.5, 0.1], [0, -1.5, 0.1], [0, 0.1, 3]])
NEUTRAL_CRITICAL = 5.138  # for two parameters, one of them at its bound: an even mix of chi-squared with 1 and 2
FEWEST_CASES = 20

Verdict = Literal["no_bias_shown", "biased", "cannot_tell", "poor_fit", "too_little_data"]


@dataclass(frozen=True)
class JudgeAudit:
    """Flexibility is 1/α, optimism 1/β and adaptivity 1/η, with 95% intervals.

    `unbounded` names the ends that the records leave open, which stand at the edge of the range searched.
    `boundary` is the belief in mastery at which this judge would rather pass a student than test again.
    """

    judge: str | None
    cases: int
    decisions: int
    verdict: Verdict
    biases: list[str]
    reading: str
    flexibility: Interval
    optimism: Interval
    adaptivity: Interval
    alpha: Interval
    eta: Interval
    unbounded: list[str]
    boundary: float | None
    neutral_boundary: float | None


@dataclass(frozen=True)
class Audit:
    judges: list[JudgeAudit]
    stakes: Stakes
    notes: list[str]


def audit(records: Source, stakes: Stakes | None = None) -> Audit:
    """`records` has a row for each decision: its `case`, its `action` and, for a test, the `answer`."""
    stakes = stakes or Stakes()
    judges, notes = read_decisions(records)
    with threadpool_limits(1):  # Threads only slow matrices this small.
        audits = [_audit(judge or None, _Fit(decisions, stakes)) for judge, decisions in judges.items()]
    return Audit(audits, stakes, notes)


class _Fit:
    def __init__(self, decisions: Decisions, stakes: Stakes) -> None:
        self.decisions, self.task, self._unit = decisions, Task(stakes), (stakes.right - stakes.wrong) / 46

    def parameters(self, point: np.ndarray) -> np.ndarray:
        """α, 1/β and η."""
        unit = self._unit
        return np.array([np.exp(point[0]) * unit, np.sinh(point[1]) / 2 / unit, np.sinh(point[2]) * 10 * unit])

    def minimise(self, start: np.ndarray, fixed: Mapping[int, float]) -> Optimum:
        point, free, counts = start.copy(), [index for index in range(3) if index not in fixed], self.decisions.counts
        point[list(fixed)] = list(fixed.values())

        def residuals(values: np.ndarray) -> np.ndarray:
            point[free] = values
            logs = self._expected(point)
            excess = counts - np.exp(logs)
            deviances = 2 * np.maximum(xlogy(counts, counts) - counts * logs - excess, 0)
            # The solver stops on relative progress; the constant lets it stop when the fit is nearly perfect.
            return np.append(np.sign(excess) * np.sqrt(deviances), 5)

        # From a start on a bound, the solver's first steps are too small to leave it.
        start = point[free].clip(*(LIMITS[free] + [0.05, -0.05]).T)
        slopes: Any = partial(approx_fprime, f=residuals, epsilon=1e-5)
        found = least_squares(residuals, start, slopes, bounds=LIMITS[free].T, ftol=2e-3 / (counts.size + 25))
        point[free] = found.x
        return Optimum(2 * found.cost, point)

    def explains(self, point: np.ndarray) -> bool:
        """Pearson's test at 0.1%, on the histories that are common enough for it."""
        counts = self.decisions.counts
        common = counts.sum(axis=0) >= 10
        counts, expected = counts[:, common], np.exp(self._expected(point))[:, common]
        # The 1 keeps a single slip of the pen, where none was expected, from condemning the fit.
        return not common.any() or chdtrc(2 * common.sum(), ((counts - expected) ** 2 / (expected + 1)).sum()) > 0.001

    def _expected(self, point: np.ndarray) -> np.ndarray:
        return self.decisions.expected(self.task.solve(*self.parameters(point)), self.task.stakes.prior)


def _audit(judge: str | None, fit: _Fit) -> JudgeAudit:
    no_optimism, adaptive = {OPTIMISM: 0.0}, {ETA: LIMITS[ETA, 0]}
    neutral = fit.minimise(STARTS[0], no_optimism | adaptive)
    rivals = [fit.minimise(STARTS[3], no_optimism), fit.minimise(neutral.point, adaptive)]
    optima = [neutral, *rivals, *(fit.minimise(start, {}) for start in STARTS)]
    top = best(optima)
    ends = np.array([profile_ends(fit.minimise, optima, index, LIMITS[index]) for index in range(3)])
    alpha, optimism, eta = (Interval(*row) for row in fit.parameters(np.c_[top.point, ends]).tolist())
    at_edge = np.abs(ends - LIMITS) < 1e-3
    edges = [
        "flexibility high",
        "flexibility low",
        "optimism low",
        "optimism high",
        "adaptivity high",
        "adaptivity low",
    ]

    shown = {"optimistic": optimism.low > 0, "pessimistic": optimism.high < 0, "non_adaptive": not at_edge[ETA, 0]}
    biases = [name for name, found in shown.items() if found]
    if fit.decisions.counts[[PASS, FAIL]].sum() < FEWEST_CASES:
        verdict, biases = "too_little_data", []
    elif not fit.explains(top.point) or at_edge[ALPHA, 1]:
        verdict, biases = "poor_fit", []
    elif biases:
        verdict = "biased"
    else:
        verdict = "cannot_tell" if neutral.deviance - top.deviance > NEUTRAL_CRITICAL else "no_bias_shown"
    return JudgeAudit(
        judge=judge,
        cases=fit.decisions.cases,
        decisions=int(fit.decisions.counts.sum()),
        verdict=verdict,
        biases=biases,
        reading=_reading(verdict, biases, optimism, eta, rivals[1].point[OPTIMISM] > 0),
        flexibility=_inverse(alpha),
        optimism=optimism,
        adaptivity=_inverse(eta),
        alpha=alpha,
        eta=eta,
        unbounded=[name for name, found in zip(edges, at_edge.ravel(), strict=True) if found],
        boundary=fit.task.solve(*fit.parameters(top.point)).boundary,
        neutral_boundary=fit.task.solve(alpha.estimate, 0, 0).boundary,
    )


def _inverse(interval: Interval) -> Interval:
    return Interval(1 / interval.estimate, 1 / interval.high, 1 / interval.low)


def _reading(verdict: Verdict, biases: list[str], optimism: Interval, eta: Interval, hopeful: bool) -> str:
    meanings = {
        "optimistic": "The judge is optimistic, acting as if tests said more than they do.",
        "pessimistic": "The judge is pessimistic, acting as if tests said less than they do.",
        "non_adaptive": "The judge is non-adaptive, acting as if changing a belief had a cost.",
    }
    return {
        "too_little_data": f"Under {FEWEST_CASES} verdicts are too few to describe a judge. Record more.",
        "poor_fit": "No judge of this kind decides like this, so do not rely on the figures. Check the stakes, and "
        "whether the judge follows a fixed routine or sees more than the answers.",
        "cannot_tell": "The judge is not neutral, but these records cannot tell "
        f"{'optimism' if hopeful else 'pessimism'} from non-adaptivity: either alone explains them. Record more cases.",
        "no_bias_shown": "A neutral judge could have made these decisions. They leave room for optimism from "
        f"{optimism.low:.2g} to {optimism.high:.2g}, and for adaptivity as low as {1 / eta.high:.2g}.",
        "biased": " ".join(meanings[bias] for bias in biases),
    }[verdict]
