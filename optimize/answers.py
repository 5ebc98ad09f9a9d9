"""After the search: solve what the answer key still lacks, in the original and in the best draft."""

from collections.abc import Mapping

from ..agents.solver import Solution, Solver, statement
from ..lessons import Problem, parse
from ..lessons.edits import kept_problems
from ..runs.key import answers
from .groundwork import TRIES
from .meter import OutOfTime
from .studio import Studio

MOST = 20  # problems
NEW = 6  # problems that a rewrite may be expected to add or edit


def key_calls(studio: Studio) -> int:
    """The calls to hold back from the search: at most a tenth of what is left."""
    rewrites = studio.settings.edit_problems or (
        not studio.writer.embedded and studio.settings.kinds & {"variety", "own"}
    )
    wanted = min(MOST, len(_lacking(studio, None)) + NEW * bool(rewrites))
    return min(TRIES * wanted, studio.meter.left // 10)


def complete_key(studio: Studio, draft: str | None) -> dict[str, Solution]:
    """Every verified solution that is not the teacher's own, by its problem's statement."""
    meter, problems = studio.meter, parse(studio.lesson.worksheet).problems
    found = {statement(problems[index]): solutions for index, solutions in studio.solutions.items()}
    lacking = _lacking(studio, draft)[: min(MOST, meter.left // TRIES)]
    if lacking and meter.has_time(rewrites=TRIES * len(lacking)):
        meter.interrupts, meter.expected = True, meter.calls + TRIES * len(lacking)
        try:
            with meter.step("key", TRIES * len(lacking)):
                solved = studio.agent(Solver).solve(dict(enumerate(lacking)), {}, TRIES)
            found |= {statement(lacking[index]): solutions for index, solutions in solved.items()}
        except OutOfTime:
            pass  # The key says which answers are not known.
    return _verified(found)


def _lacking(studio: Studio, draft: str | None) -> list[Problem]:
    """The problems that have no answer and were not tried, the draft's own first."""
    original = studio.lesson.worksheet
    kept = kept_problems(original, draft or "")
    new = [problem for index, problem in enumerate(parse(draft or "").problems) if index not in kept]
    entries = answers(studio.lesson, original, {})
    old = [
        one
        for index, one in enumerate(parse(original).problems)
        if not entries[index] and index not in studio.solutions
    ]
    return [problem for problem in new + old if problem.text and not problem.pictured]


def _verified(found: Mapping[str, list[Solution]]) -> dict[str, Solution]:
    return {text: ranked[0] for text, ranked in found.items() if ranked and ranked[0].basis in ("algebra", "agreement")}
