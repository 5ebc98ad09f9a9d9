"""The worksheet that a teacher's accepted changes make, how far it is confirmed, and its printable files."""

from collections.abc import Collection
from typing import Literal

from ..lessons import parse
from ..lessons.printing import answer_key, student_page
from ..runs.folder import RunFolder, slug
from ..runs.handouts import UNCONFIRMED
from .review import Change, accept, changes

PARTLY = "Not confirmed: only some of the changes were accepted, and this mix was never tested."


class Chosen:
    def __init__(self, run: RunFolder, accepted: Collection[int]) -> None:
        self.run, self.result = run, run.result()
        self.changes = changes(self.result)
        self._problems = parse(self.result.best_text or "").problems
        taken = [change.number for change in self.changes if change.number in accepted]
        self.text = accept(self.result, taken)
        self.standing: Literal["original", "confirmed", "not-confirmed"] = "not-confirmed"
        self.note = ""  # printed at the top of the page and the key
        if not taken:
            self.standing = "original"
        elif len(taken) < len(self.changes):
            self.note = PARTLY
        elif self.result.verdict != "improved":
            self.note = UNCONFIRMED
        else:
            self.standing = "confirmed"

    def context(self, change: Change) -> str:
        """The problem that an addition stands under, where its label names only one."""
        named = [problem for problem in self._problems if problem.label == change.problem]
        if len(named) != 1 or change.before or named[0].text in change.after:
            return ""
        return f"{named[0].lead}\n\n{named[0].text}"

    def file(self, part: str, kind: str) -> tuple[str, bytes]:
        """The name and content of the `worksheet` or its `key`."""
        lesson = self.run.plan().lesson
        name = f"{slug(lesson.title)}-{self.standing}{'-key' * (part == 'key')}.{kind}"
        if part == "key":
            return name, answer_key(lesson, self.text, self.run.key(self.text), kind, self.note)
        return name, student_page(lesson, self.text, kind, self.note)
