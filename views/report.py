"""report.html: one file that opens offline and runs nothing."""

import math
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..lessons import Lesson
from ..runs.effort import Effort
from ..runs.result import Result, lineage
from . import markdown
from .axis import Axis

_HEADLINES = {
    "improved": "The rewrite is predicted to help",
    "no_gain_shown": "No gain shown: keep your original",
    "judge_unfit": "The judge failed its tests: keep your original",
}


def render_report(result: Result, lesson: Lesson | None = None, effort: Effort | None = None) -> str:
    """The whole page, as HTML. The lesson adds its figures and reading warnings, and the effort its time and cost."""
    return _TEMPLATES.get_template("report.html.j2").render(
        result=result,
        effort=effort,
        figures=lesson and lesson.figures,
        warnings=[warning for warning in lesson.warnings if warning not in result.caveats] if lesson else [],
        lineage=lineage(result.drafts, result.best),
        texts={draft.number: draft.text for draft in result.drafts if draft.text},
    )


def render_overview(results: Mapping[str, Result]) -> str:
    """The index of a run with several versions. Each name links to NAME/report.html."""
    title = next((result.title for result in results.values()), "No versions")
    return _TEMPLATES.get_template("overview.html.j2").render(results=results, title=title)


def _points(gain: float | None, digits: int = 1) -> str:
    if gain is None or not math.isfinite(gain):
        return "–"
    points = round(100 * gain, digits)
    return f"{points:+.{digits}f}".replace("-", "−") if points else f"{0:.{digits}f}"


def _percent(share: float | None) -> str:
    return "–" if share is None or not math.isfinite(share) else f"{share:.0%}"


def _duration(seconds: float) -> str:
    if seconds < 59.5:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def _cost(dollars: float | None) -> str:
    if not dollars:
        return "cost unknown" if dollars is None else "no cost"
    return f"about ${dollars:,.2f}" if dollars >= 0.01 else "under $0.01"


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(inline=markdown.inline, page=markdown.page, points=_points, percent=_percent)
_TEMPLATES.filters.update(duration=_duration, cost=_cost)
_TEMPLATES.globals.update(Axis=Axis, compare=markdown.compare, headlines=_HEADLINES)  # pyright: ignore
