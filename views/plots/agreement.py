"""A judge against people: its accuracy among the baselines and ceilings, and its scores against their strengths."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ...evals.human.findings import Findings
from . import COLOURS, Plot, literal, panels

JUDGE, PEOPLE, BASELINE = COLOURS[0], COLOURS[2], COLOURS[-1]
BARS = {
    "majority_agreement": ("Other raters' majority", PEOPLE),
    "rater_agreement": ("Another rater", PEOPLE),
    "accuracy": ("The judge", JUDGE),
    "uncalibrated_accuracy": ("Uncalibrated", JUDGE),
    "tutor_name": ("The tutor's name", BASELINE),
    "longer": ("The longer one wins", BASELINE),
}


def plot_agreement(found: Findings) -> Plot:
    """Accuracies with their intervals, and beside them the worksheets or the recorded judges, if there are any."""
    plot, axes = panels(1 + ("worksheets" in found.tables or "judges" in found.tables))
    known = [(figure, *BARS[name]) for name in BARS if (figure := found.intervals.get(name))]
    for row, (figure, _, colour) in enumerate(known):
        axes[0].plot([figure.low, figure.high], [row, row], color=colour)
        axes[0].plot(figure.estimate, row, "o", color=colour)
    axes[0].axvline(0.5, color=BASELINE, linestyle=":")
    axes[0].set_yticks(range(len(known)), [label for _, label, _ in known])
    axes[0].set(ylim=(len(known) - 0.5, -0.5), xlabel="People's choices predicted, with 95% interval")
    axes[0].set_title("Pairwise accuracy")
    axes[0].xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    if "worksheets" in found.tables:
        _worksheets(axes[1], found)
    elif "judges" in found.tables:
        _judges(axes[1], found.tables["judges"])
    return plot


def _worksheets(panel: Axes, found: Findings) -> None:
    table, r = found.tables["worksheets"], found.figures.loc["r"]
    crowded = len(table) > 100
    if not crowded:
        panel.vlines(table["score"], table["low"], table["high"], color=JUDGE, alpha=0.3)
    panel.scatter(table["score"], table["strength"], s=4 if crowded else 20, color=JUDGE, alpha=0.4 if crowded else 1)
    bests = [("Judge's", table["score"].idxmax(), "s", COLOURS[1]), ("People's", 0, "D", PEOPLE)]
    for whose, index, marker, colour in bests:
        row, style = table.loc[index], {"marker": marker, "color": colour, "fillstyle": "none", "markersize": 11}
        panel.plot(row["score"], row["strength"], ls="", label=f"{whose} best: {literal(row['worksheet'])}", **style)
    panel.set(xlabel="The judge's score", ylabel="Strength in people's votes (log odds)")
    panel.set_title(f"r = {r['estimate']:.2f} ({r['low']:.2f} to {r['high']:.2f})")
    panel.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), frameon=False)


def _judges(panel: Axes, table: Any) -> None:
    for judge, rows in table.groupby("judge", sort=False):
        panel.plot(rows["first_share"], rows["accuracy"], "o", label=literal(judge))
    panel.axvline(0.5, color=BASELINE, linestyle=":")
    panel.set(xlabel="Verdicts for the one shown first", ylabel="Pairwise accuracy", title="Each judge on each subset")
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    panel.legend()
