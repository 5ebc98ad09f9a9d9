"""Options that several commands share."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from . import spending

if TYPE_CHECKING:
    from ..scoring.calibration import Calibration

AddCommand = Callable[[str, str], ArgumentParser]

LESSON = "a bundled example's name, a lesson.yaml, or a worksheet (.docx, .pdf, .tex, .md, .html or .txt)"


def at_least(least: int, most: int = 1_000_000) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or not least <= int(text[:9]) <= most:
            raise ArgumentTypeError(f"give a whole number from {least} to {most:,}, not {text!r}")
        return int(text)

    return whole_number


def add_model_options(command: ArgumentParser, test: bool = True, dry_run: bool = True) -> None:
    if test:
        command.add_argument("--test", metavar="FILE", help="the post-test: a table with question, answer and solution")
    command.add_argument("--seed", type=int, default=0, metavar="S", help="another seed gives other samples")
    models = command.add_argument_group("models")
    models.add_argument(
        "--model",
        default=os.environ.get("LESSONLAB_MODEL") or "local",
        help="local (the default, unless LESSONLAB_MODEL is set), local/NAME or PROVIDER/NAME",
    )
    models.add_argument("--judge", metavar="MODEL", help="the model that scores (default: --model)")
    models.add_argument("--writer", metavar="MODEL", help="the model for everything else (default: --model)")
    models.add_argument(
        "--base-url", action="append", metavar="URL", help="an OpenAI-compatible server; repeat it for a pool"
    )
    models.add_argument("--concurrency", type=at_least(1, 1000), default=8, metavar="N", help="hosted calls at once")
    models.add_argument("--prompts", metavar="DIR", help="a folder of .j2 templates that replace ours")
    spending.add_options(command, dry_run)


def add_protocol(command: ArgumentParser) -> None:
    choices = ("lessonlab", "he-yueya-2024")
    command.add_argument("--protocol", choices=choices, default=choices[0], help="ours, or the published method")


def add_calibration(command: ArgumentParser) -> None:
    command.add_argument("--calibration", metavar="FILE", help="correct the judge's scores; see `eval calibrate`")


def calibration(args: Namespace) -> "Calibration | None":
    from ..scoring.calibration import read_calibration

    return read_calibration(args.calibration, model_names(args)[0]) if args.calibration else None


def model_names(args: Namespace) -> tuple[str, str]:
    """The judge's and the writer's."""
    return args.judge or args.model, args.writer or args.model


def overrides(args: Namespace) -> dict[str, str]:
    from ..prompts import read_overrides

    return read_overrides(args.prompts) if args.prompts else {}


def add_plot(command: ArgumentParser) -> None:
    command.add_argument("--plot", metavar="FILE", help="where to save the plot: a new .png, .svg or .pdf file")
