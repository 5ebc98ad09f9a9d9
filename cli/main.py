"""The `lessonlab` command. Each command imports what it needs when it runs, so that help is instant."""

import argparse
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

from . import eval_human, eval_rct, files, judging, pages, runs, setup, trial, trial_tools
from .output import say

FAMILIES = {
    "eval": "measure how well a judge agrees with people and with real experiments",
    "trial": "plan, run and read a trial with real students",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def parser() -> Parser:
    root = Parser(
        prog="lessonlab",
        description="Rehearse a worksheet on a simulated class, rewrite it, and learn how far to believe the result.",
        epilog="To start: lessonlab optimize systems-of-equations",
    )
    levels = {"": root.add_subparsers(title="commands", metavar="COMMAND", required=True)}

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        family, _, name = name.rpartition(" ")
        if family not in levels:
            parent = levels[""].add_parser(family, help=FAMILIES[family])
            levels[family] = parent.add_subparsers(title="commands", metavar="COMMAND", required=True)
        added = levels[family].add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        added.add_argument("--json", action="store_true", help="print one JSON object")
        return added

    for group in (runs, setup, judging, files, pages, eval_human, eval_rct, trial, trial_tools):
        group.add_commands(command)
    return root


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 0 when done, 1 if a check found faults, and 2 for bad input or set-up."""
    args = parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")

    from ..lessons import LessonError
    from ..llm import ModelError
    from ..prompts import PromptError
    from ..runs import RunError

    try:
        return args.run(args) or 0
    except (LessonError, ModelError, PromptError, RunError) as error:
        say(f"lessonlab: {error}", error=True)
    except BrokenPipeError:
        return 0
    except OSError as error:
        say(f"lessonlab: {error.filename or 'error'}: {error.strerror or error}. Fix that and run again.", error=True)
    except KeyboardInterrupt:
        saved = " Any model replies so far are saved; the same command resumes." if "model" in args else ""
        say(f"lessonlab: interrupted.{saved}", error=True)
        return 130
    return 2
