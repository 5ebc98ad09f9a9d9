"""The run folder. run.json says which run it belongs to, and no other run may write there."""

import base64
import csv
import hashlib
import io
import itertools
import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from ..lessons import Lesson, write_items
from ..lessons.files import DATA
from ..lessons.tables import guard
from . import RunError
from .effort import Effort
from .key import Solutions, key_text
from .result import Overview, Result
from .settings import Plan

HOME = Path("lessonlab-runs")
RECORDED = DATA / "runs"
M = TypeVar("M", bound=BaseModel)


def slug(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:50] or "lesson"


@contextmanager
def _replacing(file: Path) -> Iterator[Path]:
    """Where to write, so that the file is replaced whole or not at all."""
    yield (partial := file.with_name(f".{file.name}.partial"))
    os.replace(partial, file)


def save_post_test(lesson: Lesson, folder: Path | None = None) -> Path:
    """Save a drafted post-test for editing, in a run's folder or else by itself. An earlier copy is left alone."""
    digest = hashlib.sha256(repr(lesson.items).encode()).hexdigest()[:6]
    path = folder / "post-test.csv" if folder else HOME / f"{slug(lesson.title)}-post-test-{digest}.csv"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        # A kill or a full disk must not leave half a test, which would then be left alone.
        with _replacing(path) as partial:
            partial.unlink(missing_ok=True)
            write_items(partial, lesson.items, drafted=True)
    return path


class RunFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.recording = self.path / "recording.jsonl"
        self.ledger = self.path / "spent.json"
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
    def claimed(self, plan: Plan) -> Iterator[Plan]:
        """Hold the folder, and yield the plan as stored. If the run fails before its first reply, nothing is left."""
        lock, new = self.path / ".lock", not self.path.exists()
        ours = {lock, self.path / ".run.json.partial"}  # what a kill can leave before run.json is there
        if not new and not self._holds(plan) and (self.path.is_file() or set(self.path.iterdir()) - ours):
            raise RunError(f"{self.path} holds other files or a different run. Name another folder with --out.")
        held = self.locked()
        try:
            with held:
                if self._holds(plan) and (self.finished() or self.plan().format == plan.format):
                    plan = self.plan()
                else:
                    self.store("run.json", plan)
                yield plan
        finally:
            lock.unlink(missing_ok=True)
            if not self._has_replies():
                for file in (self.recording, self.ledger, self.path / "run.json", self.path / "effort.json"):
                    file.unlink(missing_ok=True)
                if new and not any(self.path.iterdir()):
                    self.path.rmdir()

    def locked(self) -> AbstractContextManager[object]:
        """Make the folder, and lock it until the result is exited."""
        from filelock import FileLock, Timeout

        self.path.mkdir(parents=True, exist_ok=True)
        try:
            return FileLock(self.path / ".lock").acquire(timeout=0)
        except Timeout:
            raise RunError(f"{self.path} is in use by another run. Name another folder with --out.") from None

    def plan(self) -> Plan:
        return self.load("run.json", Plan)

    def result(self) -> Result:
        if self.differentiated():
            raise RunError(f"{self.path} holds several versions. Name one, such as {self.path / 'core'}.")
        return self.load("result.json", Result)

    def overview(self) -> Overview:
        return self.load("result.json", Overview)

    def version(self, name: str) -> "RunFolder":
        return RunFolder(self.path / name)

    def differentiated(self) -> bool:
        try:
            return self.plan().differentiate
        except RunError:  # A result opens without its plan.
            return False

    def effort(self) -> Effort | None:
        """None where it was not kept, or cannot be read: no run is refused for that."""
        try:
            return self.load("effort.json", Effort)
        except RunError:
            return None

    def key(self, worksheet: str) -> str:
        """The answer key, in Markdown, of the original, a draft, or a partly accepted draft."""
        kept = self.load("solutions.json", Solutions) if (self.path / "solutions.json").exists() else Solutions()
        return key_text(self.plan().lesson, worksheet, kept.solutions)

    def finished(self) -> bool:
        return (self.path / "result.json").exists()

    def save(self, result: Result, judgments: Sequence[dict[str, object]], solutions: Solutions) -> None:
        """result.json goes last, since it marks the run as finished."""
        table = io.StringIO()
        rows = [[guard(value) if isinstance(value, str) else value for value in row.values()] for row in judgments]
        csv.writer(table, lineterminator="\n").writerows([list(judgments[0]) if judgments else [], *rows])
        self.write("judgments.csv", table.getvalue())
        self.store("solutions.json", solutions)
        if result.best_text and result.verdict != "improved":
            self._page("unconfirmed-draft.md", result.best_text)
        self.finish(result)

    def finish(self, result: Result | Overview) -> None:
        self._page("worksheet.md", result.worksheet)
        for name, data in self.plan().lesson.figures.items():
            if not (self.path / "figures" / name).exists():
                (self.path / "figures").mkdir(exist_ok=True)
                self.write(f"figures/{name}", base64.b64decode(data))
        self.store("result.json", result)

    def store(self, name: str, content: BaseModel) -> None:
        self.write(name, content.model_dump_json(indent=2) + "\n")

    def write(self, name: str, content: str | bytes) -> None:
        with _replacing(self.path / name) as partial:
            partial.write_bytes(content.encode() if isinstance(content, str) else content)

    def _page(self, name: str, text: str) -> None:
        """A teacher may have put a worksheet of their own here, or edited ours."""
        if (file := self.path / name).exists() and file.read_bytes() != text.encode():
            raise RunError(f"{file} is not what this run made, and was left as it is. Move it, and run this again.")
        self.write(name, text)

    def _holds(self, plan: Plan) -> bool:
        try:
            return self.plan().same_run(plan)
        except RunError:
            return False

    def _has_replies(self) -> bool:
        """A recording whose calls all failed with errors has nothing to resume from."""
        return (
            self.finished()
            or any(self.path.glob("*/run.json"))
            or self.recording.exists()
            and bool(re.search(rb'"(text|logprobs)":', self.recording.read_bytes()))
        )

    def load(self, name: str, kind: type[M]) -> M:
        file = self.path / name
        try:
            stored = json.loads(file.read_bytes())
            if (version := stored["format"]) not in range(1, kind.model_fields["format"].default + 1):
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
