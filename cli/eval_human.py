"""`eval human`, `eval calibrate` and `eval mean`."""

from __future__ import annotations

from argparse import ArgumentTypeError, Namespace
from typing import TYPE_CHECKING, Any

from . import options
from .output import save_plot, say, say_json, say_table

if TYPE_CHECKING:
    from ..evals.human.findings import Findings

SCORES = "a run folder, or a table with worksheet and score"
ROWS_SHOWN = 20
SHARE, NUMBER = "{:.1%}", "{:.3f}"
FIGURES = {
    "accuracy": ("Pairwise accuracy", SHARE),
    "uncalibrated_accuracy": ("  uncalibrated", SHARE),
    "longer": ("  baseline: the longer one wins", SHARE),
    "lead_over_longer": ("  the judge's lead over that", "{:+.1%}"),
    "tutor_name": ("  baseline: the tutor's name", SHARE),
    "rater_agreement": ("  a rater against another", SHARE),
    "majority_agreement": ("  ceiling: a rater against the others' majority", SHARE),
    "r": ("Correlation r", NUMBER),
    "uncalibrated_r": ("  uncalibrated", NUMBER),
    "first_share": ("Verdicts for the one shown first", SHARE),
    "consistency": ("The same verdict in both orders", SHARE),
    "raters_left": ("Raters' votes for the left side", SHARE),
    "same_best": ("The judge picks people's best", SHARE),
    "same_best_at_random": ("  a random pick does", SHARE),
    "label_loss": ("Label points lost by following the judge", NUMBER),
    "label_loss_at_random": ("  by a random pick", NUMBER),
    "loss": ("Strength lost by following the judge", NUMBER),
    "same_best_at_r": ("Chance of the same best in other sets, at this r", SHARE),
    "loss_at_r": ("  and the loss there, in standard deviations", NUMBER),
    "mean": ("Mean rating, with the judge's help", NUMBER),
    "people_alone": ("  from the ratings alone", NUMBER),
}
COLUMNS = {
    "worksheets": ["worksheet", "score", "strength", "low", "high", "votes"],
    "scales": ["scale", "votes", "raters", "r", "accuracy", "rater_agreement"],
    "judges": ["judge", "subset", "accuracy", "longer", "first_share", "consistency"],
    "routes": ["a", "b", "winner"],
}


def add_commands(add: options.AddCommand) -> None:
    command = add("eval human", "compare a judge with people's votes")
    command.add_argument("votes", metavar="VOTES", help="mrbench, llmbar, proof_votes, or a table: rater, a, b, winner")
    command.add_argument("--scores", metavar="SCORES", help=f"{SCORES}, and optionally text or length")
    command.add_argument("--verdicts", metavar="FILE", help="a pairwise judge's table: a (shown first), b, winner")
    command.add_argument("--target", type=_target, metavar="P", help="triage's accuracy (default: 0.9 and 0.95)")
    command.add_argument("--route", metavar="FILE", help="new pairs (a, b) to decide by the judge or send to people")
    command.add_argument(
        "--judge",
        metavar="NAME",
        help="for llmbar: GPT-4 (the default), ChatGPT or LLaMA2. For mrbench: an embedded model, to score afresh",
    )
    command.add_argument("--subset", metavar="NAME", help="for llmbar: Natural (the default), Neighbor, GPTInst, ...")
    options.add_plot(command)
    command.set_defaults(run=_human)

    command = add("eval calibrate", "fit the judge to people's votes, for `score` and `optimize` to use")
    command.add_argument("votes", metavar="VOTES", help="a table with rater, a, b and winner, or mrbench")
    command.add_argument("--scores", metavar="SCORES", help=f"{SCORES}, and text unless it names files")
    command.add_argument("--judge", metavar="MODEL", help="the model that made the table's scores (default: local)")
    command.add_argument("--out", metavar="FILE", default="calibration.json", help="a new file to save it in")
    command.set_defaults(run=_calibrate)

    command = add("eval mean", "estimate people's mean rating from many judge scores and a few ratings")
    command.add_argument("ratings", metavar="RATINGS", help="a table with worksheet and rating, for a random sample")
    command.add_argument("--scores", metavar="SCORES", help=f"{SCORES} (default: RATINGS)")
    command.set_defaults(run=_mean)


