"""An optimisation run: the family tree of its drafts, and the gain that held-out questions confirmed."""

from matplotlib.ticker import MaxNLocator

from ...runs.result import Result
from . import COLOURS, Plot, literal, panels


def plot_run(result: Result) -> Plot:
    """Each judged draft joined to its parent, and beside them the confirmation for the class and for each persona."""
    plot, (search, confirmation) = panels(2)
    gains = {0: 0.0} | {draft.number: 100 * draft.gain for draft in result.drafts if draft.gain is not None}
    for draft in result.drafts:
        if draft.number in gains and draft.parent in gains:
            family = [draft.parent, draft.number]
            search.plot(family, [gains[number] for number in family], color=COLOURS[-1], linewidth=0.8)
    search.plot(list(gains), list(gains.values()), "o", color=COLOURS[0], label="Judged, joined to its parent")
    if rejected := [draft.number for draft in result.drafts if draft.rejected]:
        search.plot(rejected, [0] * len(rejected), "x", color=COLOURS[-2], label="Rejected by a gate")
    if result.gain and result.best in gains:
        search.plot(result.best, gains[result.best], "o", color=COLOURS[1], label="Sent to confirmation")
    search.set(title="The search's estimates", xlabel="Draft (0 is the original)", ylabel="Predicted gain (points)")
    search.xaxis.set_major_locator(MaxNLocator(integer=True))
    search.legend()

    rows = [("The class", result.gain), *((one.name, one.gain) for one in result.personas)] if result.gain else []
    for row, (_, gain) in enumerate(rows):
        confirmation.plot([100 * gain.low, 100 * gain.high], [row, row], color=COLOURS[1])
        confirmation.plot(100 * gain.estimate, row, "o", color=COLOURS[1])
    confirmation.axvline(100 * result.margin, color=COLOURS[-1], linestyle=":", label="What rewording can gain")
    confirmation.set_yticks(range(len(rows)), [literal(name) for name, _ in rows])
    confirmation.set(ylim=(max(len(rows), 1) - 0.5, -0.5), xlabel="Predicted gain (points), with 95% interval")
    confirmation.set_title(f"On held-out questions: {result.verdict}" if rows else "No draft reached confirmation")
    confirmation.legend()
    return plot
