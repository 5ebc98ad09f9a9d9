"""An axis of gains, for the report's charts."""

import math
from collections.abc import Iterable


class Axis:
    """Covers zero and `gains`, with ticks at whole percentage points. Gains lie between -1 and 1."""

    def __init__(self, gains: Iterable[float]) -> None:
        points = [0.0, *(100 * _clip(gain) for gain in gains if not math.isnan(gain))]
        low, high = min(points), max(*points, 1)
        step = next(step for step in (1, 2, 5, 10, 20, 50) if high - low <= 5 * step)
        self.ticks = [step * n / 100 for n in range(math.floor(low / step), math.ceil(high / step) + 1)]

    def at(self, gain: float) -> float:
        """How far along the axis a gain lies, from 0 to 100."""
        low, high = self.ticks[0], self.ticks[-1]
        return 0.0 if math.isnan(gain) else round(100 * (_clip(gain) - low) / (high - low), 2)


def _clip(gain: float) -> float:
    return min(max(gain, -1.0), 1.0)
