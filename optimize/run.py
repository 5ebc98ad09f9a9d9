"""Run the loop in a run folder."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import Generic, TypeVar

from ..lessons import Lesson
from ..llm import Model, Recording, Servers, Spending, models, pool_of
from ..runs.effort import Effort
from ..runs.folder import RunFolder, save_post_test
from ..runs.handouts import print_missing
from ..runs.key import Solutions
from ..runs.result import Overview, Result
from ..runs.settings import Plan, Settings
from ..scoring.judge import check_length
from . import loop, published
from .meter import Watcher
from .outcome import conclude
from .studio import Studio

R = TypeVar("R", Result, Overview)


@dataclass(frozen=True)
class Run(Generic[R]):
    """`unprinted` says which printable files could not be written, and why."""

    folder: RunFolder
    result: R
    unprinted: list[str] = field(default_factory=list)


def optimize(
    lesson: Lesson,
    settings: Settings | None = None,
    out: str | Path | None = None,
    base_url: Servers = None,
    concurrency: int = 8,
    watcher: Watcher | None = None,
    spending: Spending | None = None,
) -> Run[Result]:
    """Rewrite the lesson's worksheet. The same run resumes where it stopped, and a finished one is left as it is.

    `base_url` serves whichever of judge and writer is not embedded. A cap in `spending` also counts what the run
    spent before it was resumed.
    """
    plan = plan_for(lesson, settings, base_url)
    return carry_out(plan, RunFolder(out) if out else RunFolder.fresh(plan), base_url, concurrency, watcher, spending)


def plan_for(lesson: Lesson, settings: Settings | None, base_url: Servers, differentiate: bool = False) -> Plan:
    check_length(lesson.title, lesson.worksheet)
    server = hashlib.sha256(" ".join(pool_of(base_url)).encode()).hexdigest()[:12] if base_url else None
    return Plan(lesson=lesson, settings=settings or Settings(), server=server, differentiate=differentiate)


def carry_out(
    plan: Plan,
    folder: RunFolder,
    base_url: Servers,
    concurrency: int,
    watcher: Watcher | None,
    spending: Spending | None = None,
) -> Run[Result]:
    with folder.claimed(plan) as plan:
        if not folder.finished():
            with (
                (spending or Spending()).kept_in(folder.ledger) as kept,
                live(plan, folder, base_url, concurrency, watcher, kept) as studio,
            ):
                found = rehearse(studio)
            folder.save(*found)
        return Run(folder, folder.result(), print_missing(folder))


@contextmanager
def live(
    plan: Plan, folder: RunFolder, base_url: Servers, concurrency: int, watcher: Watcher | None, spending: Spending
) -> Iterator[Studio]:
    """A studio that asks real models. What it takes is added to the folder's effort, however it ends."""
    start, recording = monotonic(), Recording(folder.recording)
    names = (plan.settings.judge, plan.settings.writer)
    judge, writer = models(names, base_url, concurrency=concurrency, recording=recording, spending=spending)
    try:
        studio = new_studio(plan, judge, writer, recording, watcher)
        if studio.lesson.items and not plan.lesson.items:
            save_post_test(studio.lesson, folder.path)
        yield studio
    finally:
        folder.store("effort.json", Effort.of((judge, writer), monotonic() - start, folder.effort()))


def recorded(plan: Plan, folder: RunFolder) -> Studio:
    """A studio that has only the folder's recording to ask."""
    recording = Recording(folder.recording, replay=True)
    judge, writer = models((plan.settings.judge, plan.settings.writer), recording=recording)
    return new_studio(plan, judge, writer, recording, None)


def rehearse(studio: Studio) -> tuple[Result, list[dict[str, object]], Solutions]:
    """What `RunFolder.save` takes."""
    outcome = (loop if studio.settings.protocol == "lessonlab" else published).rehearse(studio)
    result = conclude(studio, outcome)
    return result, _rows(studio, result), Solutions(solutions=outcome.key)


def new_studio(plan: Plan, judge: Model, writer: Model, recording: Recording, watcher: Watcher | None) -> Studio:
    default = loop.BUDGET if plan.settings.protocol == "lessonlab" else published.full_cost(plan.lesson)
    return Studio(plan, plan.settings.budget or default, judge, writer, recording, watcher)


def _rows(studio: Studio, result: Result) -> list[dict[str, object]]:
    """One row per judgment, naming its worksheet."""
    drafts = {draft.text: f"draft {draft.number}" for draft in reversed(result.drafts) if not draft.rejected}
    names = studio.control_pages | drafts | {result.original: "original"}
    return [{**vars(judgment), "worksheet": names[judgment.worksheet]} for judgment in studio.judge.judgments]
