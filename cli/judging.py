"""`score` and `simulate`."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from . import options, spending
from .output import percent, say, say_json, say_table

if TYPE_CHECKING:
    from ..lessons import Lesson
    from ..llm import Model
    from ..prompts import Prompts
    from ..scoring import Scores

MANY = 5  # with more worksheets, people are shown only how the best compares with each


def add_commands(add: options.AddCommand) -> None:
    command = add("score", "predict the class's post-test score after each worksheet, and compare them")
    command.add_argument("worksheets", nargs="+", metavar="WORKSHEET", help=options.LESSON)
    command.add_argument("--lesson", metavar="LESSON", help="take the class and the post-test from this lesson")
    command.add_argument(
        "--margin", type=float, metavar="POINTS", help="the difference that mere wording could make (default: 3)"
    )
    options.add_protocol(command)
    options.add_calibration(command)
    options.add_model_options(command)
    command.set_defaults(run=_score)

    command = add("simulate", "have the simulated class sit the post-test")
    command.add_argument("lesson", metavar="LESSON", help=options.LESSON)
    command.add_argument("--study", action="store_true", help="study the worksheet first; overstates learning")
    options.add_model_options(command)
    command.set_defaults(run=_simulate)


def _prepare(args: Namespace, lesson: Lesson, worksheets: list[str]) -> tuple[Lesson, Model, Model, Prompts]:
    """The lesson with a post-test, the judge, the writer and the prompts."""
    from ..agents.examiner import Examiner
    from ..prompts import Prompts
    from ..runs.folder import save_post_test
    from ..scoring.post_test import with_post_test
    from ..views.progress import progress

    judge, writer = spending.models(args, options.model_names(args))
    prompts = Prompts(options.overrides(args))
    if not lesson.items:
        with progress() as show:
            writer.on_progress = lambda done, total: show("post-test", done, total)
            lesson = with_post_test(Examiner(writer, lesson, prompts, args.seed), worksheets)
        if not args.dry_run:
            say(f"Drafted a post-test. Review it, and pass it as --test: {save_post_test(lesson)}", error=True)
    return lesson, judge, writer, prompts


def _score(args: Namespace) -> None:
    from ..lessons import LessonError, for_model, full_text, load_lesson
    from ..scoring import score
    from ..scoring.comparisons import WORDING
    from ..scoring.gates import flags
    from ..scoring.judge import check_length
    from ..views.progress import progress

    margin = WORDING if args.margin is None else args.margin / 100
    if not 0 <= margin <= 1:
        raise LessonError(f"--margin {args.margin:g}: give a number of percentage points from 0 to 100.")
    calibration, published = options.calibration(args), args.protocol != "lessonlab"
    lessons = {
        path: load_lesson(path, None if args.lesson else args.test, allow_blank=True) for path in args.worksheets
    }
    texts = {path: lesson.worksheet for path, lesson in lessons.items()}
    with_solutions = {path: full_text(path) for path, lesson in lessons.items() if lesson.key}
    for path, text in texts.items():
        if with_solutions.get(path, text) != text:
            say(f"{path}: its solutions are an answer key, so the class is scored without them.", error=True)
        check_length(path, for_model(text))
        for warning in lessons[path].warnings:
            say(f"{path}: {warning}", error=True)
    lesson = max(lessons.values(), key=lambda lesson: (bool(lesson.objective), bool(lesson.items)))
    lesson = load_lesson(args.lesson, args.test) if args.lesson else lesson
    lesson, judge, writer, prompts = _prepare(args, lesson, list(map(for_model, texts.values())))
    with progress() as show:
        scores = score(texts, lesson, judge, prompts, args.seed, published, show, margin, calibration)
    if args.dry_run:
        spending.say_dry_run(args, judge, writer)
        return
    by_path = {sheet.path: sheet for sheet in scores.worksheets}
    for path, text in with_solutions.items():
        by_path[path].flags = flags(text, lesson)
    scores.worksheets = [by_path[path] for path in args.worksheets]
    if args.json:
        say_json(scores.model_dump() | {"post_test_drafted": lesson.drafted})
        return
    skills = list(lesson.skills) if len(lesson.skills) > 1 else []
    rows = [
        [sheet.path, percent(sheet.score), f"{percent(sheet.low)} to {percent(sheet.high)}"]
        + [percent(share) for share in [*sheet.personas.values(), *(sheet.skills[name] for name in skills)]]
        for sheet in [*scores.worksheets, scores.baseline]
    ]
    say_table([["Predicted score", "class", "95% interval", *lesson.shares, *skills], *rows])
    _say_comparisons(scores, len(lesson.items))
    for sheet in scores.worksheets:
        for flag in sheet.flags + [f"{sheet.missing} judgments failed"] * bool(sheet.missing):
            say(f"{sheet.path}: {flag}")
    if calibration:
        say(f"The scores are calibrated to people's votes, by {args.calibration}.")
    if lesson.drafted:
        say("The post-test was drafted by a model, and nobody has reviewed it.")


def _say_comparisons(scores: Scores, items: int) -> None:
    best = max(scores.worksheets, key=lambda sheet: sheet.score).path
    shown = [pair for pair in scores.comparisons if len(scores.worksheets) <= MANY or best in (pair.a, pair.b)]
    if not shown:
        return
    say()
    for pair in shown:
        sign, first, second = (1, pair.a, pair.b) if pair.estimate >= 0 else (-1, pair.b, pair.a)
        low, high = sorted(100 * sign * end + 0.0 for end in (pair.low, pair.high))
        verdict = f"{first} scores above {second}" if pair.better else f"{first} and {second} cannot be told apart"
        reason = ", which wording alone could explain" if low > 0 and not pair.better else ""
        say(f"{verdict}: {100 * abs(pair.estimate):.1f} points ({low:.1f} to {high:.1f}){reason}.")
    say(
        f"The intervals pair the scores on {items} question{'s' * (items > 1)}, and hold together at 95%. "
        f"A lead must clear {100 * scores.margin:g} points, since wording alone moves a model's predictions."
    )


def _simulate(args: Namespace) -> None:
    from ..agents.student import Student, share_correct
    from ..lessons import for_model, load_lesson
    from ..views.progress import progress

    lesson = load_lesson(args.lesson, args.test)
    worksheet = for_model(lesson.worksheet)
    lesson, _, writer, prompts = _prepare(args, lesson, [worksheet])
    with progress() as show:
        writer.on_progress = lambda done, total: show("Sitting the test", done, total)
        answers = Student(writer, lesson, prompts, args.seed).sit_test(worksheet if args.study else None)
    if args.dry_run:
        spending.say_dry_run(args, writer)
        return
    shares = {name: share_correct([one for one in answers if one.persona == name]) for name in lesson.shares}
    if args.json:
        say_json({"answers": [vars(one) for one in answers], "personas": shares, "post_test_drafted": lesson.drafted})
        return
    marks = {True: "right", False: "wrong", None: "not graded"}
    rows = [[one.persona, one.item, marks[one.correct], " ".join((one.answer or "").split())[:70]] for one in answers]
    say_table([["Persona", "Item", "Mark", "Answer"], *rows])
    say("\nCorrect: " + ", ".join(f"{name} {percent(share)}" for name, share in shares.items()))
