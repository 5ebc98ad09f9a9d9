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
    from ..lessons import load_lesson, parse, whole_problems

    lesson = load_lesson(args.file)
    sheet, problems = parse(lesson.worksheet), whole_problems(lesson.worksheet)
    warnings = lesson.warnings + sheet.warnings
    if args.json:
        lines = {"start": True, "end": True}
        listed = [problem.model_dump(exclude=lines | {"parts": {"__all__": lines}}) for problem in problems]
        found = {"markdown": lesson.worksheet, "problems": listed, "warnings": warnings}
        say_json(found | {"title": sheet.title, "key": lesson.key, "figures": list(lesson.figures)})
        return
    say(f"{sheet.title or args.file}: {len(problems)} problem{'s' * (len(problems) != 1)}")
    for problem in problems:
        say(f"{problem.label}. {' '.join(problem.text.split())}")
    if lesson.key:
        say(f"Answer key, kept from the students: {' '.join(lesson.key.split())}")
    for warning in warnings:
        say(f"Warning: {warning}")


def _check(args: Namespace) -> int:
    from dataclasses import asdict

    from ..lessons import full_text
    from ..lessons.maths import check

    findings = check(full_text(args.file))
    if args.json:
        say_json(asdict(findings))
    else:
        kinds = {"false": findings.errors, "unverified": findings.unverified, "beyond the checker": findings.beyond}
        for kind, found in kinds.items():
            for finding in found:
                say(f"{args.file}:{finding.line}: {kind}: {finding.claim} ({finding.reason})")
        say(", ".join([f"{findings.verified} verified", *(f"{len(found)} {kind}" for kind, found in kinds.items())]))
    return 1 if findings.errors else 0
