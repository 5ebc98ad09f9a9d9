"""When the results settle the question. Nothing here reads a prediction.

The default rule bets on the matched differences x within blocks. While one worksheet is no better than another, the
product of 1 + bx over their matches is a supermartingale for every bet b from 0 to 1, whatever each class's level. So
is its geometric mean over all ways of matching, by Jensen's inequality. By Ville's, a mixture of bets ever reaches
(K - 1) / delta with probability at most delta / (K - 1), and only K - 1 comparisons can give a wrong answer.
"""

from dataclasses import dataclass

import numpy as np

from .design import Design, Floats, Mask
from .oracle import Contest, at, hub_of
from .tally import Arrays, Tally

BETS = 0.9 / 1.5 ** np.arange(16)
# Small bets suit gaps that few trials could afford to settle, so they get little of the stake.
STAKES = BETS / (BETS + 0.03) / (BETS / (BETS + 0.03)).sum()


@dataclass
class Look(Arrays):
    """`evidence` is for each worksheet's side of the hub, and settles it at `bar`. `chosen` is the answer so far."""

    means: Floats
    hub: Mask
    evidence: Floats
    bar: Floats
    settled: Mask
    chosen: Mask

    @property
    def done(self) -> Mask:
        return (self.settled | self.hub).all(1)


def examine(design: Design, tally: Tally) -> Look:
    shares, rivals = design.shares, design.arms - 1
    means = tally.adjusted_means() if design.stopping == "matched" else tally.means()
    values = means @ shares
    hub = hub_of(values, design.goal)
    students = np.maximum(tally.count.sum((1, 2)), 1)[:, None]
    if design.stopping == "matched":
        ahead = matched_lead(tally, hub, shares)
        evidence = matched_evidence(tally, hub, shares, np.abs(ahead) if design.goal == "better" else ahead, 0.0)
        bar = np.full(students.shape, _bar(design))
    else:
        ahead = at(hub, values) - values
        smoothed = (tally.total + 0.5) / (tally.count + 1)
        variances = smoothed * (1 - smoothed) if len(shares) > 1 else None
        evidence = Contest(means, variances, shares, design.mode, hub, ~hub).costs(tally.count)[2]
        bar = np.log((2 * students * rivals if design.stopping == "provable" else np.log(students) + 1) / design.delta)
    return Look(means, hub, evidence, bar, (evidence > bar) & ~hub, hub if design.goal == "best" else ahead < 0)


def matched_lead(tally: Tally, hub: Mask, shares: Floats) -> Floats:
    """How far the hub's students scored above their matches on each worksheet, with groups at their shares."""
    return (tally.lead[hub] / np.maximum(tally.matches[hub], 1)) @ shares


def matched_evidence(tally: Tally, hub: Mask, shares: Floats, lead: Floats, null: Floats | float) -> Floats:
    """The log of what the bets win on this lead against a true lead of `null`, or 0 until every group has a match."""
    matches = np.maximum(tally.matches[hub], 1)
    weight, count = shares / matches, matches.sum(2, keepdims=True)
    scale = weight.max(2, keepdims=True) * count
    mean, fair = lead[..., None] / scale, (null + np.zeros_like(lead))[..., None] / scale
    variance = np.maximum(count * (tally.spread[hub] * weight**2).sum(2, keepdims=True) / scale**2 - mean**2, 0)
    # Of all differences with this mean and variance, the bets win least on those that are either -1 or `usual`.
    room = np.maximum(1 + mean, 1e-9)
    usual, worst = mean + variance / room, variance / (variance + room**2)
    logs = count * ((1 - worst) * np.log1p(BETS * usual) + worst * np.log1p(-BETS) - np.log1p(BETS * fair))
    top = logs.max(2)
    return np.maximum(top + np.log(np.exp(logs - top[..., None]) @ STAKES), 0) * (tally.matches[hub] > 0).all(2)


def least_lead(design: Design, tally: Tally, hub: Mask, lead: Floats) -> Floats:
    """The lower end of a confidence sequence for a matched lead. It passes 0 as the comparison is settled."""
    low, high = np.full(lead.shape, -1.0), lead
    for _ in range(24):
        middle = (low + high) / 2
        ruled_out = matched_evidence(tally, hub, design.shares, lead, middle) > _bar(design)
        low, high = np.where(ruled_out, middle, low), np.where(ruled_out, high, middle)
    return low


def _bar(design: Design) -> float:
    return np.log((design.arms - 1) / design.delta)
