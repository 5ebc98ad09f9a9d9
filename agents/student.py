"""The simulated student: answers in character, and is graded."""

import re
from dataclasses import dataclass

from pydantic import BaseModel

from ..lessons import Item, Persona, for_model
from ..lessons.maths import same_answer
from ..llm import Prompt
from .agent import Agent
from .replies import fields, prose


class Attempt(BaseModel):
    working: str = ""
    answer: str


@dataclass(frozen=True)
class Answer:
    """`answer` is None if the call failed; `correct` is None then, or if there is nothing to grade against."""

    persona: str
    item: str
    answer: str | None
    correct: bool | None
    working: str


class Student(Agent):
    def sit_test(self, studied: str | None = None) -> list[Answer]:
        """Every persona's answer to every item: from what it knows, or after working through `studied`."""
        studied = studied and for_model(studied)
        notes = self._study(studied) if studied else {}
        cases = [(persona, item) for persona in self.lesson.personas for item in self.lesson.items]
        prompts = [
            Prompt(
                self.messages("student", persona=persona, item=item, worksheet=studied, notes=notes.get(persona.name)),
                max_tokens=220,
                prefill="Working:" * self.model.embedded,
            )
            for persona, item in cases
        ]
        attempts = self.ask(prompts, _read_attempt, "simulate")
        grades = self._grade([(item, attempt) for (_, item), attempt in zip(cases, attempts, strict=True)])
        return [
            Answer(persona.name, item.id, attempt and attempt.answer, grade, attempt.working if attempt else "")
            for (persona, item), attempt, grade in zip(cases, attempts, grades, strict=True)
        ]

    def _study(self, worksheet: str) -> dict[str, str | None]:
        personas: list[Persona] = self.lesson.personas
        prompts = [
            Prompt(self.messages("student", persona=persona, item=None, worksheet=worksheet), max_tokens=200)
            for persona in personas
        ]
        return dict(zip((persona.name for persona in personas), self.ask(prompts, prose, "study"), strict=True))

    def _grade(self, attempts: list[tuple[Item, Attempt | None]]) -> list[bool | None]:
        """Numbers and algebra are compared exactly, and so are short answers. The model grades the rest."""
        grades = [
            _compare(attempt.answer, item.answer) if attempt and item.answer else None for item, attempt in attempts
        ]
        unsettled = {
            index: Prompt(self.messages("grader", item=item, answer=attempt.answer), max_tokens=60, temperature=0)
            for index, (item, attempt) in enumerate(attempts)
            if attempt and grades[index] is None and (item.answer or item.solution)
        }
        for index, grade in zip(unsettled, self.ask(list(unsettled.values()), _read_grade, "grade"), strict=True):
            grades[index] = grade
        return grades


def share_correct(answers: list[Answer]) -> float | None:
    """Among the answers that were graded."""
    marks = [answer.correct for answer in answers if answer.correct is not None]
    return sum(marks) / len(marks) if marks else None


def _read_attempt(reply: str) -> Attempt | None:
    """Without an `Answer:` line, the last line is the answer."""
    working, _, last = reply.strip().removeprefix("Working:").rpartition("\n")
    return fields(Attempt, reply) or (Attempt(working=working.strip(), answer=last.strip()) if prose(last) else None)


def _compare(given: str, expected: str) -> bool | None:
    if (same := same_answer(given, expected)) is not None:
        return same
    ours, theirs = (" ".join(text.replace("’", "'").strip(' .*"“”').split()) for text in (given, expected))
    if ours[:1].lower() + ours[1:] == theirs[:1].lower() + theirs[1:] or (theirs.islower() and ours.lower() == theirs):
        return True
    # An apostrophe may be what the item tests, and a model would overlook it.
    return False if ours != theirs and ours.replace("'", "") == theirs.replace("'", "") else None


def _read_grade(reply: str) -> bool | None:
    found = re.match(r"\W*(yes|no)\b", reply, re.I)
    return found and found[1].lower() == "yes"
