"""`optimize`, `replay` and `report`."""

from __future__ import annotations

import re
from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from . import curriculum, options, spending
from .output import percent, say, say_json
from .setup import add_lesson_options, lesson_options

if TYPE_CHECKING:
    from ..runs.folder import RunFolder
    from ..runs.result import Overview, Result
    from ..runs.settings import Settings


def add_commands(add: options.AddCommand) -> None:
    command = add("optimize", "rewrite a worksheet, and confirm the gain on held-out questions")
    command.add_argument("lesson", metavar="LESSON", help=f"{options.LESSON}; or a folder of them")
    command.add_argument("--out", metavar="DIR", help="the run folder (default: a new one in lessonlab-runs)")
    command.add_argument("--budget", type=options.at_least(10), metavar="N", help="the most calls (default: 600)")
    command.add_argument("--minutes", type=float, metavar="N", help="end in about this time, confirmation included")
    command.add_argument("--differentiate", action="store_true", help="make support, core and challenge versions")
    add_lesson_options(command)
    limits = command.add_argument_group("what may change")
    limits.add_argument(
        "--purpose",
        choices=("practice", "quiz", "inquiry"),
        default="practice",
        help="only practice (the default) gets worked examples",
    )
    limits.add_argument(
        "--instruction", metavar="TEXT", help='for the writer, such as "keep the reading level at grade 5"'
    )
    limits.add_argument(
        "--max-pages", type=options.at_least(1), metavar="N", help="the most pages that a draft may print on"
    )
    limits.add_argument("--max-words", type=options.at_least(1), metavar="N", help="the longest that a draft may be")
    limits.add_argument("--edit-problems", action="store_true", help="allow edits to your own problems")
    limits.add_argument("--changes", metavar="KINDS", help="the changes allowed, such as example,hint")
    options.add_protocol(command)
    options.add_calibration(command)
    options.add_model_options(command)
    curriculum.add_options(command)
    command.set_defaults(run=_optimize)

    command = add("replay", "repeat a run from its recording, with no model and no network")
    command.add_argument("folder", metavar="DIR", help="a run folder, or a bundled example's name")
    command.set_defaults(run=_replay)

    command = add("report", "show a run's stored result, whichever version made it")
    command.add_argument("folder", metavar="DIR", help="a run folder, or a bundled example's name")
    command.add_argument("--out", metavar="FILE", help="also write the report page to this new file")
    command.set_defaults(run=_report)


def _optimize(args: Namespace) -> int:
    from ..optimize import differentiate, estimate, optimize, prepare
    from ..views.progress import progress

    settings = _settings(args)
    if curriculum.wanted(args):
        return curriculum.optimize(args, settings, _report_page)
    lesson, notes = prepare(args.lesson, **lesson_options(args))
    if args.dry_run:
        spending.say_estimate(
            args, estimate(lesson, settings, args.concurrency, spending.given(args), args.differentiate)
        )
        return 0
    with progress() as watcher:
        start = differentiate if args.differentiate else optimize
        run = start(lesson, settings, args.out, args.base_url, args.concurrency, watcher, spending.given(args))
    _show(args, run.folder, run.result, [*(f"Warning: {line}" for line in lesson.warnings), *notes, *run.unprinted])
    return 0


def _settings(args: Namespace) -> Settings:
    from pydantic import ValidationError

    from ..optimize import Settings
    from ..runs import RunError

    judge, writer = options.model_names(args)
    names = (
        "budget",
        "seed",
        "minutes",
        "max_words",
        "protocol",
        "purpose",
        "instruction",
        "max_pages",
        "edit_problems",
    )
    given = {name: getattr(args, name) for name in names}
    given |= {"changes": [kind.strip() for kind in args.changes.split(",")]} if args.changes else {}
    if calibration := options.calibration(args):
        given["calibration"] = calibration.model_dump()
    try:
        return Settings(judge=judge, writer=writer, prompts=options.overrides(args), **given)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = re.sub("^(?:Input|String|Value error,|Value) ", "", fault["msg"])
        raise RunError(f"--{fault['loc'][0]} {cause}." if fault["loc"] else f"{cause}.") from None


def _replay(args: Namespace) -> None:
    from ..optimize import replay

    if curriculum.is_queue(args.folder):
        curriculum.replay(args)
        return
    run = replay(args.folder)
    _show(args, run.folder, run.result)


def _report(args: Namespace) -> None:
    from ..runs.folder import RunFolder
    from ..runs.handouts import print_missing

    if curriculum.is_queue(args.folder):
        curriculum.report(args, _report_page)
        return
    folder = RunFolder.find(args.folder)
    result = folder.overview() if folder.differentiated() else folder.result()
    if args.out:
        page = _report_page(folder, result)
        with open(args.out, "x", encoding="utf-8") as file:
            file.write(page)
    _show(args, folder, result, [] if folder.shipped else print_missing(folder))


def _report_page(folder: RunFolder, result: Result | Overview) -> str:
    from ..runs import RunError
    from ..runs.result import Overview
    from ..views import render_overview, render_report

    if isinstance(result, Overview):
        return render_overview(result.versions)
    try:
        lesson = folder.plan().lesson
    except RunError:  # A result opens without its plan.
        lesson = None
    return render_report(result, lesson, folder.effort())


def _show(args: Namespace, folder: RunFolder, result: Result | Overview, remarks: Sequence[str] = ()) -> None:
    from ..runs.result import Overview

    versions = result.versions if isinstance(result, Overview) else {}
    for place, own in [(folder, result), *((folder.version(name), own) for name, own in versions.items())]:
        if not place.shipped and place.path.is_dir() and not (place.path / "report.html").exists():
            place.write("report.html", _report_page(place, own))
    for remark in remarks:
        say(remark, error=True)
    if args.json:
        say_json(result.model_dump(mode="json"))
    elif isinstance(result, Overview):
        say(f"Verdict: {result.verdict}\n{result.summary}\n")
        for name, own in versions.items():
            say(f"{name} ({percent(result.shares[name])} of the class): {own.verdict}. {own.summary}")
        say(f"\n{' '.join(dict.fromkeys(line for own in versions.values() for line in own.caveats))}")
        say(f"\n{result.calls} calls.")
    else:
        for fault in result.faults:
            say(f"In the original: {fault}")
        say(f"Verdict: {result.verdict}\n{result.summary}\n{' '.join(result.caveats)}\n\nSuggestions:")
        for suggestion in result.suggestions:
            say(f"- {suggestion}")
        say(f"\n{len(result.drafts)} drafts, {result.calls} calls.")
    _list_files(args, folder, result.verdict == "improved", list(versions))


def _list_files(args: Namespace, folder: RunFolder, improved: bool, versions: list[str]) -> None:
    labels = {name: f"The {name} version" for name in versions} or {
        "worksheet": "Worksheet" if improved else "Your worksheet, unchanged",
        "answer-key": "Its answer key",
        "unconfirmed-draft": "Best draft, unconfirmed",
        "unconfirmed-draft-key": "Its answer key",
    }
    for name, label in (
        labels | {"post-test": "Drafted post-test, to edit and pass as --test", "report": "Report"}
    ).items():
        if endings := [
            end for end in ("", ".md", ".docx", ".pdf", ".csv", ".html") if (folder.path / (name + end)).exists()
        ]:
            say(f"{label}: {folder.path / name}{', '.join(endings)}", error=args.json)
