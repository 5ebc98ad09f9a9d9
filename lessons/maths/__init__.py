"""Check, finish, compare and falsify school maths. Text is parsed to exact fractions and never evaluated as code."""

from .answers import numbers, same_answer
from .checker import Finding, Findings, check
from .corruption import corrupt
from .solver import Solved, finish

__all__ = ["Finding", "Findings", "Solved", "check", "corrupt", "finish", "numbers", "same_answer"]
