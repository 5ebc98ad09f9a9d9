"""The answers of a dry run. They mean nothing, but each agent can read one of them and go on to its next call."""

from collections.abc import Sequence
from functools import partial

from ..llm import DryModel, Spending


def dry_models(
    names: Sequence[str], concurrency: int = 8, spending: Spending | None = None, worksheet: str = ""
) -> list[DryModel]:
    """A model for each name. Asked to write a worksheet, it returns one as long as `worksheet`."""
    return [DryModel(name, partial(_stand_ins, worksheet), concurrency, spending) for name in names]


def _stand_ins(worksheet: str, number: int) -> list[str]:
    return [
        *(f"Answer: {answer}" for answer in (1 + number % 2, "AB"[number % 2], 0, 10, 100, 1000)),
        f"Chance: {40 + number % 21}",
        f"Question: This is stand-in question {number}, which has about the length of a real one.\nAnswer: {number}",
        "Change: A",
        "Yes",
        f"<worksheet>{worksheet}\n{number}</worksheet>",
    ]
