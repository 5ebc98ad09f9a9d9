"""Work the teacher's own problems, and keep only the solutions that hold up."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Literal

from pydantic import BaseModel

from ..lessons import Problem
from ..lessons.figures import in_words
from ..lessons.maths import Solved, check, finish, numbers, same_answer
from ..llm import Prompt
from .agent import Agent
from .replies import fields, prose

OPENING = "Steps:\n"


class Working(BaseModel):
    steps: str
    answer: str


class Solution(BaseModel):
    """`basis` is what vouches for the answer: the key, exact solving, a second try that agrees, or nothing."""

    steps: list[str]
    answer: str
    basis: Literal["key", "algebra", "agreement", "none"]

    @property
    def lines(self) -> list[str]:
        return [*self.steps, f"Answer: {self.answer}"]


def statement(problem: Problem) -> str:
    """The problem standing alone, as a model may see it."""
    return in_words(f"{problem.lead}\n{problem.text}").strip()


def values_of(solved: Solved) -> str:
    return ", ".join(f"{name} = {value}" for name, value in solved.values.items())


def split_entry(entry: str) -> tuple[str, list[str]]:
    """A key entry's answer and reasons. A key gives its answer first or last, and more briefly than its reasons."""
    answer, *reasons = re.split(r"(?<=[.!?])\s+(?=[A-Z\"“])|\n+", entry)
    if len(" ".join(reasons).split()) >= 5 and len(answer.split()) > len(reasons[-1].split()):
        *reasons, answer = answer, *reasons
    answer = answer.removesuffix(".") if len(answer.split()) < 5 else answer
    return re.sub(r"(?i)^answer:\s*", "", answer), reasons


@dataclass(frozen=True)
class _SetUp:
    """Whether a reply's lines so far solve exactly to the key's answer. The rest would then be thrown away."""

    entry: str
    problem: Problem = field(repr=False, compare=False)

    def __call__(self, reply: str) -> bool:
        working = _read_set_up(reply)
        return bool(working and _verified(self.problem, working, self.entry, small=True))


class Solver(Agent):
    def solve(self, problems: Mapping[int, Problem], key: Mapping[int, str], tries: int) -> dict[int, list[Solution]]:
        """Each problem's sound solutions, the most trusted first. It takes at most `tries` calls a problem.

        Where a problem has a figure, every try can miss the same thing in it, so only the key can vouch for one.
        """
        problems = {index: problem for index, problem in problems.items() if index in key or not problem.pictured}
        found = {index: list(_without_model(problem, key.get(index))) for index, problem in problems.items()}
        wanted = [index for index in problems if not found[index] or not self.model.embedded for _ in range(tries)]
        prompts = [self._keyed_prompt(problems[index], key.get(index)) for index in wanted]
        workings = self.ask(prompts, _read_set_up if self.model.embedded else _read, "solve")
        for index, working in zip(wanted, workings, strict=True):
            if working:
                found[index] += _verified(problems[index], working, key.get(index), self.model.embedded)
        return {index: _ranked(solutions) for index, solutions in found.items() if solutions}

    def answers(self, questions: Sequence[str]) -> list[str | None]:
        """One try at each question: its answer, or None if the working is false."""
        workings = self.ask([self._prompt(question, None) for question in questions], _read, "solve")
        return [one.answer.splitlines()[0] if one and not check(one.steps).errors else None for one in workings]

    def _keyed_prompt(self, problem: Problem, entry: str | None) -> Prompt:
        enough = _SetUp(entry, problem) if entry and self.model.embedded else None
        return self._prompt(statement(problem), _wordy(entry), enough)

    def _prompt(self, problem: str, answer: str | None, enough: _SetUp | None = None) -> Prompt:
        messages = self.messages("solver", problem=problem, answer=answer)
        return Prompt(messages, max_tokens=170, temperature=0.5, prefill=OPENING * self.model.embedded, enough=enough)


def _ranked(solutions: list[Solution]) -> list[Solution]:
    """The distinct solutions: those with a basis first, then those that explain most."""
    for one, other in permutations(solutions, 2):
        if one.basis == "none" and agrees(one.answer, other.answer):
            one.basis = "agreement"
    distinct = {tuple(solution.lines): solution for solution in solutions}.values()
    return sorted(distinct, key=lambda one: (one.basis == "none", -len(re.findall("[a-z]{3,}", " ".join(one.steps)))))


def _read(reply: str) -> Working | None:
    return fields(Working, reply) if prose(reply) else None


def _read_set_up(reply: str) -> Working | None:
    """As `_read`, but a reply that was ended after a whole line needs no answer."""
    return _read(reply) or (Working(steps=reply.removeprefix(OPENING), answer="") if reply.endswith("\n") else None)


def _wordy(entry: str | None) -> str | None:
    """A key's answer in words. Numbers are not shown: a small writer pastes them under wrong steps."""
    return entry if entry and same_answer(entry, entry) is None else None


def _without_model(problem: Problem, entry: str | None) -> Iterator[Solution]:
    """The key's own explanation, or the solving of equations that the problem states."""
    answer, reasons = split_entry(entry or "")
    if len(" ".join(reasons).split()) >= 5:
        yield from _sound(problem, [Solution(steps=reasons, answer=answer, basis="key")])
    elif re.search(r"(?i)\bsolve\b", statement(problem)):
        yield from _sound(problem, _finished(problem.text, [], entry, None))


def _verified(problem: Problem, working: Working, entry: str | None, small: bool) -> list[Solution]:
    steps = [re.sub(r"^(?:[-*•]|\d+[.)]|Step \d+[.:])\s+", "", line.strip()) for line in working.steps.splitlines()]
    steps = [step for step in steps if step]
    answer = next(iter(working.answer.splitlines()), "")
    right = answer and (not entry or agrees(answer, entry))
    own = [Solution(steps=steps, answer=answer, basis="key" if entry else "none")] if right else []
    finished = _finished("\n".join(steps), steps, entry, answer)
    # A small writer's words can misdescribe true algebra, so exact steps take the place of its own.
    return _sound(problem, finished if small and finished else own + finished)[:1]


def agrees(answer: str, entry: str) -> bool:
    same = same_answer(answer, entry)
    ours, theirs = (re.findall(r"[\w']+", text.lower().replace("’", "'")) for text in (answer, entry))
    return ours == theirs if same is None else same


def _finished(text: str, steps: Sequence[str], entry: str | None, answer: str | None) -> list[Solution]:
    """The set-up in `steps`, then exact solving, if that ends in the key's numbers."""
    if not (solved := finish(text)):
        return []
    values = values_of(solved)
    if entry and not (numbers(entry) and set(numbers(entry)) <= set(numbers(values))):
        return []
    stated = answer if answer and numbers(answer) and set(numbers(answer)) <= set(numbers(values)) else values
    # Exact solving vouches for the answer only if the equations are the problem's own.
    basis = "key" if entry else "none" if steps else "algebra"
    return [Solution(steps=[*steps[: solved.last_line], *solved.steps], answer=entry or stated, basis=basis)]


def _sound(problem: Problem, solutions: list[Solution]) -> list[Solution]:
    return [
        solution
        for solution in solutions
        if not any(
            finding.line > problem.text.count("\n") + 1
            for findings in [check("\n".join([problem.text, *solution.lines]))]
            for finding in findings.errors + findings.unverified
        )
    ]
