"""How much a worksheet can gain from wording alone."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from . import checks

REFERENCE_CASES = 24


def wording_margin(scores: ArrayLike, tried: int) -> float:
    """What a confirmed gain must exceed, so that the best of `tried` mere rewordings wins about 5% of the time at most.

    `scores` has a column per case, NaN where missing; row 0 is the original and the others are rewordings of it. The
    margin is a 95% prediction bound on the best rewording's lead over the original, shrunk as far as the rows' spread
    looks like sampling noise, which the confirmation's own interval already allows for. With no rewording to compare,
    it is 1, which no gain exceeds.
    """
    tried = max(checks.whole("tried", tried), 1)
    table = np.asarray(scores, dtype=float)
    if table.ndim != 2 or not len(table) or np.isinf(table).any():
        raise ValueError("scores must be a table of finite numbers or NaN: a row per wording and a column per case")
    table = table[:, np.isfinite(table).sum(0) > 1]
    scored = np.isfinite(table).sum(1) > 0
    if not scored[0]:
        return 1.0
    table = table[scored]

    # Row means would confuse a missing hard case with a good wording, so fit wording and case effects together.
    wordings, centred = np.zeros(len(table)), table
    for _ in range(50):
        centred = table - np.nanmean(table - wordings[:, None], axis=0)
        wordings = np.nanmean(centred, axis=1)
    seen = int(np.isfinite(table).sum())
    noise = np.nansum((centred - wordings[:, None]) ** 2) / max(seen - sum(table.shape) + 1, 1)

    # A row mean's own noise is noise / cases. Few cases are trusted less than that suggests, since they can hide a real
    # wording effect; the square root is the rule that kept false wins near 5% from 8 to 24 cases in simulation.
    variance = wordings.var(ddof=1)
    reliability = variance / (variance + noise / np.sqrt(REFERENCE_CASES * seen / len(table)) + 1e-18)
    lead = wordings[1:].mean() - wordings[0] + _best_of(tried, len(table)) * np.sqrt(variance)
    return round(float(np.clip(reliability * lead, 0, 1)), 6) + 0.0


@cache
def _best_of(tried: int, rows: int) -> float:
    """The 95th percentile of how far the best of `tried` normal draws lies above the mean of `rows` - 1 others.

    Its unit is the sample deviation of all `rows`. numpy promises that RandomState's stream never changes.
    """
    rng = np.random.RandomState(0)
    sample = rng.standard_normal((50_000, rows))
    best = ndtri(rng.random_sample(len(sample)) ** (1 / tried))
    return round(float(np.quantile((best - sample[:, 1:].mean(1)) / sample.std(1, ddof=1), 0.95)), 2)
