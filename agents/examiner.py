"""Draft a post-test for a worksheet that has none."""

import itertools
import re
from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from ..lessons import Item, LessonError, for_model, parse
from ..lessons.maths import check, finish
from ..llm import Prompt
from .actor import prose_words
from .agent import Agent
from .replies import fields
from .solver import statement, values_of

ITEMS = 16
STORY = 12  # words that make a word problem


class Question(BaseModel):
    question: str
    solution: str | None = None
    answer: str


class Examiner(Agent):
    def draft(
        self, worksheets: Sequence[str], count: int = ITEMS, skills: Mapping[str, str] | None = None
    ) -> list[Item]:
        """Up to `count` new questions, each modelled on a problem, spread evenly over the worksheets' problems.

        A question has the skill that `skills` gives for its problem's statement.
        """
        models = list(dict.fromkeys(itertools.chain.from_iterable(map(_models, worksheets))))
        if not models:
            raise LessonError("there is no text to draft a post-test from. Give one with --test FILE.")
        chosen = [models[index * len(models) // count] for index in range(count)]
        prompts = [
            Prompt(
                self.messages("examiner", problem=_masked(problem) if self.model.embedded else problem),
                max_tokens=200,
                temperature=0.8,
                prefill="Question:" * self.model.embedded,
            )
            for problem in chosen
        ]
        replies = self.ask(prompts, lambda reply: fields(Question, reply), "post-test")
        questions = {
            " ".join(reply.question.lower().split()): (reply, (skills or {}).get(problem))
            for problem, reply in zip(chosen, replies, strict=True)
            if reply and ("#" in problem or "#" not in reply.question)
        }
        return [_item(str(number), *question) for number, question in enumerate(questions.values(), 1)]


def _models(worksheet: str) -> list[str]:
    problems = [statement(problem) for problem in parse(worksheet).problems if not problem.blind]
    blocks = parse(for_model(worksheet)).blocks
    return problems or [block.text for block in blocks if block.kind == "text"] or [block.text for block in blocks]


def _masked(problem: str) -> str:
    """A small writer copies a word problem's numbers, so it is shown only their shapes, as in #.# or #/#."""
    if prose_words(problem) < STORY:
        return problem
    return re.sub(r"(?<![\w^])(?<![\^_]\{)\d+", lambda digits: "#" * len(digits[0]), problem)


def _item(number: str, drafted: Question, skill: str | None) -> Item:
    """An answer that the maths check faults is solved again, or left for the teacher to fill in."""
    answer, solution = drafted.answer, drafted.solution
    if check(f"{drafted.question}\n{solution or ''}\nAnswer: {answer}").errors:
        solved = finish(drafted.question)
        answer, solution = (values_of(solved), " ".join(solved.steps)) if solved else (None, None)
    return Item(id=number, question=drafted.question, answer=answer, solution=solution, skill=skill)
