"""Confirmation: score the frozen draft and the original afresh on held-out items, and compare them item by item."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from ..stats.intervals import Interval, t_interval
from ..stats.sampling import Case, spread


class Confirmation:
    """A comparison whose calls and analysis are fixed before any score is seen."""

    def __init__(self, cases: Sequence[Case], shares: Mapping[Hashable, float], calls: int) -> None:
        order = spread(cases, shares, calls // 2)
        self.cases = [order[index % len(order)] for index in range(calls // 2)]
        # Where the calls cover only some cases, personas were drawn by share, and must not be weighted twice.
        held, drawn = Counter(persona for persona, _ in cases), Counter(persona for persona, _ in order)
        self._weights = {persona: shares[persona] * held[persona] / count for persona, count in drawn.items()}

    def jobs(self, start: str, frozen: str) -> list[tuple[str, Any]]:
        """The two worksheets side by side on each case."""
        return [(text, case) for case in self.cases for text in (start, frozen)]

    def conclude(self, scores: Sequence[float | None]) -> tuple[Interval, dict[Hashable, Interval]]:
        """The gain of the class and of each persona, given a score for each of `jobs`."""
        old, new = self._means(scores[0::2]), self._means(scores[1::2])
        by_item: dict[Hashable, list[tuple[float, float]]] = defaultdict(list)
        by_persona: dict[Hashable, list[float]] = {persona: [] for persona in self._weights}
        for case, score in new.items():
            if case in old:
                persona, item = case
                by_persona[persona].append(score - old[case])
                if self._weights[persona]:
                    by_item[item].append((self._weights[persona], score - old[case]))
        gains = [math.fsum(w * gain for w, gain in row) / math.fsum(w for w, _ in row) for row in by_item.values()]
        return t_interval(gains), {persona: t_interval(values) for persona, values in by_persona.items()}

    def _means(self, scores: Sequence[float | None]) -> dict[Case, float]:
        seen: dict[Case, list[float]] = defaultdict(list)
        for case, score in zip(self.cases, scores, strict=True):
            if score is not None and not math.isnan(score):
                seen[case].append(score)
        return {case: math.fsum(values) / len(values) for case, values in seen.items()}
