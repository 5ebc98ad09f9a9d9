"""What every part of a run shares: the lesson, the agents, the judge and the meter."""

import hashlib
import itertools
import random
from collections.abc import Sequence
from typing import TypeVar

from ..agents.agent import Agent
from ..agents.evaluator import Evaluator
from ..agents.examiner import ITEMS, Examiner
from ..agents.solver import Solution
from ..lessons import Item
from ..llm import Model, Recording
from ..prompts import Prompts
from ..runs.settings import Plan
from ..scoring.calibration import Calibration
from ..scoring.gates import Gates
from ..scoring.judge import Job, Judge, cases
from ..scoring.limits import Limits
from ..scoring.post_test import with_post_test
from .menu import Menu
from .meter import Meter, Watcher

A = TypeVar("A", bound=Agent)

DEARER = 1.5  # drafts grow, so later calls cost more than those so far


class Studio:
    """Drafts a post-test if the lesson has none, then holds half of it out."""

    def __init__(
        self, plan: Plan, budget: int, judge: Model, writer: Model, recording: Recording, watcher: Watcher | None
    ) -> None:
        self.lesson, self.settings, self.writer = plan.lesson, plan.settings, writer
        self._prompts = Prompts(plan.settings.prompts)
        self._recording = recording
        self._judgments, self._money_checks = 0, itertools.count()
        self.short_of_money = False
        self.solutions: dict[int, list[Solution]] = {}  # by the index of each original problem that was tried
        self.limits = Limits(self.lesson, self.settings, self._pages)
        self.control_pages: dict[str, str] = {}  # their names, by text
        self.meter = Meter(
            budget, plan.settings.minutes, lambda: self._judgments + writer.usage.requests, recording, watcher
        )
        # The embedded model reads most passages during the groundwork, and reuses its answers later.
        self.meter.extra_weight = 7 * judge.embedded
        judge.on_progress = writer.on_progress = self.meter.tick
        # Only practice builds on solutions. If nothing else can change, a post-test would be wasted.
        if not self.lesson.items and (self.settings.purpose == "practice" or self.can_change()):
            count = max(4, min(ITEMS, budget // 10))
            with self.meter.step("post-test", count):
                self.lesson = with_post_test(self.agent(Examiner), [self.lesson.worksheet], count)
        evaluator, stored = Evaluator(judge, self.lesson, self._prompts, self.settings.seed), self.settings.calibration
        calibration = Calibration.model_validate(stored) if stored else None
        self.judge = Judge(evaluator, self.settings.protocol != "lessonlab", calibration)
        self.gates = Gates(self.lesson, self.settings.max_words, self.settings.edit_problems)
        self.search_items, self.held_out = split(self.lesson.items, self.settings.seed)
        searched = {item.id for item in self.search_items}
        self.cases = cases(self.lesson)
        self.search_cases = [case for case in self.cases if case[1] in searched]

    def agent(self, kind: type[A]) -> A:
        """An agent played by the writer."""
        return kind(self.writer, self.lesson, self._prompts, self.settings.seed, self.settings.wishes)

    def menu(self) -> Menu:
        settings, small = self.settings, self.writer.embedded
        return Menu(self.lesson.worksheet, self.solutions, settings.kinds, small, settings.wishes)

    def can_change(self) -> bool:
        return bool(self.menu().ranked(self.lesson.worksheet, []))

    def score(self, jobs: Sequence[Job], phase: str) -> list[float | None]:
        with self.meter.step(phase, len(jobs)):
            scores = self.judge(jobs, phase)
            self._judgments += len(jobs)
        return scores

    def affords(self, judgments: int, rewrites: int = 0) -> bool:
        """Whether so much more should fit under any spending cap. The answer is recorded, as the clock's is."""
        name, spending = f"money {next(self._money_checks)}", self.writer.spending
        if spending and spending.cap is not None:
            cost = judgments * self.judge.evaluator.model.usual_cost + rewrites * self.writer.usual_cost
            self._recording.note(name, lambda: DEARER * cost <= spending.left)
        self.short_of_money = self._recording.noted(name) is False
        return not self.short_of_money

    def _pages(self, worksheet: str) -> int:
        """The count is recorded, because a replay prints nothing and fonts differ between machines."""

        def count() -> int:
            from ..lessons.printing import page_count

            return page_count(self.lesson, worksheet)

        return self._recording.note(f"pages {hashlib.sha256(worksheet.encode()).hexdigest()[:16]}", count)


def split(items: Sequence[Item], seed: int) -> tuple[list[Item], list[Item]]:
    """The items to search on and those to confirm on, with each skill shared evenly between them."""
    draw = random.Random(seed).random
    dealt = sorted(items, key=lambda item: (item.skill or "", draw()))
    held = {item.id for item in dealt[len(items) % 2 == 0 or len(items) == 1 :: 2]}
    return [item for item in items if item.id not in held], [item for item in items if item.id in held]
