"""Name the skills that a worksheet practises."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten

from ..lessons import parse
from ..lessons.figures import in_words
from ..llm import Prompt
from .agent import Agent
from .solver import statement

SKILLS = 3
SHOWN = 24  # problems


@dataclass(frozen=True)
class Skill:
    """`problems` holds the statements of the problems that practise it."""

    description: str
    problems: list[str]


class Planner(Agent):
    def skills(self, names: Sequence[str] = ()) -> dict[str, Skill]:
        """Up to three skills, or some of those in `names`. There are none if the reply cannot be read."""
        problems = [problem for problem in parse(self.lesson.worksheet).problems if not problem.blind]
        problems = problems[:: 1 + len(problems) // (SHOWN + 1)]
        leads = ["", *(problem.lead for problem in problems)]
        shown = [
            shorten(in_words(problem.text) if problem.lead == lead else statement(problem), 300)
            for problem, lead in zip(problems, leads, strict=False)
        ]
        prompt = Prompt(self.messages("skills", problems=shown, names=names), 40 * max(SKILLS, len(names)), 0.2)
        [rows] = self.ask([prompt], lambda reply: _rows(reply, names), "skills") if problems else [None]
        return {
            name: Skill(description, [statement(problem) for n, problem in enumerate(problems, 1) if n in numbers])
            for name, description, numbers in rows or []
        }


def _rows(reply: str, names: Sequence[str]) -> list[tuple[str, str, set[int]]] | None:
    known = {name.lower(): name for name in names}
    rows = []
    for name, description, listed in re.findall(r"(?m)^[\W\d]*([^|\n]{2,60}?)[ *]*\| *([^|\n]+?) *\|(.*\d.*)$", reply):
        ranges = re.findall(r"(\d{1,3})(?: ?[-–] ?(\d{1,3}))?", listed)
        numbers = {n for first, last in ranges for n in range(int(first), int(last or first) + 1)}
        if not known or name.lower() in known:
            rows.append((known.get(name.lower(), name.lower()), description, numbers))
    return rows[: len(names) or SKILLS] or None
