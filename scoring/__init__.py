"""The judge, with its gates and controls."""

from .scores import Scores, WorksheetScore, score

__all__ = ["Scores", "WorksheetScore", "score"]
