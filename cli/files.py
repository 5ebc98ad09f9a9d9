"""`read` and `check`, which need no model."""

from argparse import Namespace

from . import options
from .output import say, say_json


def add_commands(add: options.AddCommand) -> None:
    for name, summary, run in (
        ("read", "show the problems that were found in a worksheet", _read),
        ("check", "check a worksheet's maths; exit 1 if any is false", _check),
    ):
        command = add(name, summary)
        command.add_argument("file", metavar="FILE", help=options.LESSON)
        command.set_defaults(run=run)


def _read(args: Namespace) -> None:
    from ..lessons import load_lesson, parse

    markdown = load_lesson(args.file).worksheet
    sheet = parse(markdown)
    if args.json:
        problems = [problem.model_dump(include={"label", "text", "lead", "notes"}) for problem in sheet.problems]
        say_json({"markdown": markdown, "problems": problems, "warnings": sheet.warnings})
        return
    say(f"{sheet.title or args.file}: {len(sheet.problems)} problems")
    for problem in sheet.problems:
        say(f"{problem.label}. {' '.join(problem.text.split())}")
    for warning in sheet.warnings:
        say(f"Warning: {warning}")


def _check(args: Namespace) -> int:
    from dataclasses import asdict

    from ..lessons import load_lesson
    from ..lessons.maths import check

    findings = check(load_lesson(args.file).worksheet)
    if args.json:
        say_json(asdict(findings))
    else:
        kinds = {"false": findings.errors, "unverified": findings.unverified, "beyond the checker": findings.beyond}
        for kind, found in kinds.items():
            for finding in found:
                say(f"{args.file}:{finding.line}: {kind}: {finding.claim} ({finding.reason})")
        say(", ".join([f"{findings.verified} verified", *(f"{len(found)} {kind}" for kind, found in kinds.items())]))
    return 1 if findings.errors else 0
