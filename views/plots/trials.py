"""Plots of an allocation and of an adaptive trial."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ...trials.allocation import Allocation
from ...trials.status import Status
from . import Plot, literal, panels

METHODS = {"commit": "Explore, then commit", "eliminate": "Elimination", "even": "Even split"}
MOST_GROUPS = 20


def allocation(found: Allocation) -> Plot:
    """Each rule's group sizes, and the regrets that they lead to."""
    shown = sorted(np.argsort([-row.n for row in found.groups])[:MOST_GROUPS])
    plot, (sizes, regrets) = panels(2, height=max(4.2, 0.45 * len(shown)))
    series = {split.rule: [split.groups[at].n for at in shown] for split in found.rules}
    _bars(sizes, [found.groups[at].group for at in shown], series)
    whom = "each group" if len(shown) == len(found.groups) else f"the {len(shown)} largest groups"
    sizes.set(title=f"Students from {whom}, of {found.total:,}", xlabel="Students")
    losses = {split.rule: [split.regret, split.worst_group_regret] for split in found.rules}
    _bars(regrets, ["Population", "Worst group"], losses)
    regrets.set(title="Worst-case regret (lower is better)", xlabel="Outcome lost per student")
    regrets.locator_params("x", nbins=5)
    plot.legend(*sizes.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    return plot


def status(found: Status) -> Plot:
    """The gains over the control, beside where students went or, for a trial that spares them, the regret curves."""
    rows, ahead = found.worksheets, found.forecast
    plot, (gains, second) = panels(2, height=max(4.2, 0.35 * len(rows)))
    control, names = rows[0], [row.worksheet for row in rows]
    gains.axvline(0, color="grey", linewidth=1)
    if measured := {at: row.gain for at, row in enumerate(rows) if row.gain}:
        estimate, low, high = np.array([[gain.estimate, gain.low, gain.high] for gain in measured.values()]).T
        gains.errorbar(estimate, list(measured), xerr=[estimate - low, high - estimate], fmt="o", label="Measured")
    if control.predicted is not None:
        predicted = [(row.predicted or 0) - control.predicted for row in rows[1:]]
        gains.plot(predicted, range(1, len(rows)), "x", color="black", label="Predicted")
    gains.set_yticks(range(len(rows)), map(literal, names))
    gains.set(title=f"{found.verdict.capitalize()}: {found.results:,} results", ylim=(len(rows) - 0.5, -0.5))
    gains.set_xlabel(f"Gain over {literal(control.worksheet)}")
    if ahead.regret:
        for method, curve in ahead.regret.items():
            second.plot(ahead.times, curve, "--" if method == "even" else "-", label=METHODS[method])
        second.set(title=f"Expected regret, on the {ahead.basis}", xlabel="Students", ylabel="Points lost in all")
    else:
        series = {"Oracle weight": [sum(weights) for weights in ahead.weights]}
        _bars(
            second,
            names,
            series | ({"Assigned": [row.assigned / found.assigned for row in rows]} if found.assigned else {}),
        )
        second.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        second.set(title="Share of students")
    for panel in (gains, second):
        if panel.get_legend_handles_labels()[0]:
            panel.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=3, frameon=False, fontsize="small")
    return plot


def _bars(panel: Axes, names: Sequence[str], series: Mapping[str, Sequence[float]]) -> None:
    height = 0.8 / len(series)
    for at, (label, values) in enumerate(series.items()):
        panel.barh(np.arange(len(names)) - 0.4 + (at + 0.5) * height, values, height, label=label)
    panel.set_yticks(range(len(names)), map(literal, names))
    panel.invert_yaxis()
