"""`trial allocate`, `start`, `assign`, `record` and `status`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import options
from .output import percent, save_plot, say, say_json, say_table

if TYPE_CHECKING:
    from ..trials.status import Status

SETTINGS = "groups control finalists goal method stopping delta cap explore scores mode predicted seed"


def add_commands(add: options.AddCommand) -> None:
    command = add("trial allocate", "split a fixed trial among groups of students, with the least worst-case regret")
    command.add_argument("groups", metavar="GROUPS", help="a table with group, share and variance (both arms' summed)")
    size = command.add_mutually_exclusive_group(required=True)
    size.add_argument("--total", type=options.at_least(2, 10**9 - 1), metavar="N", help="the students in all")
    size.add_argument("--regret", type=float, metavar="R", help="find the total that brings the regret down to this")
    command.add_argument("--rule", choices=("minimax", "proportional", "egalitarian", "neyman"), default="minimax")
    options.add_plot(command)
    command.set_defaults(run=_allocate)

    def on_trial(name: str, summary: str) -> ArgumentParser:
        command = add(f"trial {name}", summary)
        command.add_argument("trial", metavar="TRIAL", help="the trial's file")
        options.add_plot(command)
        return command

    command = on_trial("start", "start an adaptive trial, and say about how many students it needs")
    command.add_argument("worksheets", nargs="+", metavar="WORKSHEET", help="names, or one table or run folder")
    command.add_argument("--control", metavar="NAME", help="the worksheet in use now (default: the first)")
    command.add_argument("--finalists", type=options.at_least(1, 29), metavar="N", help="a run's drafts (default: 1)")
    command.add_argument("--predicted", type=float, nargs="+", metavar="X", help="a guess at each worksheet's score")
    command.add_argument("--scores", type=float, nargs=2, metavar=("LOW", "HIGH"), help="default: right or wrong")
    command.add_argument("--goal", choices=("best", "better"), help="the best (default), or all that beat the control")
    methods = ("track", "game", "even", "commit", "eliminate")
    command.add_argument("--method", choices=methods, help="default: track; the last two spare students, up to --cap")
    command.add_argument("--stopping", choices=("matched", "provable", "heuristic"), help="default: matched")
    command.add_argument("--delta", type=float, metavar="P", help="the chance of a wrong answer (default: 0.05)")
    command.add_argument("--cap", type=options.at_least(2, 10**8), metavar="N", help="the most to enrol (20,000)")
    command.add_argument("--explore", type=options.at_least(1), metavar="N", help="results per worksheet, for commit")
    command.add_argument("--groups", metavar="FILE", help="a table with group and share")
    modes = ("active", "proportional", "agnostic", "oblivious")
    command.add_argument("--mode", choices=modes, help="a group is chosen, seen first (default), seen after, or unseen")
    command.add_argument("--seed", type=int, metavar="S", help="for repeatable assignments (default: a random one)")
    command.set_defaults(run=_start)

    command = on_trial("assign", "give each student in a class a worksheet")
    command.add_argument("roster", metavar="ROSTER", help="a table with student, and group if it is seen first")
    command.add_argument("--out", metavar="FILE", help="a new CSV file of the assignments, to fill in with scores")
    command.add_argument("--take", type=options.at_least(1), metavar="N", help="enrol only this many of the roster")
    command.set_defaults(run=_assign)

    command = on_trial("record", "add students' results, and say whether to stop")
    command.add_argument("results", metavar="RESULTS", help="a table with student and score")
    command.add_argument("--correct", action="store_true", help="replace scores that were recorded wrongly")
    command.set_defaults(run=_record)

    on_trial("status", "say where a trial stands").set_defaults(run=_status)


def _allocate(args: Namespace) -> None:
    from ..trials import allocate

    found = allocate(args.groups, args.total, args.regret, args.rule)
    if args.json:
        say_json(found.model_dump())
    else:
        say(f"Enrol {found.enrolled:,} of {found.total:,} students, and give each worksheet to half of each group.")
        say(f"Choosing by the results then costs the average student at most {found.regret:.3g} outcome units.\n")
        rules = sorted(found.rules, key=lambda split: split.rule != found.rule)
        sizes = [[row.group, *(str(split.groups[at].n) for split in rules)] for at, row in enumerate(found.groups)]
        regret = ["Regret", *(f"{split.regret:.3g}" for split in rules)]
        worst = ["Worst group's regret", *(f"{split.worst_group_regret:.3g}" for split in rules)]
        say_table([["Group", *(split.rule for split in rules)], *sizes, regret, worst])
        for note in found.notes:
            say(note)
    save_plot(args, "allocate", lambda: _plots().allocation(found))


def _start(args: Namespace) -> None:
    from ..trials import Trial

    worksheets = args.worksheets if len(args.worksheets) > 1 else args.worksheets[0]
    trial = Trial.start(args.trial, worksheets, **{name: getattr(args, name) for name in SETTINGS.split()})
    if trial.folder.exists():
        say(f"Worksheets to hand out: {trial.folder}", error=args.json)
    _status(args)


def _assign(args: Namespace) -> None:
    from ..lessons import LessonError
    from ..trials import Trial
    from ..trials.class_tables import write_assignments

    if args.out and (Path(args.out).exists() or Path(args.out).suffix.lower() != ".csv"):
        raise LessonError(f"{args.out}: --out makes a new .csv file and replaces none; choose another name.")
    table = (trial := Trial(args.trial)).assign(args.roster, args.take)
    if args.out:
        write_assignments(args.out, table)
    new, outside = sum(table["new"]), sum(~table["in_trial"])
    if args.json:
        say_json({"assignments": table.to_dict("records"), "new": new, "outside": outside})
    else:
        if not args.out:
            say_table([["Student", "Worksheet"], *zip(table["student"], table["worksheet"], strict=True)])
        counts = ", ".join(f"{name} {count}" for name, count in table["worksheet"].value_counts().items())
        say(f"Assigned {new:,} students; {len(table) - new:,} keep the worksheet they had. In all: {counts}.")
        if outside:
            say(f"{outside:,} came after the trial was decided or full, so their results will not count.")
        if args.out:
            say(f"Fill in the scores in {args.out}, then pass it to `lessonlab trial record`.")
    if args.plot:
        save_plot(args, "trial", lambda: _plots().status(trial.status()))


def _record(args: Namespace) -> None:
    from ..trials import Trial

    counts = (trial := Trial(args.trial)).record(args.results, args.correct)
    status = trial.status()
    if args.json:
        say_json({"recorded": counts._asdict(), **status.model_dump()})
    else:
        say(f"Recorded: {', '.join(f'{count:,} {kind}' for kind, count in counts._asdict().items())}.")
        _say_status(status)
    if args.plot:
        save_plot(args, "trial", lambda: _plots().status(status))


def _status(args: Namespace) -> None:
    from ..trials import Trial

    status = Trial(args.trial).status()
    if args.json:
        say_json(status.model_dump())
    else:
        _say_status(status)
    save_plot(args, "trial", lambda: _plots().status(status))


def _plots() -> Any:
    """Loaded only if a plot is wanted."""
    from ..views.plots import trials

    return trials


def _say_status(status: Status) -> None:
    ahead, design = status.forecast, status.design
    say("\n".join([status.summary, *status.notes, ""]))
    rows = [["Worksheet", "Assigned", "Results", "Mean", "Gain over the control", "Predicted", "Oracle weight"]]
    for row, weights in zip(status.worksheets, ahead.weights, strict=True):
        gain = f"{row.gain.estimate:+.3g} ({row.gain.low:+.3g} to {row.gain.high:+.3g})" if row.gain else "-"
        mean, predicted = ("-" if score is None else f"{score:.3g}" for score in (row.mean, row.predicted))
        rows.append([row.worksheet, str(row.assigned), str(row.results), mean, gain, predicted, percent(sum(weights))])
    say_table(rows)
    time = "none, for a tie" if ahead.characteristic_time is None else f"{ahead.characteristic_time:,.1f}"
    say(f"\n{status.results:,} results, {status.pending:,} pending, {status.missing:,} missing.")
    say(f"Characteristic time: {time}.")
    if design.mode == "active" and status.verdict == "running":
        groups = zip(design.groups, zip(*ahead.weights, strict=True), strict=True)
        say(f"Enrol next: {', '.join(f'{group} {percent(sum(weights))}' for group, weights in groups)}.")
    if ahead.regret:
        losses = ", ".join(f"{method} {curve[-1]:,.1f}" for method, curve in ahead.regret.items())
        say(f"Points lost to worse worksheets over {design.cap:,} students, by method: {losses}.")
