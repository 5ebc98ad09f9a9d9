"""What people look at."""

from .report import render_report

__all__ = ["render_report"]
