"""From a table of choices to strengths, or to the reason that it has none."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ...lessons import LessonError
from ...lessons.frames import reject
from ...stats.strengths import Strengths, fit_strengths, islands
from .scores import locate
from .votes import outcomes

MIN_WORKSHEETS, MIN_VOTES, MAX_WORKSHEETS = 3, 5, 100_000
EQUAL = 1e-4  # Fitted strengths closer than this are the same.


class Choices(NamedTuple):
    """Choices between worksheets that are numbered from 0, and the strengths that they imply."""

    rows: np.ndarray  # Each worksheet's position among the scores.
    a: np.ndarray
    b: np.ndarray
    outcome: np.ndarray
    fit: Strengths

    @property
    def pairs(self) -> np.ndarray:
        """The same number for a pair whichever way round it is shown, and whichever table it is in."""
        low, high = np.sort(self.rows[[self.a, self.b]], axis=0)
        return high * high + low

    @property
    def choice(self) -> np.ndarray:
        """1 where the pair's earlier worksheet won, -1 where the later did, and 0 for a tie."""
        return (2 * self.outcome - 1) * np.sign(self.b - self.a)


def fit_choices(table: pd.DataFrame, sheets: pd.DataFrame) -> Choices:
    source, outcome = table.attrs["source"], outcomes(table)
    rows, numbers = np.unique(np.concatenate([locate(table, side, sheets) for side in "ab"]), return_inverse=True)
    (a, b), decisive = numbers.reshape(2, -1), np.count_nonzero(outcome != 0.5)
    reject(table, a == b, "'{a}' is compared with itself; name two worksheets or delete the row")
    if len(rows) > MAX_WORKSHEETS:
        raise LessonError(f"{source}: over the limit of {MAX_WORKSHEETS:,} worksheets; analyse a part of it.")
    if (island := islands(a, b, len(rows))).any():
        one, other = sheets["worksheet"].iloc[rows[[0, island.argmax()]]]
        raise LessonError(
            f"{source}: the comparison graph is disconnected: it has {island.max() + 1} parts, and no chain of "
            f"comparisons joins '{one}' to '{other}'. Add comparisons between the parts, or analyse each alone."
        )
    if len(rows) < MIN_WORKSHEETS or decisive < MIN_VOTES:
        raise LessonError(
            f"{source}: too few pairs: {len(rows)} worksheets, and {decisive} choices that are not ties; "
            f"it takes at least {MIN_WORKSHEETS} worksheets and {MIN_VOTES} such choices."
        )
    fit = fit_strengths(a, b, outcome)
    if np.ptp(fit.values) < EQUAL:
        raise LessonError(
            f"{source}: every worksheet wins as often as it loses, so their strengths are constant and agree with "
            "nothing; add choices, unless position bias makes the same side always win."
        )
    return Choices(rows, a, b, outcome, fit)
