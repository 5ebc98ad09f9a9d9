"""How well predicted treatment effects match real ones (Hewitt, Ashokkumar, Ghezae and Willer 2024).

Intervals leave out one cluster at a time (the jackknife, with Student's t). Experiments often come in threes and
fours, where a bootstrap's intervals are too narrow. Whatever the data cannot determine is NaN.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .intervals import Interval, t_quantile
from .shares import clopper_pearson

Floats = NDArray[np.float64]

TAUS = np.geomspace(1e-3, 4, 320)  # in standard deviations of the real effects
FEWEST = 3  # effects that a correlation needs
FLAT = 1e-12  # a spread of effects below this is rounding error
UNKNOWN = Interval(np.nan, np.nan, np.nan)


def agreement(
    predicted: ArrayLike, real: ArrayLike, variance: ArrayLike, shared: ArrayLike, clusters: ArrayLike
) -> dict[str, Interval]:
    """r, r_adj, slope and sign, with 95% intervals.

    An effect's sampling variance is `variance + shared`. `shared` is the control arm's, and so is also the covariance
    of two effects in one cluster. If any is NaN there is no r_adj, and the slope is that of least squares.
    """
    p, y, own, common = (np.asarray(values, dtype=float) for values in (predicted, real, variance, shared))
    codes = np.unique(np.asarray(clusters), return_inverse=True)[1]
    scores = {"r": UNKNOWN, "r_adj": UNKNOWN, "slope": UNKNOWN, "sign": _sign(p, y, codes)}
    if len(p) < FEWEST or min(p.std(), y.std()) < FLAT:
        return scores
    rows = np.column_stack([np.ones_like(p), (p - p.mean()) / p.std(), (y - y.mean()) / y.std()])
    known = not np.isnan(own + common).any()
    with np.errstate(all="ignore"):
        moments = _with_and_without(_sums(rows[:, :, None] * rows[:, None, :], codes))
        count, (pp, py, yy) = moments[:, 0, 0], _centred(moments)
        pp = np.where((count >= FEWEST) & (np.minimum(pp, yy) > 1e-9), pp, np.nan)
        scores["r"] = _jackknife(np.clip(py / np.sqrt(pp * yy), -1, 1), np.arctanh, np.tanh)
        slope = py / pp
        if known:
            slope, fitted, tau = _reml(rows, own / y.var(), common / y.var(), codes)
            explained = fitted * np.sqrt(pp / (count - 1))
            scores["r_adj"] = _jackknife(explained / np.hypot(explained, tau), np.arctanh, np.tanh)
        scores["slope"] = _jackknife(np.where(np.isnan(pp), np.nan, slope) * y.std() / p.std())
    return scores


def rescaling(predicted: ArrayLike, real: ArrayLike, studies: ArrayLike) -> tuple[Interval, Floats]:
    """The factor that best turns predicted effects into real ones, and each effect's factor from the other studies.

    The line goes through zero, since swapping treatment and control only flips an effect. NaN real effects fit nothing.
    """
    p, y = np.asarray(predicted, dtype=float), np.asarray(real, dtype=float)
    codes = np.unique(np.asarray(studies), return_inverse=True)[1]
    sums = _sums(np.column_stack([p * y, p * p, np.ones_like(p)])[~np.isnan(y)], codes[~np.isnan(y)], codes.max() + 1)
    py, pp, _ = _with_and_without(sums).T
    factors = np.divide(py, pp, out=np.full_like(py, np.nan), where=pp > max(FLAT**2, 1e-12 * pp[0]))
    return _jackknife(factors[np.r_[True, sums[:, 2] > 0]]), factors[1:][codes]


def _reml(rows: Floats, own: Floats, shared: Floats, codes: NDArray[np.intp]) -> tuple[Floats, Floats, Floats]:
    """The meta-regression's slope, then the slope and τ behind r_adj, with all clusters and without each.

    A cluster's covariance is a diagonal plus a constant, so the Sherman-Morrison formula inverts it for every τ.
    """
    weights = 1 / (own[:, None] + TAUS**2)
    blocks = _sums(weights[:, :, None, None] * (rows[:, :, None] * rows[:, None, :])[:, None], codes)
    control = (_sums(shared, codes) / np.bincount(codes))[:, None]
    inflation = 1 + control * blocks[..., 0, 0]
    blocks -= (control / inflation)[..., None, None] * blocks[..., 0, :, None] * blocks[..., 0, None, :]
    moments = _with_and_without(blocks)
    pp, py, yy = _centred(moments)
    log_determinant = _with_and_without(np.log(inflation) - _sums(np.log(weights), codes))
    loss = log_determinant + np.log(moments[..., 0, 0]) + yy - py**2 / pp
    taus = np.broadcast_to(np.r_[0, TAUS[1:]], loss.shape)
    return _at_minimum(loss + np.log(pp), py / pp), _at_minimum(loss, py / pp), _at_minimum(loss, taus)


def _at_minimum(loss: Floats, values: Floats) -> Floats:
    """Each row's value where its loss is least, found between grid points with a parabola."""
    best = np.nan_to_num(loss, nan=np.inf).argmin(axis=1)
    middle = np.clip(best, 1, loss.shape[1] - 2)
    near = np.arange(len(loss))[:, None], middle[:, None] + [-1, 0, 1]
    (left, centre, right), (before, at, after) = loss[near].T, values[near].T
    step = (left - right) / (2 * (left - 2 * centre + right))
    between = at + step * (after - before) / 2 + step**2 * (before - 2 * at + after) / 2
    return np.where(best == middle, between, values[np.arange(len(loss)), best])


