"""Run the loop in a run folder, or replay it from the folder's recording."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from ..lessons import Lesson
from ..llm import Model, Recording, models
from ..runs import RunError
from ..runs.folder import RunFolder, save_post_test
from ..runs.result import Result
from ..runs.settings import Plan, Settings
from ..scoring.judge import check_length
from . import loop, published
from .meter import Watcher
from .outcome import conclude
from .studio import Studio


@dataclass(frozen=True)
class Run:
    folder: RunFolder
    result: Result


def optimize(
    lesson: Lesson,
    settings: Settings | None = None,
    out: str | Path | None = None,
    base_url: str | None = None,
    concurrency: int = 8,
    watcher: Watcher | None = None,
) -> Run:
    """Rewrite the lesson's worksheet. The same run resumes where it stopped, and a finished one is left as it is.

    `base_url` serves whichever of judge and writer is not embedded.
    """
    check_length(lesson.title, lesson.worksheet)
    server = base_url and hashlib.sha256(base_url.rstrip("/").encode()).hexdigest()[:12]
    plan = Plan(lesson=lesson, settings=settings or Settings(), server=server)
    folder = RunFolder(out) if out else RunFolder.fresh(plan)
    with folder.claimed(plan):
        if folder.finished():
            return Run(folder, folder.result())
        recording = Recording(folder.recording)
        names = (plan.settings.judge, plan.settings.writer)
        judge, writer = models(names, base_url, concurrency=concurrency, recording=recording)
        studio = _studio(plan, judge, writer, recording, watcher)
        if not lesson.items:
            save_post_test(studio.lesson, folder.path)
        result = _rehearse(studio)
        folder.save(result, _rows(studio, result))
    return Run(folder, result)


def replay(path: str | Path) -> Run:
    """Run it all again from the recording alone, and check the stored result, or restore it if it is missing."""
    folder = RunFolder.find(path)
    plan = folder.plan()
    recording = Recording(folder.recording, replay=True)
    judge, writer = models((plan.settings.judge, plan.settings.writer), recording=recording)
    studio = _studio(plan, judge, writer, recording, None)
    result = _rehearse(studio)
    if not folder.finished():
        folder.save(result, _rows(studio, result))
    elif result != (stored := folder.result()):
        differing = [name for name, value in result if value != getattr(stored, name)]
        raise RunError(
            f"{folder.path}: the replay differs from result.json in {', '.join(differing)}. "
            "The folder was edited or comes from another version; `lessonlab report` still opens it."
        )
    return Run(folder, result)


def _studio(plan: Plan, judge: Model, writer: Model, recording: Recording, watcher: Watcher | None) -> Studio:
    default = loop.BUDGET if plan.settings.protocol == "lessonlab" else published.full_cost(plan.lesson)
    return Studio(plan, plan.settings.budget or default, judge, writer, recording, watcher)


def _rehearse(studio: Studio) -> Result:
    protocol = loop if studio.settings.protocol == "lessonlab" else published
    return conclude(studio, protocol.rehearse(studio))


def _rows(studio: Studio, result: Result) -> list[dict[str, object]]:
    """One row per judgment, naming its worksheet."""
    drafts = {draft.text: f"draft {draft.number}" for draft in reversed(result.drafts) if not draft.rejected}
    names = studio.control_pages | drafts | {result.original: "original"}
    return [{**vars(judgment), "worksheet": names[judgment.worksheet]} for judgment in studio.judge.judgments]
