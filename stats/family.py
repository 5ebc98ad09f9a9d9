"""What the scores so far say about every draft in a family tree.

    score = the draft's level + the case's effect + a quirk fixed per draft and case + fresh noise
    a draft's level = its parent's level + the mean edit + its own edit

The posterior is Gaussian. Each score updates it by a Kalman step. Whenever the scores have grown by a third, the
variances are re-estimated from them (MacKay 1992, "Bayesian interpolation") and the posterior is rebuilt.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Weak first guesses, each worth a few observations at most.
SCATTER = 0.1**2  # quirk and noise together
NOISE_SHARE = 0.75  # the part of the scatter that asking again averages away
CASE_VARIANCE, EDIT_VARIANCE = 0.15**2, 0.05**2
MEAN_EDIT, MEAN_EDIT_VARIANCE = -0.01, 0.015**2

MOST_NOISE = 0.85  # some of the scatter is always taken for quirk, so that repeats never seem to settle everything


class Family:
    """The posterior over [case effects, the mean edit, draft levels]. Draft 0 is the root."""

    def __init__(self, weights: Floats, deterministic: bool = False) -> None:
        """`weights` holds each case's share of the class."""
        self.weights = weights / weights.mean()
        self.deterministic = deterministic
        self.parents = [0]
        self.counts, self.sums = np.zeros((1, len(weights))), np.zeros((1, len(weights)))
        self.scatter = SCATTER
        self.noise_share = 0.0 if deterministic else NOISE_SHARE
        self.case_variance, self.edit_variance = CASE_VARIANCE, EDIT_VARIANCE
        self._root = len(weights) + 1
        self._repeat_squares = 0.0
        self._next_fit = 8.0
        self._solve()

    @property
    def levels(self) -> Floats:
        return self._mean[self._root :]

    @property
    def covariance(self) -> Floats:
        return self._cov[self._root :, self._root :]

    @property
    def mean_edit(self) -> float:
        return float(self._mean[self._root - 1])

    def against(self, draft: int) -> tuple[Floats, Floats]:
        """Every draft's gain over `draft`, and its standard deviation."""
        cov = self.covariance
        variance = cov.diagonal() + cov[draft, draft] - 2 * cov[draft]
        return self.levels - self.levels[draft], np.sqrt(np.maximum(variance, 0))

    def by_group(self, draft: int, groups: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        """The draft's rough gain over the root on each group of cases (a row of `groups`), and its standard deviation.

        The model has no term for groups, so this reads the residuals of the draft, its parent and its children.
        """
        residuals = self.sums - self.counts * (self.levels[:, None] + self._mean[: self._root - 1])
        kin = np.array(self.parents) == draft
        kin[[draft, self.parents[draft]]] = True
        kin[0] = False
        after, before = groups @ self.counts[kin].sum(0) + 0.5, groups @ self.counts[0] + 0.5
        gains = groups @ residuals[kin].sum(0) / after - groups @ residuals[0] / before
        return self.levels[draft] - self.levels[0] + gains, np.sqrt(self.scatter * (1 / after + 1 / before))

    def error(self, judgments: Floats) -> Floats:
        """The variance of a draft's mean score after so many judgments, spread evenly over the cases."""
        judgments = np.maximum(judgments, 1e-9)
        share = self.noise_share
        return self.scatter * ((1 - share) / np.minimum(judgments, len(self.weights)) + share / judgments)

    def add(self, parent: int) -> None:
        """Add an unjudged child of `parent`."""
        self.parents.append(parent)
        blank = np.zeros((1, len(self.weights)))
        self.counts, self.sums = np.concatenate([self.counts, blank]), np.concatenate([self.sums, blank])
        above, edit, size = self._root + parent, self._root - 1, len(self._mean)
        row = self._cov[above] + self._cov[edit]
        cov = np.empty((size + 1, size + 1))
        cov[:size, :size], cov[size, :size], cov[:size, size] = self._cov, row, row
        cov[size, size] = row[above] + row[edit] + self.edit_variance
        self._mean, self._cov = np.append(self._mean, self._mean[above] + self._mean[edit]), cov

    def observe(self, draft: int, case: int, score: float) -> None:
        n, total = float(self.counts[draft, case]), float(self.sums[draft, case])
        self.counts[draft, case], self.sums[draft, case] = n + 1, total + score
        quirk, noise = self.scatter * (1 - self.noise_share) / self.weights[case], self.scatter * self.noise_share
        precision = 1 / (quirk + noise / (n + 1))
        pull = precision * (total + score) / (n + 1)
        if n:  # A repeat shares its quirk with the earlier scores, so only the increase in precision is news.
            self._repeat_squares += (score - total / n) ** 2 * n / (n + 1)
            before = 1 / (quirk + noise / n)
            precision, pull = precision - before, pull - before * total / n
        level = self._root + draft
        row = self._cov[level] + self._cov[case]
        damping = 1 + precision * (row[level] + row[case])
        self._mean += row * ((pull - precision * (self._mean[level] + self._mean[case])) / damping)
        self._cov -= row[:, None] * (row * (precision / damping))

    def learn(self) -> None:
        """Re-estimate the variances, if enough new scores have come in."""
        total = self.counts.sum()
        if total < self._next_fit:
            return
        for _ in range(3 if total < 100 else 1):
            self._update_variances()
            self._solve()
        self._next_fit = total * 4 / 3

    def _precisions(self) -> Floats:
        share = self.noise_share
        return (self.counts > 0) / (self.scatter * ((1 - share) / self.weights + share / np.maximum(self.counts, 1)))

    def _edits(self) -> Floats:
        """The matrix that takes the state to each child's own edit."""
        children = np.arange(1, len(self.parents))
        edits = np.zeros((len(children), self._root + len(self.parents)))
        edits[children - 1, self._root + children] = 1
        edits[children - 1, self._root + np.array(self.parents[1:], dtype=int)] = -1
        edits[:, self._root - 1] = -1
        return edits

    def _solve(self) -> None:
        root, cells, edits = self._root, self._precisions(), self._edits()
        pulls = cells * self.sums / np.maximum(self.counts, 1)
        precision = edits.T @ edits / self.edit_variance
        precision += np.diag(
            np.concatenate([cells.sum(0) + 1 / self.case_variance, [1 / MEAN_EDIT_VARIANCE], cells.sum(1)])
        )
        precision[root:, : root - 1], precision[: root - 1, root:] = cells, cells.T
        pull = np.concatenate([pulls.sum(0), [MEAN_EDIT / MEAN_EDIT_VARIANCE], pulls.sum(1)])
        precision[root, root] += 4  # The root's level is 0.5 ± 0.5.
        pull[root] += 2
        cov = np.linalg.inv(precision)
        self._cov = (cov + cov.T) / 2
        self._mean = self._cov @ pull

    def _update_variances(self) -> None:
        """Each variance is a sum of squares over the degrees of freedom that the data leave it."""
        root, cells, edits = self._root, self._precisions(), self._edits()
        effects, variances = self._mean[: root - 1], self._cov.diagonal()
        free = len(effects) - variances[: root - 1].sum() / self.case_variance
        self.case_variance = (effects @ effects + 2 * CASE_VARIANCE) / (free + 2)

        own = edits @ self._mean
        free = len(own) - ((edits @ self._cov) * edits).sum() / self.edit_variance
        # A steady judge measures edits well, and a guess far above its scatter would drown what it shows.
        self.edit_variance = (own @ own + 6 * min(EDIT_VARIANCE, self.scatter)) / (free + 6)

        residuals = self.sums / np.maximum(self.counts, 1) - self.levels[:, None] - effects
        fitted = variances[root:, None] + variances[: root - 1] + 2 * self._cov[root:, : root - 1]
        seen = np.count_nonzero(self.counts)
        squares = self.scatter * (cells * residuals**2).sum() + SCATTER / 4
        free = seen - (cells * fitted).sum() + 1 / 4
        if self.deterministic:
            self.scatter = squares / free
            return
        repeats = self.counts.sum() - seen
        noise = (self._repeat_squares + NOISE_SHARE * squares / free) / (repeats + 1)
        # Repeats share their quirk, so they measure the whole scatter only when it is nearly all noise.
        self.scatter = max(squares / free, (squares + repeats * noise / MOST_NOISE) / (free + repeats))
        self.noise_share = min(noise / self.scatter, MOST_NOISE)