def _sign(p: Floats, y: Floats, codes: NDArray[np.intp]) -> Interval:
    """The share of real effects whose direction was predicted. A prediction of zero is half right.

    The interval is Korn and Graubard's: Clopper-Pearson, on as many effects as the clusters are worth.
    """
    counted = np.abs(y) > FLAT
    if not counted.any():
        return UNKNOWN
    hits = ((1 + np.sign(p) * (np.abs(p) > FLAT) * np.sign(y)) / 2)[counted]
    sums = _sums(np.column_stack([hits, np.ones_like(hits)]), np.unique(codes[counted], return_inverse=True)[1])
    share = float(hits.mean())
    if len(sums) < 2:
        return Interval(share, np.nan, np.nan)
    spread = _jackknife(np.divide(*_with_and_without(sums).T))
    error = (spread.high - share) / 1.96
    worth = min(len(hits), share * (1 - share) / error**2) if error > FLAT else len(sums)
    return clopper_pearson(share, worth)


def _centred(moments: Floats) -> tuple[Floats, Floats, Floats]:
    """Sums of squares and products about the means, from those of the columns 1, predicted and real."""
    about = moments - moments[..., 0, :, None] * moments[..., 0, None, :] / moments[..., :1, :1]
    return about[..., 1, 1], about[..., 1, 2], about[..., 2, 2]


def _sums(values: Floats, codes: NDArray[np.intp], clusters: int = 0) -> Floats:
    sums = np.zeros((clusters or codes.max() + 1, *values.shape[1:]))
    np.add.at(sums, codes, values)
    return sums


def _with_and_without(sums: Floats) -> Floats:
    """The total over all clusters, then the total without each."""
    total = sums.sum(axis=0, keepdims=True)
    return np.concatenate([total, total - sums])


def _jackknife(
    values: Floats, to: Callable[..., Floats] = np.array, back: Callable[..., Floats] = np.array
) -> Interval:
    """From an estimate and its values without each cluster. The interval is symmetric on the scale of `to`."""
    scaled, clusters = to(values), len(values) - 1
    if clusters < 2 or not np.isfinite(scaled).all():
        return Interval(float(values[0]), np.nan, np.nan)
    half = t_quantile(clusters - 1, 0.975) * np.sqrt((clusters - 1) * scaled[1:].var())
    return Interval(float(values[0]), float(back(scaled[0] - half)), float(back(scaled[0] + half)))
