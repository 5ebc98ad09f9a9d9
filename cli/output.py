"""Print for people or for programs."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any


def say(text: str = "", error: bool = False) -> None:
    """Worksheets and models cannot send control codes to the terminal."""
    print(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text), file=sys.stderr if error else sys.stdout)


def say_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def say_table(rows: Iterable[Sequence[str]]) -> None:
    rows = list(rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"