def _target(text: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and 0.5 < float(text) < 1):
        raise ArgumentTypeError(f"give a share above 0.5 and below 1, such as 0.9, not {text!r}")
    return float(text)


def _human(args: Namespace) -> None:
    from ..evals.datasets import describe
    from ..evals.human import agreement, findings, llmbar, proof_votes
    from ..lessons import LessonError

    public = {"mrbench": ["target", "judge"], "llmbar": ["judge", "subset"], "proof_votes": []}
    allowed = public.get(args.votes, ["scores", "verdicts", "target", *["route"] * (not args.verdicts)])
    names = ("scores", "verdicts", "target", "route", "judge", "subset")
    given = {name: getattr(args, name) for name in names if getattr(args, name)}
    if stray := [name for name in given if name not in allowed]:
        raise LessonError(f"--{stray[0]} does not apply to {args.verdicts or args.votes}; leave it out.")
    targets = [args.target] if args.target else findings.TARGETS
    if args.votes == "mrbench":
        from ..evals.human import replies

        found = replies.reproduce(targets, args.judge)
    elif args.votes in public:
        found = (llmbar if args.votes == "llmbar" else proof_votes).reproduce(**given)
    else:
        found = agreement.compare(args.votes, args.scores, args.verdicts, targets)
    if args.route:
        found.tables["routes"] = agreement.route(args.route, args.scores, found.tables["triage"]["threshold"].iloc[0])
    if args.votes in public:
        found.facts["credit"] = "{credit} ({licence})".format(**describe(args.votes))
    _show(args, found)

    def draw() -> Any:
        from ..views.plots.agreement import plot_agreement

        return plot_agreement(found)

    save_plot(args, "agreement", draw)


def _calibrate(args: Namespace) -> None:
    from ..evals.human import calibration, replies
    from ..lessons import LessonError

    if args.votes == "mrbench":
        fitted, found = replies.calibrate(args.judge)
    elif args.scores:
        fitted, found = calibration.calibrate(args.votes, args.scores, args.judge)
    else:
        raise LessonError(f"{args.votes}: no judge to fit to these votes; add --scores.")
    with open(args.out, "x", encoding="utf-8") as file:
        file.write(fitted.model_dump_json(indent=2))
    found.facts["calibration"] = args.out
    _show(args, found)
    say(f"Calibration: {args.out}", error=args.json)


def _mean(args: Namespace) -> None:
    from ..evals.human.means import mean_rating

    _show(args, mean_rating(args.ratings, args.scores or args.ratings))


def _show(args: Namespace, found: Findings) -> None:
    if args.json:
        return say_json(found.to_dict())
    rows = [["", "Estimate", "95% interval"]]
    for name, (label, form) in FIGURES.items():
        if figure := found.intervals.get(name):
            # Three decimals would show a nearly perfect r as 1.
            form = "{:.5f}" if name == "r" and figure.estimate > 0.999 else form
            estimate, low, high = map(form.format, vars(figure).values())
            rows.append([label, estimate, f"{low} to {high}"])
    say_table(rows)
    say("\n" + "\n".join([*found.notes, *map(_triage, found.to_dict().get("triage", []))]))
    for name, columns in COLUMNS.items():
        if name in found.tables:
            say()
            table = found.tables[name].loc[:, columns]
            shown = table if name == "routes" else table.head(ROWS_SHOWN)
            say_table([columns, *([_cell(value) for value in row] for row in shown.itertuples(index=False))])
            if len(table) > len(shown):
                say(f"... and {len(table) - len(shown):,} more, which --json lists.")
    if "credit" in found.facts:
        say(f"\nData: {found.facts['credit']}")
    return None


def _cell(value: object) -> str:
    return f"{value:.{5 if 0.999 < value < 1 else 3}f}" if isinstance(value, float) else " ".join(str(value).split())


def _triage(row: dict[str, Any]) -> str:
    head = f"Triage at {row['target'] * 100:g}% accuracy:"
    if row["threshold"] is None:
        return f"{head} these votes certify no threshold, so people decide every comparison."
    held_out = f"{row['share']:.0%} of held-out comparisons"
    if row["accuracy"] is not None:
        held_out += f" ({row['share_low']:.0%} to {row['share_high']:.0%}), and it got {row['accuracy']:.1%} right"
    return f"{head} the judge may decide where its margin is {row['threshold']:.4g} or more. That is {held_out}."
