"""A teacher's worksheet on its way through the page, as it is stored: job.json and lesson.json in a folder each."""

import json
import re
import secrets
import shutil
import threading
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, TypeVar

from filelock import FileLock, Timeout
from platformdirs import user_data_path
from pydantic import BaseModel, Field

from ..agents.agent import Purpose
from ..lessons import SUFFIXES, Item, Lesson, LessonError, load_lesson
from ..lessons.models import OptionalText
from ..runs.folder import RunFolder
from ..scoring.judge import check_length

FORMAT = 1
MIN_QUESTIONS = 4

M = TypeVar("M", bound=BaseModel)
Stage = Literal["choices", "drafting", "test", "running", "done"]


class Choices(BaseModel):
    grade: OptionalText = Field(default=None, max_length=40)
    purpose: Purpose = "practice"
    instruction: OptionalText = Field(default=None, max_length=500)
    max_pages: int | None = Field(default=None, gt=0, le=1000)


class Question(BaseModel):
    """A post-test question as the teacher has left it. `drafted` is what the model wrote, and `check` how it fared."""

    question: str
    answer: str
    omit: bool = False
    drafted: Item | None = None
    check: str = ""

    @property
    def untouched(self) -> bool:
        drafted = self.drafted and (self.drafted.question, self.drafted.answer or "")
        return drafted == (self.question, self.answer)

    def item(self, number: int) -> Item:
        """The model's working is dropped with any edit, which it may no longer fit."""
        solution = self.drafted.solution if self.drafted and self.untouched else None
        skill = self.drafted and self.drafted.skill
        return Item(id=str(number), question=self.question, answer=self.answer, solution=solution, skill=skill)


class Job(BaseModel):
    """`run` names the run folder. `stopped` says why work has halted, and `cause` quotes the error behind that."""

    format: int = FORMAT
    id: str
    file: str
    title: str
    added: datetime = Field(default_factory=lambda: datetime.now(UTC))
    stage: Stage = "choices"
    choices: Choices = Choices()
    questions: list[Question] = []
    drafted_for: str | None = None  # a grade
    reviewed: bool = False
    run: str = ""
    accepted: list[int] = []
    stopped: str | None = None
    cause: str | None = None

    @property
    def working(self) -> bool:
        return self.stage in ("drafting", "running") and not self.stopped

    def items(self) -> list[Item]:
        kept = [question for question in self.questions if question.question and not question.omit]
        if len(kept) < MIN_QUESTIONS:
            raise LessonError(f"The test needs at least {MIN_QUESTIONS} questions. Keep more, or add your own.")
        return [question.item(number) for number, question in enumerate(kept, 1)]

    def tested(self, lesson: Lesson) -> Lesson:
        """The lesson with the teacher's grade and post-test."""
        return lesson.model_copy(
            update={"grade": self.choices.grade, "items": self.items(), "drafted": not self.reviewed}
        )


class Shelf:
    """The folder of all jobs."""

    def __init__(self, path: str | Path | None = None) -> None:
        self.path = Path(path) if path else user_data_path("lessonlab", appauthor=False) / "worksheets"
        self._lock = FileLock(self.path / ".lock", thread_local=False)
        self._reading = threading.Lock()  # pdfium is not thread-safe

    def claim(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise LessonError(
                f"{self.path}: `lessonlab app` is already running on it; use that page, or give another --folder."
            ) from None

    def release(self) -> None:
        self._lock.release()

    def add(self, name: str, data: bytes) -> Job:
        """Read a worksheet and keep it. One that is refused leaves nothing behind."""
        file = Path(re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", name)[-60:])
        # A lesson.yaml names other files, which an upload must not reach.
        if file.suffix.lower() not in SUFFIXES:
            raise LessonError(f"{file}: lessonlab cannot read this kind of file. Save it as Word (.docx) or PDF.")
        source = self.path / secrets.token_hex(6) / "source" / file
        try:
            source.parent.mkdir(parents=True)
            source.write_bytes(data)
            with self._reading:
                lesson = load_lesson(source)
            check_length(file.name, lesson.worksheet)
            job = Job(id=source.parents[1].name, file=file.name, title=lesson.title)
            self.save_lesson(job, lesson)
            self.save(job)
        except Exception as error:
            shutil.rmtree(source.parents[1], ignore_errors=True)
            if isinstance(error, LessonError):
                raise LessonError(str(error).replace(str(source), file.name)) from None
            raise
        return job

    def jobs(self) -> tuple[list[Job], list[str]]:
        """The jobs, newest first, and why any others cannot be opened."""
        jobs, faults = [], []
        for file in self.path.glob("*/job.json"):
            try:
                jobs.append(self.job(file.parent.name))
            except LessonError as error:
                faults.append(str(error))
        return sorted(jobs, key=lambda job: job.added, reverse=True), faults

    def job(self, id_: str) -> Job:
        if not id_.isalnum() or not (self.path / id_ / "job.json").is_file():
            raise LessonError("That worksheet is not here. It may have been removed.")
        return _read(self.path / id_ / "job.json", Job).model_copy(update={"id": id_})

    def lesson(self, job: Job) -> Lesson:
        return _read(self.folder(job) / "lesson.json", Lesson)

    def run(self, job: Job) -> RunFolder:
        if job.stage != "done":
            raise LessonError("This worksheet has not been rehearsed yet.")
        return RunFolder(self.folder(job) / job.run)

    def save(self, job: Job) -> None:
        RunFolder(self.folder(job)).store("job.json", job)

    def save_lesson(self, job: Job, lesson: Lesson) -> None:
        RunFolder(self.folder(job)).store("lesson.json", lesson)

    def folder(self, job: Job) -> Path:
        return self.path / job.id


def _read(file: Path, kind: type[M]) -> M:
    try:
        stored = json.loads(file.read_bytes())
        if kind is Job and stored["format"] != FORMAT:
            raise LessonError(f"{file.parent} was saved by a newer lessonlab. Upgrade lessonlab to open it.")
        return kind.model_validate(stored)
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        raise LessonError(f"{file} is damaged. Delete its folder, and add the worksheet again.") from None
