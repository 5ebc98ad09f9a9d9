"""Plots of results. Each is a function from a result to a `Plot`, which a notebook shows inline."""

import io

from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")


class Plot(Figure):
    """A figure that needs neither pyplot nor a screen. Save it with `savefig`."""

    def _repr_png_(self) -> bytes:
        self.savefig(image := io.BytesIO(), format="png")
        return image.getvalue()


def panels(count: int = 1, height: float = 4.2) -> tuple[Plot, list[Axes]]:
    """A plot of `count` panels side by side."""
    plot = Plot(figsize=(2 + 4.4 * count, height), dpi=120, layout="constrained")
    axes = list(plot.subplots(1, count, squeeze=False)[0])
    for panel in axes:
        panel.set_prop_cycle(color=COLOURS)
        panel.spines[["top", "right"]].set_visible(False)
    return plot, axes


def literal(name: object) -> str:
    """A user's text as a label: matplotlib would read dollar signs as maths, and hide a leading underscore's entry."""
    text = str(name)
    return " " * text.startswith("_") + (text if len(text) <= 40 else f"{text[:39]}…").replace("$", r"\$")
