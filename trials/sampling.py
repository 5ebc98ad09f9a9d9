"""Which worksheets the next students get: Track-and-Stop, the game sampler (Degenne et al. 2019), or an even split."""

from dataclasses import replace

import numpy as np

from .design import Design, Floats, Mask
from .oracle import TINY, Contest, at, divergence, hub_of
from .sparing import drop
from .stopping import Look, examine
from .tally import Memory, Tally

PRIOR_STUDENTS = 5  # What a prediction counts for, per worksheet, when sampling.
PRIOR_SD = 0.25  # Of a bounded score, as a share of its range.
GAME_ROUNDS = 20  # Per class.


def conclude(design: Design, tally: Tally, memory: Memory, rng: np.random.Generator) -> Look:
    """Look at new results by the design's own rule."""
    look = examine(design, tally)
    if not design.sparing:
        return look
    drop(design, tally, memory, rng)
    leader = hub_of(np.where(memory.alive, tally.means()[..., 0], -1), "best")
    return replace(look, hub=leader, chosen=leader, settled=~memory.alive)


def believe(design: Design, tally: Tally, look: Look) -> Contest:
    """The results, drawn a little towards the predicted differences. A settled worksheet sits out."""
    shares, prior, count = design.shares, design.prior, tally.count
    level = (tally.total.sum(1) + prior.mean(0)) / (count.sum(1) + 1)
    guess = level[:, None] + prior - prior.mean(0)
    weight = PRIOR_STUDENTS * shares
    means = ((count * look.means + weight * guess) / (count + weight)).clip(1e-4, 1 - 1e-4)
    if design.scores:
        scatter = tally.squares - tally.total * tally.means()
        variances = (scatter + PRIOR_STUDENTS * PRIOR_SD**2) / (count + PRIOR_STUDENTS)
    else:
        variances = means * (1 - means) if len(shares) > 1 else None
    playing = ~look.settled | (design.stopping != "matched")
    hub = hub_of(np.where(playing, means @ shares, -1), design.goal)
    return Contest(means, variances, shares, design.mode, hub, playing & ~hub)


def aim(design: Design, tally: Tally, look: Look, memory: Memory) -> Floats:
    """The share of the next students that each worksheet and group should get."""
    even = memory.alive[..., None] * design.shares / memory.alive.sum(1)[:, None, None]
    if design.method not in ("track", "game") or not (design.predicted or tally.count.any()):
        return even
    contest = believe(design, tally, look)
    if design.method == "game":
        # A learner that carries on swings whole classes from one worksheet to another, which leaves nobody to match.
        learner = Memory.empty(design, len(even)) if design.stopping == "matched" else memory
        return play(contest, tally.count, learner, GAME_ROUNDS)
    return (_with_doubt(contest, tally.count) if design.stopping == "matched" else contest).weights(10)


def play(contest: Contest, count: Floats, memory: Memory, rounds: int) -> Floats:
    """AdaHedge's mean proposal over some rounds against the closest tie, with rewards as high as `count` allows."""
    choice = (1,) if contest.mode == "proportional" else (1, 2)
    playing = (contest.hub | contest.rivals)[..., None]
    radius = np.sqrt(2 * _variances(contest) * np.log(count.sum((1, 2), keepdims=True) + 2) / (count + 1))
    ends = (contest.means - radius).clip(0, 1), (contest.means + radius).clip(0, 1)
    proposed = np.zeros_like(contest.means)
    for _ in range(rounds):
        rate = np.log(contest.means[0].size) / memory.mix_gap
        standing = np.where(playing, memory.rewards, -np.inf)
        proposed += (weights := contest.feasible(np.exp(rate * (standing - standing.max(choice, keepdims=True)))))
        rival: Mask = hub_of(-np.where(contest.rivals, contest.costs(weights)[2], np.inf), "best")
        hub_tie, tie = contest.closest(weights)
        world = np.where(contest.hub[..., None], at(rival, hub_tie), np.where(rival[..., None], tie, contest.means))
        reward = np.maximum(*(divergence(end, world, contest.variances) for end in ends)) * playing
        if contest.mode == "agnostic":
            reward = (reward @ contest.shares)[..., None]
        # Early rewards are a thousand times later ones, and unscaled they would freeze the learning rate.
        reward = reward / reward.max((1, 2), keepdims=True)
        reward = reward - (weights * reward).sum(choice, keepdims=True) / weights.sum(choice, keepdims=True)
        memory.rewards = memory.rewards + reward * playing
        memory.mix_gap = memory.mix_gap + np.log((weights * np.exp(rate * reward)).sum((1, 2), keepdims=True)) / rate
    return proposed / rounds


def spread(design: Design, weights: Floats, sizes: Floats, memory: Memory, rng: np.random.Generator) -> Floats:
    """Whole numbers of places by worksheet and stratum, given each stratum's size. Pending places count as given."""
    weights = weights if design.stratified else weights.sum(2, keepdims=True)
    weights, sizes = weights / weights.sum(1, keepdims=True), sizes[:, None]
    after = memory.planned.sum(1, keepdims=True) + sizes
    tracking = design.method == "track"
    # Catching up on past weights can fill a class with one worksheet, which leaves nobody to match.
    catch_up = tracking and design.stopping != "matched"
    due = weights * after - memory.planned if catch_up else memory.owed + weights * sizes
    forced = np.sqrt(after) - design.arms / 2 - memory.planned if tracking else 0
    wanted = (np.maximum(np.maximum(due, forced), 0) + TINY) * (weights > 0)
    wanted *= sizes / wanted.sum(1, keepdims=True)
    places = np.floor(wanted)
    rank = (places - wanted - 1e-6 * rng.random(wanted.shape) + (weights == 0)).argsort(1).argsort(1)
    places += rank < sizes - places.sum(1, keepdims=True)
    memory.owed = (due - places).clip(-1, 1) * (weights > 0)
    memory.planned = memory.planned + places
    return places


def _variances(contest: Contest) -> Floats:
    return contest.means * (1 - contest.means) if contest.variances is None else contest.variances


def _with_doubt(contest: Contest, count: Floats) -> Contest:
    """Widen each gap by its standard error, or two worksheets that tie by chance would take a whole class."""
    noise = (_variances(contest) / (count + PRIOR_STUDENTS * contest.shares)) @ contest.shares**2
    values = contest.means @ contest.shares
    gap = at(contest.hub, values) - values
    widened = np.copysign(np.sqrt(gap**2 + noise + at(contest.hub, noise)), gap)
    return replace(contest, means=contest.means - ((widened - gap) * contest.rivals)[..., None])
