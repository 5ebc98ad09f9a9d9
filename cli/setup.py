"""`init`, and the options about the class that it shares with `optimize`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from . import options, spending
from .output import say, say_json


def add_commands(add: options.AddCommand) -> None:
    command = add("init", "draft an editable lesson.yaml for a worksheet: skills, a class and a post-test")
    command.add_argument("file", metavar="FILE", help="the worksheet")
    command.add_argument("--out", metavar="PATH", help="a folder, or a new .yaml file (default: lesson.yaml here)")
    add_lesson_options(command)
    options.add_model_options(command)
    command.set_defaults(run=_init)


def add_lesson_options(command: ArgumentParser) -> None:
    group = command.add_argument_group("the lesson and the class")
    group.add_argument("--key", metavar="FILE", help="the worksheet's answer key, numbered like its problems")
    group.add_argument("--grade", metavar="G", help="the class's grade, such as 5")
    group.add_argument("--standard", metavar="TEXT", help="the standard that a drafted post-test should test")
    group.add_argument("--roster", metavar="TABLE", help="the class's marks or levels (.csv or .xlsx); no name is kept")
    group.add_argument("--out-of", type=options.at_least(1), metavar="N", help="what the roster's marks are out of")


def lesson_options(args: Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("grade", "standard", "roster", "out_of", "key", "test")}


def _init(args: Namespace) -> None:
    from ..optimize.setup import AGREED, EXACT, draft_lesson, init, prepare
    from ..prompts import Prompts
    from ..views.progress import progress

    _, writer = spending.models(args, options.model_names(args))
    prompts = Prompts(options.overrides(args))
    if args.dry_run:
        draft_lesson(prepare(args.file, **lesson_options(args))[0], writer, prompts, args.seed)
        spending.say_dry_run(args, writer)
        return
    with progress() as watcher:
        drafted = init(
            args.file, args.out, **lesson_options(args), model=writer, prompts=prompts, seed=args.seed, watcher=watcher
        )
    lesson = drafted.lesson
    if args.json:
        parts = lesson.model_dump(include={"title", "grade", "standard", "skills", "personas", "items", "warnings"})
        say_json({"path": str(drafted.path), **parts, "checks": drafted.checks, "notes": drafted.notes})
        return
    for line in [*(f"Warning: {warning}" for warning in lesson.warnings), *drafted.notes]:
        say(line)
    say(f"Skills: {', '.join(lesson.skills)}")
    checked = sum(check in (EXACT, AGREED) for check in drafted.checks.values())
    say(f"Post-test: {len(lesson.items)} questions" + f", {checked} with a checked answer" * (not args.test))
    say(f"Review {drafted.path}, then run `lessonlab optimize` on it.")
