"""`optimize`, `replay` and `report`."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from . import options
from .output import say, say_json

if TYPE_CHECKING:
    from ..runs.folder import RunFolder
    from ..runs.result import Result


def add_commands(add: options.AddCommand) -> None:
    command = add("optimize", "rewrite a worksheet, and confirm the gain on held-out questions")
    command.add_argument("lesson", metavar="LESSON", help=options.LESSON)
    command.add_argument("--out", metavar="DIR", help="the run folder (default: a new one in lessonlab-runs)")
    command.add_argument("--key", metavar="FILE", help="the worksheet's answer key, numbered like its problems")
    command.add_argument("--budget", type=options.at_least(10), metavar="N", help="the most calls (default: 600)")
    command.add_argument("--minutes", type=float, metavar="N", help="end in about this time, confirmation included")
    command.add_argument("--max-words", type=options.at_least(1), metavar="N", help="the longest that a draft may be")
    command.add_argument("--changes", metavar="KINDS", help="the changes allowed, such as example,hint")
    options.add_protocol(command)
    options.add_model_options(command)
    command.set_defaults(run=_optimize)

    command = add("replay", "repeat a run from its recording, with no model and no network")
    command.add_argument("folder", metavar="DIR", help="a run folder, or a bundled example's name")
    command.set_defaults(run=_replay)

    command = add("report", "show a run's stored result, whichever version made it")
    command.add_argument("folder", metavar="DIR", help="a run folder, or a bundled example's name")
    command.add_argument("--out", metavar="FILE", help="also write the report page to this new file")
    command.set_defaults(run=_report)


def _optimize(args: Namespace) -> None:
    from pydantic import ValidationError

    from ..lessons import load_lesson, read_text
    from ..optimize import Settings, optimize
    from ..runs import RunError
    from ..views.progress import progress

    lesson = load_lesson(args.lesson, args.test)
    if args.key:
        lesson = lesson.model_copy(update={"key": read_text(args.key)})
    judge, writer = options.model_names(args)
    given = {name: getattr(args, name) for name in ("budget", "seed", "minutes", "max_words", "protocol")}
    given |= {"changes": [kind.strip() for kind in args.changes.split(",")]} if args.changes else {}
    try:
        settings = Settings(judge=judge, writer=writer, prompts=options.overrides(args), **given)
    except ValidationError as error:
        fault = error.errors()[0]
        raise RunError(f"--{fault['loc'][0]} {fault['msg'].removeprefix('Input ')}.") from None
    with progress() as watcher:
        run = optimize(lesson, settings, args.out, args.base_url, args.concurrency, watcher)
    _show(args, run.folder, run.result)


def _replay(args: Namespace) -> None:
    from ..optimize import replay

    run = replay(args.folder)
    _show(args, run.folder, run.result)


def _report(args: Namespace) -> None:
    from ..runs.folder import RunFolder
    from ..views import render_report

    folder = RunFolder.find(args.folder)
    result = folder.result()
    if args.out:
        with open(args.out, "x", encoding="utf-8") as file:
            file.write(render_report(result))
    _show(args, folder, result)


def _show(args: Namespace, folder: RunFolder, result: Result) -> None:
    if not folder.shipped and not (folder.path / "report.html").exists():
        from ..views import render_report

        folder.write("report.html", render_report(result))
    if args.json:
        say_json(result.model_dump(mode="json"))
    else:
        for fault in result.faults:
            say(f"In the original: {fault}")
        say(f"Verdict: {result.verdict}\n{result.summary}\n{' '.join(result.caveats)}\n\nSuggestions:")
        for suggestion in result.suggestions:
            say(f"- {suggestion}")
        say(f"\n{len(result.drafts)} drafts, {result.calls} calls.")
    names = {
        "worksheet.md": "Worksheet" if result.verdict == "improved" else "Your worksheet, unchanged",
        "unconfirmed-draft.md": "Best draft, unconfirmed",
        "post-test.csv": "Drafted post-test, to edit and pass as --test",
        "report.html": "Report",
    }
    for name, label in names.items():
        if (folder.path / name).exists():
            say(f"{label}: {folder.path / name}", error=args.json)
