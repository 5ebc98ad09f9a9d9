"""Predicted against real effects, and the two known effects."""

from typing import Any

from matplotlib.axes import Axes

from ...evals.experiments import Comparison, KnownEffects
from . import COLOURS, Plot, literal, panels

MOST_LABELS = 12
MOST_BARS = 60


def effects_plot(result: Comparison) -> Plot:
    """Real effects against the predictions, raw and rescaled. With no real results, the predictions alone."""
    known: Any = result.effects.dropna(subset="real")
    if known.empty:
        return _predictions(result)
    rescaled = bool(known["rescaled"].notna().any())
    plot, axes = panels(1 + rescaled)
    scores = result.scores.loc["all"].dropna()
    shown = [f"{name} = {scores[name]:.2g}" for name in ("r", "r_adj", "slope") if name in scores]
    _scatter(axes[0], known, "predicted", ", ".join(shown))
    if rescaled:
        _scatter(axes[1], known, "rescaled", "Each rescaled by a factor from the other studies")
    plot.suptitle(f"{literal(result.name)}, predicted by {literal(result.model)}")
    return plot


def known_effects_plot(result: KnownEffects) -> Plot:
    """For each experiment, a line for each group. The finding is that the first line rises more than the second."""
    plot, axes = panels(len(result.tests))
    for panel, test in zip(axes, result.tests.to_dict("records"), strict=True):
        for group, cells in result.cells[result.cells.experiment == test["experiment"]].groupby("group", sort=False):
            panel.plot(cells.treatment, 100 * cells.score, marker="o", label=group)
        contrast = "{:+.1f} points ({:+.1f} to {:+.1f})".format(
            *(100 * test[key] for key in ("estimate", "low", "high"))
        )
        caveat = "\nFavoured by this judge's formula, so not evidence" * test["assumed"]
        panel.set_title(f"{test['experiment'].capitalize()}: {contrast}{caveat}", fontsize="medium")
        panel.set(ylabel="Predicted post-test score (%)", ylim=(0, 100))
        panel.margins(x=0.2)
        panel.legend(loc="lower right")
    plot.suptitle(f"Judged by {literal(result.model)}")
    return plot


def _scatter(panel: Axes, effects: Any, column: str, title: str) -> None:
    x, y = 100 * effects[column], 100 * effects["real"]
    panel.axhline(0, color=COLOURS[-1], linewidth=0.5)
    panel.axvline(0, color=COLOURS[-1], linewidth=0.5)
    bars = 196 * effects["se"].fillna(0)
    label = "Effect, with 95% interval" if bars.any() else "Effect"
    panel.errorbar(x, y, bars, fmt="o", markersize=4, elinewidth=0.6, alpha=0.65, label=label)
    panel.axline((0, 0), slope=1, color=COLOURS[1], linestyle="--", linewidth=1, label="Real = predicted")
    if len(effects) <= MOST_LABELS:
        for name, *point in zip(effects["condition"], x, y, strict=True):
            panel.annotate(literal(name), tuple(point), (4, 3), textcoords="offset points", fontsize="x-small")
    panel.set(xlabel=f"{column.capitalize()} effect (% of the scale)", ylabel="Real effect (% of the scale)")
    panel.set_title(title, fontsize="medium")
    panel.legend(fontsize="small")


def _predictions(result: Comparison) -> Plot:
    effects = result.effects.head(MOST_BARS)
    plot, (panel,) = panels(height=1.8 + 0.3 * len(effects))
    panel.barh(range(len(effects)), 100 * effects.predicted, tick_label=[literal(name) for name in effects.condition])
    panel.axvline(0, color=COLOURS[-1], linewidth=0.5)
    panel.invert_yaxis()
    panel.set_xlabel("Predicted effect against the control (% of the scale)")
    part = f" (the first {MOST_BARS})" * (len(result.effects) > MOST_BARS)
    plot.suptitle(f"{literal(result.name)}{part}\npredicted by {literal(result.model)}")
    return plot
