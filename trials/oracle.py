"""Characteristic times and oracle weights (Garivier and Kaufmann 2016; Russac et al. 2021 for groups and controls)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .design import Floats, Goal, Mask, Mode

TINY = 1e-14


def kl(x: Floats, y: Floats) -> Floats:
    """The divergence between two right/wrong outcomes."""
    x, y = x.clip(1e-9, 1 - 1e-9), y.clip(1e-9, 1 - 1e-9)
    return x * np.log(x / y) + (1 - x) * np.log((1 - x) / (1 - y))


def hub_of(values: Floats, goal: Goal) -> Mask:
    """The worksheet that all others are compared with: the leader, or the control."""
    return np.arange(values.shape[1]) == (values.argmax(1, keepdims=True) * (goal == "best"))


def at(hub: Mask, array: Floats) -> Floats:
    """The hub's entry in each trial, keeping the axis."""
    return array[hub][:, None]


@dataclass(frozen=True)
class Contest:
    """A hub against its rivals. Without `variances`, outcomes are right/wrong in one group; with them, normal."""

    means: Floats
    variances: Floats | None
    shares: Floats
    mode: Mode
    hub: Mask
    rivals: Mask

    def closest(self, weights: Floats) -> tuple[Floats, Floats]:
        """For each rival, the hub's means and its own in the nearest world where the two tie."""
        weights = np.maximum(weights, TINY)
        hub_means = at(self.hub, self.means)
        if self.variances is None:
            tie = self.means + (hub_means - self.means) / (1 + weights / at(self.hub, weights))
            return tie, tie
        give = self.shares * self.variances / weights
        hub_give = at(self.hub, give)
        pull = (((hub_means - self.means) @ self.shares) / ((give + hub_give) @ self.shares))[..., None]
        return hub_means - pull * hub_give, self.means + pull * give

    def costs(self, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """The evidence against each rival's tie: per student on the hub, per student on the rival, and in all."""
        hub_tie, tie = self.closest(weights)
        hub_variances = None if self.variances is None else at(self.hub, self.variances)
        on_hub = divergence(at(self.hub, self.means), hub_tie, hub_variances)
        on_rival = divergence(self.means, tie, self.variances)
        return on_hub, on_rival, (at(self.hub, weights) * on_hub + weights * on_rival).sum(2)

    def feasible(self, mass: Floats) -> Floats:
        """Weights that follow `mass` as far as the mode lets us choose."""
        mass = np.maximum(mass, TINY) * (self.hub | self.rivals)[..., None]
        if self.mode == "proportional":
            return mass / mass.sum(1, keepdims=True) * self.shares
        if self.mode == "agnostic":
            mass = np.sqrt((mass**2 / self.shares).sum(2, keepdims=True)) * self.shares
        return mass / mass.sum((1, 2), keepdims=True)

    def weights(self, steps: int) -> Floats:
        """The oracle weights, by a fixed point that raises the price of each rival whose evidence lags."""
        weights, price = self.feasible(np.ones_like(self.means)), self.rivals * 1.0
        for _ in range(steps):
            on_hub, on_rival, evidence = self.costs(weights)
            lag = np.maximum(evidence, TINY) ** -2
            price = price * lag
            price = np.maximum(price / (price.sum(1, keepdims=True) + TINY**2), TINY**2) * self.rivals
            worth = (price * lag)[..., None]
            slope = np.where(self.hub[..., None], (worth * on_hub).sum(1, keepdims=True), worth * on_rival)
            weights = self.feasible(weights * np.sqrt(slope))
        return weights


def divergence(x: Floats, y: Floats, variances: Floats | None) -> Floats:
    return np.maximum(kl(x, y) if variances is None else (x - y) ** 2 / (2 * variances), TINY)


class Oracle(NamedTuple):
    time: float
    weights: Floats


def oracle(
    means: ArrayLike,
    goal: Goal = "best",
    shares: ArrayLike = (1.0,),
    mode: Mode = "proportional",
    variances: ArrayLike | None = None,
) -> Oracle:
    """The characteristic time, infinite for a tie, and the share of students that each mean should get.

    `means` has an entry per worksheet, or a row per worksheet and a column per group; the control comes first. One
    group's right/wrong outcomes are treated exactly, and the rest by the normal approximation.
    """
    shares = np.asarray(shares, float)
    cells = np.asarray(means, float).reshape(1, -1, len(shares))
    spread = cells * (1 - cells) if variances is None else np.asarray(variances, float).reshape(cells.shape)
    exact = variances is None and len(shares) == 1
    if mode == "oblivious":
        pooled = (cells @ shares)[..., None]
        cells, spread, shares = pooled, ((spread + (cells - pooled) ** 2) @ shares)[..., None], np.ones(1)
    hub = hub_of(cells @ shares, goal)
    contest = Contest(cells, None if exact else np.maximum(spread, 1e-9), shares, mode, hub, ~hub)
    weights = contest.weights(200)
    rate = contest.costs(weights)[2][~hub].min()
    return Oracle(
        float(1 / rate) if rate > 100 * TINY else np.inf, weights[0, :, 0] if len(shares) == 1 else weights[0]
    )
