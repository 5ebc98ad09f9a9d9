"""`trial practice`, `trial hints` and `trial audit`."""

from __future__ import annotations

from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import asdict, astuple
from typing import TYPE_CHECKING, Any

from . import options, spending
from .output import percent, save_plot, say, say_json, say_table

if TYPE_CHECKING:
    from ..llm import Model
    from ..stats.intervals import Interval
    from ..trials.hint_drafts import HintDraft
    from ..trials.hints import Step


def add_commands(add: options.AddCommand) -> None:
    command = add("trial practice", "find when to stop practising each skill, and which content teaches nothing")
    source = command.add_mutually_exclusive_group(required=True)
    source.add_argument("log", nargs="?", metavar="LOG", help="a table with student, skill, correct, and order or time")
    source.add_argument("--tried", metavar="FILE", help="real rewards so far (threshold, reward): say what to try next")
    command.add_argument("--cost", type=float, metavar="X", help="the post-test share that a problem costs (0.02)")
    command.add_argument("--most-problems", type=options.at_least(1), metavar="N", help="the longest practice (12)")
    options.add_plot(command)
    command.set_defaults(run=lambda args: _practice(args) if args.tried is None else _tried(args))

    command = add("trial hints", "rank the steps where a new hint is worth most")
    command.add_argument("table", metavar="TABLE", help="a table with step, hint, correct and, for counts, shown")
    command.add_argument("--by-visits", action="store_true", help="weigh each step by its share of visits")
    command.add_argument("--top", type=options.at_least(1), default=10, metavar="N", help="the steps to print (10)")
    command.add_argument(
        "--draft", type=options.at_least(1, 100), nargs="?", const=3, metavar="N", help="draft hints for N steps (3)"
    )
    command.add_argument("--lesson", metavar="LESSON", help="for --draft: a lesson whose problems are the steps")
    options.add_plot(command)
    options.add_model_options(command)
    command.set_defaults(run=_hints)

    command = add("trial audit", "describe how a teacher or a model chooses between testing again and deciding")
    command.add_argument("records", metavar="RECORDS", help="a table with case, action (test, pass, fail) and answer")
    command.add_argument("--right", type=float, metavar="X", help="what a right verdict is worth (10)")
    command.add_argument("--wrong", type=float, metavar="X", help="what a wrong verdict is worth (-36)")
    command.add_argument("--test-cost", type=float, metavar="X", help="what one more test costs (1)")
    command.add_argument("--discount", type=float, metavar="X", help="what a step's delay keeps of a value (0.95)")
    command.add_argument("--accuracies", type=_chances, metavar="LIST", help="a test's possible accuracy (.6,.7,.8)")
    command.add_argument("--prior", type=float, metavar="X", help="the share who have mastered the skill (0.5)")
    options.add_plot(command)
    command.set_defaults(run=_audit)


def _chances(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, text.split(",")))
    except ValueError:
        raise ArgumentTypeError(f"give numbers such as 0.6,0.7,0.8, not {text!r}") from None


def _given(args: Namespace, *names: str) -> dict[str, Any]:
    return {name: getattr(args, name) for name in names if getattr(args, name) is not None}


def _span(interval: Interval, style: str = "g") -> str:
    estimate, low, high = (format(float(f"{value:.3g}"), style) for value in astuple(interval))
    return f"{estimate} ({low} to {high})"


def _finish(args: Namespace, value: dict[str, Any], name: str, draw: Callable[[Any], Any]) -> None:
    """`draw` gets the module of plots, which is loaded only if one is wanted."""

    def drawn() -> Any:
        from ..views.plots import tutoring

        return draw(tutoring)

    for note in value.get("notes", []):
        say(note, error=args.json)
    save_plot(args, name, drawn)
    if args.json:
        say_json(value)


def _practice(args: Namespace) -> None:
    from ..trials.practice import practice

    result = practice(args.log, **_given(args, "cost", "most_problems"))
    if not args.json:
        rows = [["Skill", "Students", "Knew it", "Learning rate (95%)", "Stop at", "Problems", "Post-test", "Verdict"]]
        for one in result.skills:
            fit, rule = [percent(one.model.prior), _span(one.learn, ".1%")], ["-"] * 3
            if one.rule:
                stop = f"{one.rule.threshold:g}" if one.rule.problems else "skip"
                rule = [stop, f"{one.rule.problems:.1f}", percent(one.rule.post_test)]
            rows.append([one.skill, str(one.students), *fit, *rule, one.verdict.replace("_", " ")])
        say_table(rows)
        say()
        for one in result.skills:
            say(f"{one.skill}: {one.reading}")
        say("\nProblems and post-test scores are the fitted model's predictions. Try a rule on students with --tried.")
    _finish(args, asdict(result), "practice", lambda plots: plots.plot_practice(result))


