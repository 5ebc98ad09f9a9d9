"""What a run would take, from its real prompts and its budget. No model is asked, and nothing is kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..agents.actor import Actor
from ..agents.stand_ins import dry_models
from ..lessons import Lesson
from ..llm import DryModel, Estimate, Recording, Spending
from ..runs.settings import Plan, Settings
from . import loop, published
from .groundwork import REWORDINGS, solve_problems
from .run import new_studio, plan_for
from .studio import Studio
from .versions import version_plans
from .writers import Writers

CALLS_FOR_A_DRAFT = 20  # of the budget, with the judging
GROWTH = 1.5  # of the average page that is judged, against the original
EMBEDDED_READINGS = 12  # the embedded judge's work in a run, in readings of the original


def estimate(
    lesson: Lesson,
    settings: Settings | None = None,
    concurrency: int = 8,
    spending: Spending | None = None,
    differentiate: bool = False,
) -> Estimate:
    """For `optimize` or `differentiate`, if the judge passes its test, the budget is used and nothing is cached."""
    plan = plan_for(lesson, settings, None, differentiate)
    if not differentiate:
        return _run(plan, concurrency, spending)
    with _dry(plan, concurrency, spending) as (studio, _, writer):
        return sum((_run(own, concurrency, spending) for own in version_plans(plan, studio).values()), writer.estimate)


@contextmanager
def _dry(plan: Plan, concurrency: int, spending: Spending | None) -> Iterator[tuple[Studio, DryModel, DryModel]]:
    settings = plan.settings
    judge, writer = dry_models((settings.judge, settings.writer), concurrency, spending, _grown(plan.lesson))
    untimed = plan.model_copy(update={"settings": settings.model_copy(update={"minutes": None})})
    with TemporaryDirectory() as folder:
        yield new_studio(untimed, judge, writer, Recording(Path(folder, "unused.jsonl")), None), judge, writer


def _run(plan: Plan, concurrency: int, spending: Spending | None) -> Estimate:
    with _dry(plan, concurrency, spending) as (studio, judge, writer):
        if plan.settings.protocol == "lessonlab":
            whole = _search(studio, judge, writer)
        else:
            published.rehearse(studio)
            whole = judge.estimate + writer.estimate
    allowed = 60 * (plan.settings.minutes or 0)
    return whole * (allowed / whole.seconds) if 0 < allowed < whole.seconds else whole


def _search(studio: Studio, judge: DryModel, writer: DryModel) -> Estimate:
    """The search depends on its scores, so one round of each kind of call is scaled up to the budget."""
    original, meter = studio.lesson.worksheet, studio.meter
    solve_problems(studio)
    if not studio.cases:
        return writer.estimate
    studio.agent(Actor).reword([original] * REWORDINGS, "rewordings")
    groundwork, writer.estimate = writer.estimate, Estimate()
    drafts = min(meter.budget // CALLS_FOR_A_DRAFT, loop.most_drafts(studio) or meter.budget)
    Writers(studio).propose(original, loop.WIDTH, {})
    writing = groundwork + writer.estimate * (drafts / loop.WIDTH)
    judgments = max(0, meter.budget - writing.calls)
    page = original if studio.judge.deterministic else _grown(studio.lesson)
    studio.score([(page, case) for case in studio.cases], "search")
    times = EMBEDDED_READINGS if studio.judge.deterministic else judgments / len(studio.cases)
    return writing + replace(judge.estimate * times, calls=judgments)


def _grown(lesson: Lesson) -> str:
    return lesson.worksheet + "\n\n" + "word " * round((GROWTH - 1) * len(lesson.worksheet) / 5)
