"""Draft a post-test for a worksheet that has none."""

import itertools
from collections.abc import Sequence

from pydantic import BaseModel

from ..lessons import Item, LessonError, parse
from ..lessons.maths import check, finish
from ..llm import Prompt
from .agent import Agent
from .replies import fields
from .solver import statement

ITEMS = 16


class Question(BaseModel):
    question: str
    solution: str | None = None
    answer: str


class Examiner(Agent):
    def draft(self, worksheets: Sequence[str], count: int = ITEMS) -> list[Item]:
        """Up to `count` new questions, each modelled on a problem, spread evenly over the worksheets' problems."""
        models = list(dict.fromkeys(itertools.chain.from_iterable(map(_models, worksheets))))
        if not models:
            raise LessonError("there is no text to draft a post-test from. Give one with --test FILE.")
        chosen = [models[index * len(models) // count] for index in range(count)]
        prompts = [
            Prompt(
                self.messages("examiner", problem=problem),
                max_tokens=200,
                temperature=0.8,
                prefill="Question:" * self.model.embedded,
            )
            for problem in chosen
        ]
        questions = {
            " ".join(reply.question.lower().split()): reply
            for reply in self.ask(prompts, lambda reply: fields(Question, reply), "post-test")
            if reply
        }
        return [_item(str(number), question) for number, question in enumerate(questions.values(), 1)]


def _models(worksheet: str) -> list[str]:
    sheet = parse(worksheet)
    problems = [statement(problem) for problem in sheet.problems]
    return problems or [block.text for block in sheet.blocks if block.kind == "text"] or [b.text for b in sheet.blocks]


def _item(number: str, drafted: Question) -> Item:
    """An answer that the maths check faults is solved again, or left for the teacher to fill in."""
    if not check(f"{drafted.question}\n{drafted.solution or ''}\nAnswer: {drafted.answer}").errors:
        return Item(id=number, question=drafted.question, answer=drafted.answer, solution=drafted.solution)
    solved = finish(drafted.question)
    answer = solved and ", ".join(f"{name} = {value}" for name, value in solved.values.items())
    return Item(id=number, question=drafted.question, answer=answer, solution=solved and " ".join(solved.steps))
