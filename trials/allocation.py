"""Whom to enrol when each group will get whichever of two worksheets did better for it (Hu et al. 2024)."""

from bisect import bisect_left
from collections.abc import Callable

import numpy as np
from pydantic import BaseModel

from ..lessons import LessonError
from ..lessons.frames import Column, Source, reject
from .class_tables import read_groups
from .design import Floats

WORST = 0.1699712  # The largest t·Φ(-t): the regret of choosing by an estimate's sign, per standard error.
MOST = 10**9
RULES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "minimax": lambda share, variance: (share * np.sqrt(variance)) ** (2 / 3),
    "proportional": lambda share, variance: share,
    "egalitarian": lambda share, variance: variance,
    "neyman": lambda share, variance: share * np.sqrt(variance),
}


class GroupSize(BaseModel):
    """`n` students, half on each worksheet. A group with no share gets none, and has no regret."""

    group: str
    n: int
    share: float
    regret: float | None


class Split(BaseModel):
    """Regrets are worst-case expected losses, in the outcome's own units."""

    rule: str
    total: int
    enrolled: int
    groups: list[GroupSize]
    regret: float
    worst_group_regret: float


class Allocation(Split):
    """The chosen rule's split, with every rule's split of the same total."""

    rules: list[Split]
    notes: list[str]


def allocate(
    groups: Source, total: int | None = None, regret: float | None = None, rule: str = "minimax"
) -> Allocation:
    """Split `total` students, or the fewest that reach `regret`: the population's, or if egalitarian every group's.

    `groups` has the columns `group`, `share` and `variance`, which is the sum of the two worksheets' variances.
    """
    if rule not in RULES:
        raise LessonError(f"There is no rule '{rule}'; choose one of {', '.join(RULES)}.")
    if (total is None) == (regret is None):
        raise LessonError("Give either a total, or a regret to reach.")
    table = read_groups(groups, variance=Column("number", aliases=("var",)))
    reject(table, ~table["variance"].between(0, 1e18), "the variance is {variance}; give a number from 0 to 1e18")
    source, names, given = table.attrs["source"], table["group"].tolist(), table["share"].to_numpy()
    share, variance = given / given.sum(), table["variance"].to_numpy()
    if not share @ variance:
        raise LessonError(f"{source}: every variance is 0, which leaves nothing to learn; check that column.")
    least = 2 * int(np.count_nonzero(share))

    def split(rule: str, total: int) -> Split:
        sizes = _sizes(RULES[rule](share, variance), share > 0, total)
        regrets = WORST * np.sqrt(2 * variance / np.maximum(sizes, 1)) * (share > 0)
        rows = zip(names, sizes.tolist(), share.tolist(), regrets.tolist(), strict=True)
        return Split(
            rule=rule,
            total=total,
            enrolled=int(sizes.sum()),
            groups=[GroupSize(group=name, n=n, share=part, regret=loss if n else None) for name, n, part, loss in rows],
            regret=float(share @ regrets),
            worst_group_regret=float(regrets.max()),
        )

    if regret is not None:
        measure = "worst_group_regret" if rule == "egalitarian" else "regret"
        total = bisect_left(range(MOST + 1), True, least, key=lambda n: getattr(split(rule, n), measure) <= regret)
        if total > MOST:
            raise LessonError(
                f"{source}: {MOST:,} students do not bring the regret to {regret:g}; ask for a larger one."
            )
    if total is None or not least <= total <= MOST or total % 1:
        raise LessonError(f"{source}: each group needs two students, so give a whole total from {least} to {MOST:,}.")
    chosen, notes = split(rule, total), []
    if not np.isclose(given.sum(), [1, 100], rtol=0.005).any():
        notes.append(f"The shares add up to {given.sum():g}, so each was taken as its part of that sum.")
    if small := [row.group for row in chosen.groups if 0 < row.n < 30]:
        notes.append(f"Groups of under 30 students make the regret a rough figure: {', '.join(small[:10])}.")
    return Allocation(**dict(chosen), rules=[split(name, total) for name in RULES], notes=notes)


def _sizes(weights: Floats, wanted: np.ndarray, total: int) -> np.ndarray:
    """Even sizes, rounded down. A group that would round to nobody gets two, and the others share the rest."""
    free = wanted & (weights > 0)
    while True:
        pairs = (total / 2 - (wanted & ~free).sum()) * weights * free / max(weights[free].sum(), 1e-300)
        pairs = np.floor(pairs * (1 + 1e-12))  # A share of 0.29 times 100 falls just short of 29.
        if (pairs[free] >= 1).all():
            return 2 * np.maximum(pairs, wanted).astype(int)
        free &= pairs >= 1