def _tried(args: Namespace) -> None:
    from ..lessons import LessonError
    from ..trials.thresholds import next_thresholds

    if _given(args, "cost", "most_problems"):
        raise LessonError("--cost and --most-problems apply to a log. With --tried, take the cost out of each reward.")
    found = next_thresholds(args.tried)
    for one in [] if args.json else found:
        best = f" The best so far is {one.best:g}" if one.best is not None else " There are no rewards yet"
        reward = f", with a reward of {_span(one.reward)}" if one.reward else ""
        say(f"{f'{one.skill}: ' if one.skill else ''}Try a threshold of {one.next:g} next.{best}{reward}.")
    _finish(args, {"skills": list(map(asdict, found))}, "thresholds", lambda plots: plots.plot_thresholds(found))


def _hints(args: Namespace) -> None:
    from ..trials.hints import RULES, rank_hints

    result = rank_hints(args.table, args.by_visits)
    writers = spending.models(args, options.model_names(args)[1:]) if args.draft else []
    drafts = _drafts(args, result.steps[: args.draft], *writers) if args.draft else []
    if args.dry_run:
        spending.say_dry_run(args, *writers)
        return
    if not args.json:
        rows = [["Step", "Visits", "Hints", "Best so far", "At most", RULES[result.ranked_by]]]
        for one in result.steps[: args.top]:
            rates = [percent(one.value), percent(one.optimistic), f"{getattr(one, result.ranked_by):.3f}"]
            rows.append([one.step, str(one.visits), str(len(one.hints)), *rates])
        say_table(rows)
        first, (now, *later) = result.steps[0], result.comparison["eli"]
        nowhere = "No step has shown that it needs a new hint. Gather more outcomes."
        say(f"\nWrite the next hint for step {first.step}." if getattr(first, result.ranked_by) else f"\n{nowhere}")
        say(f"Simulated success rate, now {now:.1%}, after {len(later)} new hints of random quality:")
        say_table([f"  {RULES[rule]}", f"{curve[-1]:.1%}"] for rule, curve in result.comparison.items())
        for draft in drafts:
            if draft.hint:
                unchecked = "" if draft.answer_checked else " (No answer is known: check that this does not give it.)"
                say(f"Draft for step {draft.step}, for you to review: {draft.hint}{unchecked}")
            else:
                say(f"No draft for step {draft.step} passed: {'; '.join(dict.fromkeys(draft.rejected))}.")
    value = asdict(result) | {"drafts": list(map(asdict, drafts))}
    _finish(args, value, "hints", lambda plots: plots.plot_hints(result))


def _drafts(args: Namespace, steps: list[Step], writer: Model) -> list[HintDraft]:
    from ..lessons import LessonError, load_lesson
    from ..prompts import Prompts
    from ..trials.hint_drafts import draft_hints

    if args.test and not args.lesson:
        raise LessonError("--test replaces a lesson's post-test; give --lesson too.")
    lesson = load_lesson(args.lesson, args.test) if args.lesson else None
    return draft_hints(steps, writer, lesson, Prompts(options.overrides(args)), args.seed)


def _audit(args: Namespace) -> None:
    from ..trials.audit import audit
    from ..trials.bounded import Stakes

    stakes = Stakes(**_given(args, "right", "wrong", "test_cost", "discount", "accuracies", "prior"))
    result = audit(args.records, stakes)
    for one in [] if args.json else result.judges:
        say(f"{one.judge or 'The judge'}: {one.cases} cases, {one.decisions} decisions. {one.reading}")
        meanings = {
            "flexibility": "higher takes the best action more surely",
            "optimism": "0 is neutral, and below 0 pessimistic",
            "adaptivity": "higher changes beliefs more freely",
        }
        for name, meaning in meanings.items():
            ends = " and ".join(end for end in ("low", "high") if f"{name} {end}" in one.unbounded)
            meanings[name] = f"{meaning}; open at the {ends} end" if ends else meaning
        say_table([f"  {name.title()}", _span(getattr(one, name)), text] for name, text in meanings.items())
        if one.boundary and one.neutral_boundary:
            say(f"  Passes a student once {one.boundary:.1%} sure; a neutral judge, at {one.neutral_boundary:.1%}.")
    if not args.json:
        stated = f"{stakes.right:g} for a right verdict, {stakes.wrong:g} for a wrong one, {-stakes.test_cost:g} a test"
        say(f"The intervals are 95%, and hold only for these stakes: {stated}.")
    _finish(args, asdict(result), "audit", lambda plots: plots.plot_audit(result))
