"""Strengths from pairwise votes with ties: Bradley and Terry's model as extended by Davidson (1970).

The chances that a wins, that b wins and of a tie are proportional to exp(d / 2), exp(-d / 2) and `ties`, where d is
a's lead in strength. An outcome is 1 where a won, 0 where b won, and a half for a tie.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import cg

PRIOR_DEVIATION = 3.0
EXACT_UP_TO = 1000  # Past this many worksheets, an error treats the rivals' strengths as known.


@dataclass(frozen=True)
class Strengths:
    values: np.ndarray  # In log odds, with mean 0.
    ties: float
    penalised: bool
    information: Any  # The sparse curvature of the log-likelihood in the strengths.
    pulls: Any  # Sparse, votes by worksheets: the gradient of each vote's log-likelihood.

    def rater_variance(self, gradient: np.ndarray, raters: np.ndarray) -> float:
        """What shared raters add to the variance of a function of the strengths' differences, given its gradient."""
        influence = self.pulls @ _solve(self.information, gradient)
        totals = np.bincount(raters, influence)
        return max(float(len(totals) * totals.var(ddof=1) - influence @ influence), 0) if len(totals) > 1 else 0

    def errors(self, raters: np.ndarray, draws: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
        """Each strength's standard error, clustered by rater unless that makes it smaller, and draws of the errors."""
        count, people = len(self.values), int(raters.max()) + 1
        totals = sparse.csr_array((np.ones(len(raters)), (raters, np.arange(len(raters))))) @ self.pulls
        noise = np.random.default_rng(seed).standard_normal((draws, count))
        if count <= EXACT_UP_TO:
            # Adding a constant makes the matrix invertible, and centring takes it out again.
            inverse = np.linalg.inv(self.information.toarray() + 1 / count)
            noise = noise @ np.linalg.cholesky(inverse).T
            noise -= noise.mean(axis=1, keepdims=True)
            inverse -= inverse.mean(axis=0)
            plain, clustered = inverse.diagonal(), (inverse * ((totals.T @ totals) @ inverse)).sum(axis=0)
            noise /= np.sqrt(plain)
        else:
            plain = 1 / self.information.diagonal()
            clustered = (totals**2).sum(axis=0) * plain**2
        deviations = np.sqrt(np.maximum(plain, clustered * people / max(people - 1, 1)))
        return deviations, noise * deviations


def islands(a: np.ndarray, b: np.ndarray, count: int, connection: str = "weak") -> np.ndarray:
    """A label for each worksheet, shared by those that a chain of comparisons joins."""
    graph = sparse.csr_matrix((np.ones(len(a)), (a, b)), shape=(count, count))
    return connected_components(graph, connection=connection)[1]


def fit_strengths(a: np.ndarray, b: np.ndarray, outcome: np.ndarray) -> Strengths:
    """Maximum likelihood by Newton's method, for worksheets numbered from 0.

    If some worksheets never lose to the rest, no maximum need exist, and every strength gets a wide normal prior.
    """
    count, tied, votes = int(max(a.max(), b.max())) + 1, outcome == 0.5, np.arange(len(a))
    if tied.all() or islands(a, b, count).any():
        raise ValueError("strengths need a vote that is no tie, and comparisons that join all the worksheets")
    winners, losers = np.where(outcome == 1, [a, b], [b, a])[:, ~tied]
    penalised = bool(islands(winners, losers, count, "strong").any())
    prior = np.append(np.full(count, PRIOR_DEVIATION**-2 if penalised else 1e-9), 1e-9)
    # The last parameter is the logarithm of `ties`.
    lead = sparse.csr_array((np.repeat([1.0, -1.0], len(a)), (np.tile(votes, 2), np.append(a, b))), (len(a), count + 1))
    tie = sparse.csr_array((np.ones(len(a)), (votes, np.full(len(a), count))))
    chosen = np.select([outcome == 1, outcome == 0], [0, 1], 2)

    def likelihood(point: np.ndarray) -> tuple[float, np.ndarray]:
        half = lead @ point / 2
        logits = np.array([half, -half, np.full(len(a), point[-1] if tied.any() else -np.inf)])
        logits -= logits.max(axis=0)
        logits -= np.log(np.exp(logits).sum(axis=0))
        return logits[chosen, votes].sum() - prior @ point**2 / 2, np.exp(logits)

    point = np.zeros(count + 1)
    value, chances = likelihood(point)
    for _ in range(200):
        win, lose, draw = chances
        pulls = _diagonal(outcome - win - draw / 2) @ lead
        gradient = pulls.sum(axis=0) + tie.T @ (tied - draw) - prior * point
        cross = lead.T @ _diagonal(draw * (lose - win) / 2) @ tie
        curvature = lead.T @ _diagonal((win + lose - (win - lose) ** 2) / 4) @ lead + cross + cross.T
        curvature = (curvature + _diagonal(prior) + tie.T @ _diagonal(draw * (1 - draw)) @ tie).tocsr()
        step = _solve(curvature, gradient)
        if gradient @ step < 1e-12 * len(a):
            values, ties = point[:-1] - point[:-1].mean(), float(np.exp(point[-1]) * tied.any())
            return Strengths(values, ties, penalised, curvature[:-1, :-1], pulls[:, :-1])
        while (tried := likelihood(point + step))[0] < value:
            step /= 2
        point, (value, chances) = point + step, tried
    raise ArithmeticError("the strengths did not converge")


def _diagonal(values: np.ndarray) -> Any:
    return sparse.dia_array((values, [0]), shape=(len(values), len(values))).tocsr()


def _solve(matrix: Any, vector: np.ndarray) -> np.ndarray:
    """Conjugate gradients, since factorising takes cubic time when thousands of worksheets meet at random."""
    return cg(matrix, vector, rtol=1e-4, atol=1e-12, maxiter=5000, M=_diagonal(1 / matrix.diagonal()))[0]
