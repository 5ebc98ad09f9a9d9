"""The work behind the teacher's page. Every step is on disk before it is shown, and one worker takes jobs in turn."""

import hashlib
import logging
import shutil
import threading
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from time import monotonic
from typing import Any, Self

from ..lessons import LessonError
from ..llm import CapReached, Model, ModelError, Servers, Spending, models
from ..prompts import PromptError, Prompts
from ..runs import RunError
from ..runs.settings import Settings
from .jobs import Job, Question, Shelf, Stage
from .meter import Watcher
from .review import changes
from .run import optimize
from .setup import draft_lesson

NEXT: dict[Stage, Stage] = {"choices": "drafting", "test": "running"}
BACK: dict[Stage, Stage] = {"drafting": "choices", "test": "choices", "running": "test"}
TROUBLES = {
    CapReached: "The money that was allowed has been spent. Ask whoever set lessonlab up.",
    ModelError: "The language model did not answer as it should. Try again, or ask whoever set lessonlab up.",
    LessonError: "lessonlab could not go on with this worksheet.",
    PromptError: "lessonlab was started with prompts that it cannot use.",
    RunError: "lessonlab could not use the files of this rehearsal.",
    OSError: "A file could not be read or saved. The disk may be full.",
}


@dataclass
class Turn:
    """A job's place with the worker, and its progress. It has not begun while `began` is None."""

    id: str
    began: float | None = None
    phase: str = ""
    done: float = 0
    total: float = 1


class Withdrawn(Exception):
    """The teacher stopped the job, or the desk is closing."""


class Desk:
    """Holds its folder until it is closed, and resumes unfinished jobs with the models that it is given now."""

    def __init__(
        self,
        folder: str | Path | None = None,
        settings: Settings | None = None,
        base_url: Servers = None,
        concurrency: int = 8,
        spending: Spending | None = None,
    ) -> None:
        self._spending = spending
        self.settings, self._base_url, self._concurrency = settings or Settings(), base_url, concurrency
        self.hosted = sorted({model.name for model in self._models() if not model.embedded})
        self.shelf = Shelf(folder)
        self.turns: dict[str, Turn] = {}
        self._queue: SimpleQueue[Turn | None] = SimpleQueue()
        self._lock = threading.RLock()
        self._worker = threading.Thread(target=self._work, daemon=True)

    def __enter__(self) -> Self:
        self.shelf.claim()
        for job in reversed(self.shelf.jobs()[0]):
            self._schedule(job)
        self._worker.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self.turns.clear()
        self._queue.put(None)
        self._worker.join(timeout=10)
        self.shelf.release()

    def act(self, id_: str, stage: str, action: str = "save", **edits: Any) -> None:
        """Save the edits, then `next`, `back`, `stop` or `skip` the drafting. A form from another stage is ignored."""
        with self._lock:
            job = self.shelf.job(id_)
            if job.stage != stage:
                return
            job = self._update(job, **edits)
            if job.working:
                if action == "stop":
                    self._update(job, stopped="You stopped this.")
            elif action == "back":
                self._update(job, stage=BACK.get(job.stage, job.stage), stopped=None, cause=None)
            elif action == "skip" and job.stage == "drafting":
                self._update(job, stage="test", stopped=None, cause=None)
            elif action == "next":
                self._update(job, stage=_onward(job), stopped=None, cause=None)

    def remove(self, id_: str) -> None:
        with self._lock:
            folder = self.shelf.folder(self.shelf.job(id_))
            self.turns.pop(id_, None)
            shutil.rmtree(folder)

    def _update(self, job: Job, **values: Any) -> Job:
        if values:
            self.shelf.save(job := job.model_copy(update=values))
            self._schedule(job)
        return job

    def _schedule(self, job: Job) -> None:
        if job.working:
            self.turns[job.id] = Turn(job.id)
            self._queue.put(self.turns[job.id])
        else:
            self.turns.pop(job.id, None)

    def _work(self) -> None:
        while turn := self._queue.get():
            try:
                self._take(turn)
            except Exception:
                logging.getLogger(__name__).exception("The state of a worksheet could not be saved.")

    def _take(self, turn: Turn) -> None:
        def watch(phase: str, done: float, total: float) -> None:
            if self.turns.get(turn.id) is not turn:
                raise Withdrawn
            turn.phase, turn.done, turn.total = phase, done, total

        turn.began = monotonic()
        try:
            watch("", 0, 1)
            job = self.shelf.job(turn.id)
            outcome = self._draft(job, watch) if job.stage == "drafting" else self._rehearse(job, watch)
        except Withdrawn:
            return
        except Exception as error:
            if not (trouble := next((text for kind, text in TROUBLES.items() if isinstance(error, kind)), None)):
                logging.getLogger(__name__).exception("A worksheet met a fault in lessonlab.")
            cause = str(error) if trouble else f"{type(error).__name__}. The terminal has the details."
            outcome = {"stopped": trouble or "lessonlab met a fault of its own.", "cause": cause}
        with self._lock:
            if self.turns.get(turn.id) is turn:
                self._update(self.shelf.job(turn.id), **outcome)

    def _draft(self, job: Job, watch: Watcher) -> dict[str, Any]:
        """Questions that the teacher wrote or edited for another grade are kept."""
        lesson = self.shelf.lesson(job).model_copy(update={"grade": job.choices.grade})
        drafted = draft_lesson(lesson, self._models()[1], Prompts(self.settings.prompts), self.settings.seed, watch)
        self.shelf.save_lesson(job, drafted.lesson.model_copy(update={"items": []}))
        questions = [question for question in job.questions if not question.untouched] + [
            Question(question=item.question, answer=item.answer or "", drafted=item, check=drafted.checks[item.id])
            for item in drafted.lesson.items
        ]
        return {"stage": "test", "questions": questions, "drafted_for": job.choices.grade, "reviewed": False}

    def _rehearse(self, job: Job, watch: Watcher) -> dict[str, Any]:
        lesson = job.tested(self.shelf.lesson(job))
        settings = Settings.model_validate(vars(self.settings) | job.choices.model_dump(exclude={"grade"}))
        # The same plan finds its folder and resumes; a changed test or model needs another.
        plan = f"{lesson.model_dump_json()}{settings.model_dump_json()}{self._base_url}"
        name = f"run-{hashlib.sha256(plan.encode()).hexdigest()[:8]}"
        run = optimize(
            lesson, settings, self.shelf.folder(job) / name, self._base_url, self._concurrency, watch, self._spending
        )
        accepted = [change.number for change in changes(run.result) if run.result.verdict == "improved"]
        return {"stage": "done", "run": name, "accepted": accepted}

    def _models(self) -> list[Model]:
        return models(
            (self.settings.judge, self.settings.writer),
            self._base_url,
            concurrency=self._concurrency,
            spending=self._spending,
        )


def _onward(job: Job) -> Stage:
    if job.stage == "choices" and not job.choices.grade:
        raise LessonError("Choose a grade first.")
    if job.stage == "choices" and job.drafted_for == job.choices.grade:
        return "test"
    if job.stage == "test":
        job.items()
    return NEXT.get(job.stage, job.stage)
