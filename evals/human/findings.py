"""What a comparison of a judge with people found, and the parts that every such comparison has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ...stats.intervals import Interval
from ...stats.shares import Clusters, share_interval
from ...stats.triage import triage

TARGETS = (0.9, 0.95)

Figures = dict[str, Interval | None]


@dataclass
class Findings:
    """`intervals` are at 95%, and None where the data cannot say. `notes` say in words what needs saying."""

    intervals: Figures
    facts: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def figures(self) -> pd.DataFrame:
        """The known intervals, a row each."""
        return pd.DataFrame({name: vars(figure) for name, figure in self.intervals.items() if figure}).T

    def to_dict(self) -> dict[str, Any]:
        tables = {name: table.to_dict("records") for name, table in self.tables.items()}
        return flat(self.intervals) | self.facts | tables | {"notes": self.notes}


def flat(figures: Mapping[str, Interval | None]) -> dict[str, Any]:
    """Each figure as `name`, `name_low` and `name_high`."""
    ends = {"": "estimate", "_low": "low", "_high": "high"}
    return {name + end: figure and getattr(figure, ends[end]) for name, figure in figures.items() for end in ends}


def credit(margin: np.ndarray) -> np.ndarray:
    """1 where the margin favours people's winner, 0 where it favours their loser, and a half where neither."""
    return (np.sign(margin) + 1) / 2


def accuracies(right: np.ndarray, longer: np.ndarray | None, clusters: Clusters) -> Figures:
    """The judge's accuracy, that of choosing the longer text, and the difference on the same comparisons."""
    figures: Figures = {"accuracy": share_interval(right, clusters), "longer": None, "lead_over_longer": None}
    if longer is not None:
        lead = share_interval((right - longer + 1) / 2, clusters)
        figures["longer"] = share_interval(longer, clusters)
        figures["lead_over_longer"] = Interval(*(2 * end - 1 for end in vars(lead).values()))
    return figures


def triage_table(margin: np.ndarray, clusters: Clusters, targets: Sequence[float] = TARGETS) -> pd.DataFrame:
    """For each target accuracy: the certified `threshold` on the margin's size, or None, and the held-out results."""
    rows = []
    for target in targets:
        threshold, share, accuracy = triage(abs(margin), credit(margin), clusters, target)
        figures = {"share": share or Interval(0.0, 0.0, 0.0), "accuracy": accuracy}
        rows.append({"target": target, "threshold": threshold} | flat(figures))
    return pd.DataFrame(rows, dtype=object)


def position_bias(first: np.ndarray) -> tuple[Interval, str]:
    """From each pair's share of verdicts for the one shown first: their mean, and a sentence about it."""
    share = share_interval(first)
    if share.low <= 0.5 <= share.high:
        return share, "No position bias is shown."
    side = "first" if share.estimate > 0.5 else "second"
    return share, f"The judge has a position bias: it favours the one shown {side}. Ask it in both orders."
