"""Before the search: work the teacher's problems, reword the worksheet, and test the judge on both."""

import re
from dataclasses import dataclass

from ..agents.actor import Actor, prose_words, worked
from ..agents.solver import Solver
from ..lessons import key_entries, parse
from ..runs.result import Control
from ..scoring.controls import PAGES, Controls, stock
from .menu import worth_solving
from .studio import Studio

PROBLEMS, TRIES = 8, 2
REWORDINGS, LINES = 3, 6
SOLVED = 4  # solutions on the positive control's page
SMALLEST_PANEL, PANEL = 3, 16


@dataclass(frozen=True)
class Fitness:
    """`untested` says why the judge could be neither passed nor failed."""

    controls: list[Control]
    margin: float = 1.0
    source: str = ""
    untested: str | None = None

    @property
    def passed(self) -> bool:
        return not self.untested and all(control.passed for control in self.controls)


def solve_problems(studio: Studio) -> None:
    sheet = parse(studio.lesson.worksheet)
    key = key_entries(studio.lesson.key, sheet) if studio.lesson.key else {}
    chosen = worth_solving(sheet, max(1, min(PROBLEMS, studio.meter.left // (10 * TRIES))))
    with studio.meter.step("solutions", TRIES * len(chosen)):
        found = studio.agent(Solver).solve({index: sheet.problems[index] for index in chosen}, key, TRIES)
    studio.solutions = {index: found.get(index, []) for index in chosen}


def test_judge(studio: Studio, drafts: int) -> Fitness:
    meter, original = studio.meter, studio.lesson.worksheet
    solved, source = _with_solutions(studio)
    if not solved:
        return Fitness([], untested="there were no worked solutions to test the judge with; add an answer key")
    if meter.left < 2 * SMALLEST_PANEL * (PAGES + REWORDINGS):
        return Fitness([], untested="the budget was too small to test the judge")
    rewordings = _rewordings(studio)
    # A judge that repeats itself gains little from seeing an item with a second persona.
    most = max(8, min(PANEL, len(studio.search_items))) if studio.judge.deterministic else PANEL
    panel = max(SMALLEST_PANEL, min(most, meter.left // (3 * (PAGES + REWORDINGS))))
    rest = panel * (PAGES + REWORDINGS - 3)
    controls = Controls(studio.score, studio.search_cases, studio.lesson.shares, panel, studio.judge.deterministic)
    studio.control_pages = controls.names
    trial = controls.run(
        original,
        solved,
        rewordings,
        studio.gates,
        drafts,
        lambda calls: calls + rest <= meter.left and meter.has_time(calls + rest),
    )
    untested = None if trial.settled else "the calls or the time ran out before the judge had passed its test"
    return Fitness(trial.controls, trial.margin, source, untested)


def _with_solutions(studio: Studio) -> tuple[str | None, str]:
    """The worksheet with worked solutions added, and where they came from."""
    page = studio.lesson.worksheet
    solutions = {index: found for index, found in studio.solutions.items() if found}
    keyed = {index: found for index, found in solutions.items() if found[0].basis == "key"}
    items = [item for item in studio.search_items if item.solution][:SOLVED]
    if not items and not solutions and not studio.judge.deterministic:
        # A judge that forecasts should value the test's own answers, even without working.
        items = [item for item in studio.search_items if item.answer][:SOLVED]
    if items and not keyed:
        answers = [f"\nAnswer: {item.answer}" if item.answer else "" for item in items]
        examples = [
            f"**Worked example.** {item.question}\n{item.solution or ''}{answer}"
            for item, answer in zip(items, answers, strict=True)
        ]
        return "\n\n".join([page.rstrip(), "## Worked examples", *examples]) + "\n", "the search items"
    chosen = keyed or solutions
    for index in sorted(chosen)[:: max(1, len(chosen) // SOLVED)][:SOLVED]:
        page = worked(page, index, chosen[index][0])
    return page if chosen else None, "the answer key" if keyed else "the writer"


def _rewordings(studio: Studio) -> list[str]:
    """A hosted writer rewords the whole page. The embedded one is given its wordiest lines, in one batch."""
    original = studio.lesson.worksheet
    parts = [original]
    if studio.writer.embedded:
        lines = {re.sub(r"^[\s>#*+-]*(?:\w{1,3}[.)]\s+)?", "", line).strip(): None for line in original.splitlines()}
        size = {line: prose_words(line) for line in lines}
        parts = sorted((line for line in size if size[line] > 3), key=lambda line: -size[line])
        parts = parts[: min(LINES, studio.meter.left // (12 * REWORDINGS))]
    with studio.meter.step("rewordings", REWORDINGS * len(parts)):
        replies = iter(studio.agent(Actor).reword(parts * REWORDINGS, "rewordings"))
    pages: list[str] = []
    for opening in stock()["openings"]:
        page = original
        for part in parts:
            page = page.replace(part, next(replies) or part, 1)
        pages.append(page if page.strip() != original.strip() and page not in pages else f"{opening}\n\n{page}")
    return pages
