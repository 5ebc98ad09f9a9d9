"""The run folder. run.json says which run it belongs to, and no other run may write there."""

import csv
import hashlib
import io
import itertools
import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from ..lessons import Lesson, write_items
from ..lessons.files import DATA
from ..lessons.tables import guard
from . import RunError
from .result import Result
from .settings import Plan

HOME = Path("lessonlab-runs")
RECORDED = DATA / "runs"
M = TypeVar("M", bound=BaseModel)


def slug(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:50] or "lesson"


def save_post_test(lesson: Lesson, folder: Path | None = None) -> Path:
    """Save a drafted post-test for editing, in a run's folder or else by itself. An earlier copy is left alone."""
    digest = hashlib.sha256(repr(lesson.items).encode()).hexdigest()[:6]
    path = folder / "post-test.csv" if folder else HOME / f"{slug(lesson.title)}-post-test-{digest}.csv"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        write_items(path, lesson.items, drafted=True)
    return path


class RunFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.recording = self.path / "recording.jsonl"
        self.shipped = self.path.parent == RECORDED

    @classmethod
    def find(cls, name: str | Path) -> "RunFolder":
        """The run in a folder, or the recorded run of a bundled example."""
        shipped = RECORDED / Path(name).name
        return cls(shipped if not Path(name).exists() and str(name) == shipped.name and shipped.is_dir() else name)

    @classmethod
    def fresh(cls, plan: Plan) -> "RunFolder":
        """An unfinished run of the same plan if there is one, so that it resumes; else a new folder."""
        for number in itertools.count(1):
            folder = cls(HOME / f"{slug(plan.lesson.title)}-{number}")
            if not folder.path.exists() or (not folder.finished() and folder._holds(plan)):
                return folder
        raise AssertionError

    @contextmanager
    def claimed(self, plan: Plan) -> Iterator[None]:
        """Hold the folder for this plan. If the run fails before its first reply, nothing is left behind."""
        from filelock import FileLock, Timeout

        lock, new = self.path / ".lock", not self.path.exists()
        if not new and not self._holds(plan) and (self.path.is_file() or set(self.path.iterdir()) - {lock}):
            raise RunError(f"{self.path} holds other files or a different run. Name another folder with --out.")
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(lock).acquire(timeout=0)
        except Timeout:
            raise RunError(f"{self.path} is in use by another run. Name another folder with --out.") from None
        try:
            with held:
                self.write("run.json", plan.model_dump_json(indent=2) + "\n")
                yield
        finally:
            lock.unlink(missing_ok=True)
            if not self._has_replies():
                for file in (self.recording, self.path / "run.json"):
                    file.unlink(missing_ok=True)
                if new and not any(self.path.iterdir()):
                    self.path.rmdir()

    def plan(self) -> Plan:
        return self._read("run.json", Plan)

    def result(self) -> Result:
        return self._read("result.json", Result)

    def finished(self) -> bool:
        return (self.path / "result.json").exists()

    def save(self, result: Result, judgments: Sequence[dict[str, object]]) -> None:
        """result.json goes last, since it marks the run as finished."""
        table = io.StringIO()
        rows = [[guard(value) if isinstance(value, str) else value for value in row.values()] for row in judgments]
        csv.writer(table, lineterminator="\n").writerows([list(judgments[0]) if judgments else [], *rows])
        self.write("judgments.csv", table.getvalue())
        self.write("worksheet.md", result.worksheet)
        if result.best_text and result.verdict != "improved":
            self.write("unconfirmed-draft.md", result.best_text)
        self.write("result.json", result.model_dump_json(indent=2) + "\n")

    def write(self, name: str, text: str) -> None:
        """The file is replaced whole or not at all."""
        partial = self.path / f".{name}.partial"
        partial.write_text(text, encoding="utf-8", newline="")
        os.replace(partial, self.path / name)

    def _holds(self, plan: Plan) -> bool:
        try:
            return self.plan() == plan
        except RunError:
            return False

    def _has_replies(self) -> bool:
        """A recording whose calls all failed with errors has nothing to resume from."""
        return (
            self.finished()
            or self.recording.exists()
            and bool(re.search(rb'"(text|logprobs)":', self.recording.read_bytes()))
        )

    def _read(self, name: str, kind: type[M]) -> M:
        file = self.path / name
        try:
            stored = json.loads(file.read_bytes())
            if (version := stored["format"]) != kind.model_fields["format"].default:
                raise RunError(f"{file} has format {version}, which this lessonlab cannot read. Upgrade lessonlab.")
            return kind.model_validate(stored)
        except OSError:
            raise RunError(
                f"{self.path} has no {name}. Name the folder of a finished `lessonlab optimize` run."
            ) from None
        except (ValueError, ValidationError, KeyError, TypeError, RecursionError):
            raise RunError(
                f"{file} is damaged. Restore it, or run `lessonlab optimize` again in a new folder."
            ) from None
