"""The review queue of a folder of worksheets, as a page that links to each report."""

from ..runs.queue import Summary
from .report import _TEMPLATES

HEADINGS = {
    "fault": "Faults in your originals",
    "failed": "Could not be run",
    "improved": "Rewrites predicted to help",
    "judge_unfit": "The judge failed its tests",
    "waiting": "Still to run",
    "no_gain_shown": "No gain shown",
}


def render_queue(summary: Summary, home: str = ".") -> str:
    """`home` is the way from the page to the output folder."""
    return _TEMPLATES.get_template("queue.html.j2").render(summary=summary, headings=HEADINGS, home=home)
