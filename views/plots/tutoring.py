"""Plots for `trial practice`, `trial hints` and `trial audit`."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ...stats.intervals import Interval
from ...trials.audit import Audit
from ...trials.bayesopt import THRESHOLDS
from ...trials.hints import RULES, HintRanking
from ...trials.practice import LITTLE_LEARNING, Practice
from ...trials.stopping_rules import Rules
from ...trials.thresholds import Suggestion
from . import COLOURS, Plot, literal, panels

ROWS = 20


def plot_practice(result: Practice) -> Plot:
    """Flagged skills come first, then those with the most answers."""
    skills = sorted(result.skills, key=lambda skill: (skill.verdict != "teaches_nothing", -skill.answers))[:ROWS]
    plot, (rates, rewards) = panels(2, max(4.2, 0.42 * len(skills)))
    labels = [f"{literal(skill.skill)}\n({skill.verdict.replace('_', ' ')})" for skill in skills]
    colours = [COLOURS[row] if row < len(COLOURS) - 1 else COLOURS[-1] for row in range(len(skills))]
    _intervals(rates, [skill.learn for skill in skills], labels, colours)
    rates.axvspan(0, LITTLE_LEARNING, color="0.9", zorder=0)
    rates.set(title=_some("Learning rate", len(skills), len(result.skills)), xlabel="Share who learn from a problem")
    for skill, colour in zip(skills[: len(COLOURS) - 1], colours, strict=False):
        if skill.rule:
            curve = Rules(skill.model, result.cost, result.most_problems).reward(THRESHOLDS)
            rewards.plot(THRESHOLDS, curve, color=colour)
            rewards.plot(skill.rule.threshold, skill.rule.reward, "o", color=colour)
    rewards.set(title="Stopping rules (dots: chosen)", xlabel="Mastery threshold", ylabel="Post-test less time's cost")
    return plot


def plot_thresholds(suggestions: Sequence[Suggestion]) -> Plot:
    shown = suggestions[: len(COLOURS)]
    plot, (panel,) = panels()
    for one, colour in zip(shown, COLOURS, strict=False):
        name = f"{literal(one.skill)}: " if one.skill else ""
        panel.axvline(one.next, color=colour, linestyle="--", label=f"{name}try {one.next:g} next")
        panel.scatter([told[0] for told in one.tried], [told[1] for told in one.tried], s=18, color=colour)
        if one.reward:
            mean, deviation = one.search.predict(THRESHOLDS)
            panel.plot(THRESHOLDS, mean, color=colour)
            panel.fill_between(THRESHOLDS, mean - 1.96 * deviation, mean + 1.96 * deviation, color=colour, alpha=0.15)
    title = _some("Rewards so far", len(shown), len(suggestions))
    panel.set(title=title, xlabel="Mastery threshold", ylabel="Reward", xlim=(-0.02, 1.02))
    panel.legend(frameon=False)
    return plot


def plot_hints(result: HintRanking) -> Plot:
    steps = result.steps[:ROWS]
    plot, (worth, rules) = panels(2, max(4.2, 0.25 * len(steps)))
    worth.barh(range(len(steps)), [getattr(step, result.ranked_by) for step in steps])
    worth.set_yticks(range(len(steps)), [literal(step.step) for step in steps])
    worth.invert_yaxis()
    title = _some("Where a hint is worth most", len(steps), len(result.steps))
    worth.set(title=title, xlabel=RULES[result.ranked_by], ylabel="Step")
    for rule, curve in reversed(result.comparison.items()):
        rules.plot(curve, label=RULES[rule])
    rules.set(title="Rules for choosing steps, simulated", xlabel="New hints", ylabel="Success rate over all visits")
    rules.xaxis.set_major_locator(MaxNLocator(integer=True))
    rules.legend(frameon=False)
    return plot


def plot_audit(result: Audit) -> Plot:
    judges = result.judges[:ROWS]
    plot, axes = panels(3, 2 + 0.35 * len(judges))
    titles = {
        "alpha": ("Randomness, α = 1 / flexibility", "0 always takes the best action"),
        "optimism": ("Optimism, 1/β", "below 0 is pessimistic"),
        "eta": ("Reluctance to update, η = 1 / adaptivity", "0 is fully adaptive"),
    }
    for panel, (name, (title, scale)) in zip(axes, titles.items(), strict=True):
        labels = [literal(judge.judge or "") if panel is axes[0] else "" for judge in judges]
        _intervals(panel, [getattr(judge, name) for judge in judges], labels, [COLOURS[0]] * len(judges))
        panel.axvline(0, color=COLOURS[-1], linestyle="--")
        panel.set(title=title, xlabel=scale)
    plot.suptitle(_some("Estimates and 95% intervals", len(judges), len(result.judges)))
    return plot


def _intervals(panel: Axes, intervals: Sequence[Interval], labels: Sequence[str], colours: Sequence[str]) -> None:
    rows = np.arange(len(intervals))
    panel.hlines(rows, [one.low for one in intervals], [one.high for one in intervals], colors=list(colours))
    panel.scatter([one.estimate for one in intervals], rows, c=list(colours), zorder=3)
    panel.set_yticks(rows, labels)
    panel.set_ylim(len(rows) - 0.5, -0.5)


def _some(title: str, shown: int, total: int) -> str:
    return title if shown == total else f"{title} ({shown} of {total})"
