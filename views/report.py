"""report.html: one file that opens offline and runs nothing."""

import math
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..runs.result import Draft, Result
from . import markdown
from .axis import Axis


def render_report(result: Result) -> str:
    """The whole page, as HTML."""
    return _TEMPLATES.get_template("report.html.j2").render(
        result=result,
        lineage=_lineage(result),
        texts={draft.number: draft.text for draft in result.drafts if draft.text},
        Axis=Axis,
        compare=markdown.compare,
    )


def _lineage(result: Result) -> list[Draft]:
    """The drafts that lead from the original to the best one, oldest first."""
    drafts = {draft.number: draft for draft in result.drafts}
    line: list[Draft] = []
    number = result.best or 0
    while draft := drafts.pop(number, None):
        line.insert(0, draft)
        number = draft.parent
    return line


def _points(gain: float | None, digits: int = 1) -> str:
    if gain is None or not math.isfinite(gain):
        return "–"
    points = round(100 * gain, digits)
    return f"{points:+.{digits}f}".replace("-", "−") if points else f"{0:.{digits}f}"


def _percent(share: float | None) -> str:
    return "–" if share is None or not math.isfinite(share) else f"{share:.0%}"


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(inline=markdown.inline, page=markdown.page, points=_points, percent=_percent)
