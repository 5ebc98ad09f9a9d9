"""Print for people or for programs."""

from __future__ import annotations

import io
import json
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..views.plots import Plot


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


def save_plot(args: Namespace, name: str, draw: Callable[[], Plot]) -> None:
    """Save the plot where `--plot` says, or for a person in lessonlab-plots. No file is ever replaced."""
    from ..lessons import LessonError

    if args.plot:
        path = Path(args.plot)
    elif args.json:
        return
    else:
        (folder := Path("lessonlab-plots")).mkdir(exist_ok=True)
        path = next(free for number in count(1) if not (free := folder / f"{name}-{number}.png").exists())
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise LessonError(f"{path}: a plot is saved as .png, .svg or .pdf; change the ending.")
    draw().savefig(image := io.BytesIO(), format=path.suffix[1:].lower())
    with open(path, "xb") as file:
        file.write(image.getvalue())
    say(f"Plot: {path}", error=args.json)
