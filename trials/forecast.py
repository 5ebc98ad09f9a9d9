"""What a trial will cost if the worksheets are as they now seem."""

import numpy as np
from pydantic import BaseModel

from .design import Design, Floats
from .oracle import oracle
from .sampling import believe
from .simulation import simulate
from .stopping import Look, examine
from .tally import Tally

ASSUMED = (0.45, 0.55)  # The scores of a worse and a better worksheet, when there is nothing else to go on.


class Forecast(BaseModel):
    """Counts are None where worksheets tie. `weights` are the oracle's, by worksheet and then by group.

    `regret` holds, by method, the points that students lose to worse worksheets after each of `times` students.
    """

    basis: str
    characteristic_time: float | None
    weights: list[list[float]]
    students: int | None = None
    students_even_split: int | None = None
    times: list[int] = []
    regret: dict[str, list[float]] = {}


def forecast(design: Design, tally: Tally, look: Look) -> Forecast:
    basis = "results" if tally.count.any() else "predictions" if design.predicted else "assumption"
    low, high = design.bounds
    guessed = design
    if basis == "assumption":
        better = range(1, 2 if design.goal == "best" else design.arms)
        scores = [low + (high - low) * ASSUMED[arm in better] for arm in range(design.arms)]
        guessed = design.model_copy(update={"predicted": scores})
    belief = believe(guessed, tally, look)
    means, variances = belief.means[0], None if belief.variances is None else belief.variances[0]
    time, weights = oracle(means, design.goal, design.shares, design.mode, variances)
    weights = weights.reshape(means.shape)
    even = np.ones_like(means) * design.shares / design.arms
    adaptive = design.method in ("track", "game")
    ahead = Forecast(
        basis=basis,
        characteristic_time=time if np.isfinite(time) else None,
        # The assumption does not say which worksheet is the better one.
        weights=(even if basis == "assumption" and design.goal == "best" else weights).tolist(),
    )
    if design.sparing:
        _add_regret(ahead, design, means, variances)
    else:
        ahead.students = _needed(design, means, variances, weights if adaptive else even, adaptive)
        ahead.students_even_split = _needed(design, means, variances, even, False)
    return ahead


def _add_regret(ahead: Forecast, design: Design, means: Floats, variances: Floats | None) -> None:
    times, width = np.unique(np.linspace(0, design.cap, 101).astype(int)), design.bounds[1] - design.bounds[0]
    # A score is simulated as a test of as many questions as give it its variance.
    items = 1 if variances is None else int(np.mean(means * (1 - means) / variances).round().clip(1, 30))
    for method in ("commit", "eliminate"):
        variant = design.model_copy(update={"method": method, "seed": 0})
        runs = simulate(variant, means, 4000 // design.arms**2 + 20, design.arms, growth=0.05, items=items)
        ahead.regret[method] = (np.interp(times, runs.times, runs.regret) * width).tolist()
        if method == design.method and runs.decided.mean() > 0.5:
            ahead.students = _about(float(np.median(runs.students)))
    ahead.times, ahead.regret["even"] = times.tolist(), (times * (means.max() - means.mean()) * width).tolist()


def _needed(design: Design, means: Floats, variances: Floats | None, weights: Floats, adaptive: bool) -> int | None:
    """The total at which the trial's own rule stops, when every result comes out at its average."""
    totals = np.geomspace(2 * design.arms, 1e8, 200)
    count = np.maximum(totals[:, None, None] * weights, 1)
    variances = means * (1 - means) if variances is None else variances
    reach = 2.5 * np.sqrt(variances) if design.scores else 1  # How far the highest and lowest scores stray.
    ends = (np.broadcast_to(end, count.shape).clip(0, 1) for end in (means - reach, means + reach))
    look = examine(design, Tally.of(count, count * means, count * (variances + means**2), *ends))
    if not look.done[-1]:
        return None
    each = totals[(look.settled | look.hub).argmax(0)]
    if adaptive and design.stopping == "matched":  # A settled worksheet sits out, and its places go to the others.
        return _about(np.average(each, weights=weights.sum(1) * ~look.hub[-1]))
    return _about(each.max())


def _about(count: float) -> int:
    return round(float(f"{count:.2g}"))
