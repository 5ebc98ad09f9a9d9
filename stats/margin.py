"""How much a worksheet can gain from wording alone."""

import numpy as np
from numpy.typing import ArrayLike


def wording_margin(scores: ArrayLike, tried: int) -> float:
    """The gain that the best of `tried` mere rewordings could show."""
    table = np.asarray(scores, dtype=float)
    return round(float(3 * np.nanstd(np.nanmean(table, axis=1), ddof=1)), 6)
