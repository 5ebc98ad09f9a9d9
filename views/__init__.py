"""What people look at."""

from .report import render_overview, render_report

__all__ = ["render_overview", "render_report"]
