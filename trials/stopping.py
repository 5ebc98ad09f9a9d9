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
        return np.min(self.settled | self.hub, axis=1)


def examine(design: Design, tally: Tally) -> Look:
    shares, rivals = design.shares, design.arms - 1
    means = tally.adjusted_means() if design.stopping == "matched" else tally.means()
    values = means @ shares
    hub = hub_of(values, design.goal)
    students = np.maximum(tally.count.sum((1, 2)), 1)[:, None]
    if design.stopping == "matched":
        ahead = matched_lead(tally, hub, shares)
        evidence = matched_evidence(tally, hub, shares, (ahead > 0) | (design.goal == "best"), np.zeros(hub.shape))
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


def matched_evidence(tally: Tally, hub: Mask, shares: Floats, on_hub: Mask, null: Floats) -> Floats:
    """The log of what bets on the hub, or else on its rival, win over a true lead of `null`.

    It is 0 until every group has a match.
    """
    matches = np.maximum(tally.matches[hub], 1)
    count = matches.sum(2, keepdims=True)
    scale = (shares / matches).max(2, keepdims=True) * count
    weight = shares / matches * count / scale  # At most 1. It makes a group's matches count as its share.
    mean = (np.where(on_hub, 1, -1) * matched_lead(tally, hub, shares))[..., None] / scale
    variance = np.maximum((tally.spread[hub] * weight**2).sum(2, keepdims=True) / count - mean**2, 0)
    worst = np.where(on_hub[..., None], tally.worst[hub], tally.worst.swapaxes(1, 2)[hub])
    worst = (worst * weight).min(2, keepdims=True)
    # Of all differences with this mean, variance and floor, the bets win least on those that take just two values.
    room = np.maximum(mean - worst, 1e-9)
    usual, chance = mean + variance / room, variance / (variance + room**2)
    won = (1 - chance) * np.log1p(BETS * usual) + chance * np.log1p(BETS * worst)
    logs = count * (won - np.log1p(BETS * null[..., None] / scale))
    top = logs.max(2)
    return np.maximum(top + np.log(np.exp(logs - top[..., None]) @ STAKES), 0) * (tally.matches[hub] > 0).all(2)


def least_lead(design: Design, tally: Tally, hub: Mask, on_hub: bool) -> Floats:
    """The lower end of a confidence sequence for the hub's lead, or its rival's. It passes 0 as they are settled."""
    low, high = np.full(hub.shape, -1.0), np.ones(hub.shape)
    for _ in range(24):
        middle = (low + high) / 2
        ruled_out = matched_evidence(tally, hub, design.shares, np.full(hub.shape, on_hub), middle) > _bar(design)
        low, high = np.where(ruled_out, middle, low), np.where(ruled_out, high, middle)
    return low


def _bar(design: Design) -> float:
    return np.log((design.arms - 1) / design.delta)
