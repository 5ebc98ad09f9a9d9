"""Have the actor draft a hint for a step, and keep it only if it passes the gates of any other rewrite."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..agents.actor import Actor, Change
from ..agents.solver import Solution, Solver
from ..lessons import Lesson, LessonError, key_entries, parse
from ..llm import Model
from ..prompts import Prompts
from ..scoring.gates import Gates
from .hints import Step

TRIES = 3


@dataclass(frozen=True)
class HintDraft:
    """`hint` is None if every try was `rejected`. `answer_checked` is false if no answer was known to look for."""

    step: str
    hint: str | None
    rejected: list[str]
    answer_checked: bool


def draft_hints(
    steps: Sequence[Step], model: Model, lesson: Lesson | None = None, prompts: Prompts | None = None, seed: int = 0
) -> list[HintDraft]:
    """Each step needs its `question`, or a `lesson` whose problem has the step's name as its number."""
    places = [_place(step, lesson) for step in steps]
    return [
        _draft(step, Actor(model, page, prompts or Prompts(), seed), index)
        for step, (page, index) in zip(steps, places, strict=True)
    ]


def _place(step: Step, lesson: Lesson | None) -> tuple[Lesson, int]:
    """A lesson that holds the step's problem, and that problem's index."""
    if step.question:
        page = {"worksheet": f"1. {' '.join(step.question.split())}\n", "key": None}
        lesson = lesson.model_copy(update=page) if lesson else Lesson.model_validate(page | {"title": step.step})
        found = [0] * (len(parse(lesson.worksheet).problems) == 1)
    else:
        problems = parse(lesson.worksheet).problems if lesson else []
        found = [index for index, problem in enumerate(problems) if problem.label.lower() == step.step.lower()]
    if lesson is None or len(found) != 1:
        raise LessonError(
            f"Step {step.step}: a hint needs the text of one problem. Put it in a column 'question', "
            "or give a lesson (--lesson) whose problems are numbered like the steps."
        )
    return lesson, found[0]


def _draft(step: Step, actor: Actor, index: int) -> HintDraft:
    lesson, sheet = actor.lesson, parse(actor.lesson.worksheet)
    answer = step.answer or key_entries(lesson.key or "", sheet).get(index)
    solver = Solver(actor.model, lesson, actor.prompts, actor.seed)
    solutions = solver.solve({index: sheet.problems[index]}, {index: answer} if answer else {}, tries=2)
    # Without sound working, the bare answer still lets the actor catch a hint that gives it away.
    solution = solutions.get(index, [Solution(steps=[], answer=answer, basis="key") if answer else None])[0]
    change, gates, rejected = Change("hint", f"Add a hint to {step.step}", ((index, solution),)), Gates(lesson), []
    for sample in range(TRIES):
        [rewrite] = actor.apply(lesson.worksheet, [change], [sample], gates.max_words)
        if not rewrite.text:
            rejected.append(rewrite.fault or "it is empty")
        elif fault := gates(rewrite.text):
            rejected.append(fault)
        elif (hint := parse(rewrite.text).problems[index].notes[-1].removeprefix("**Hint.** ")) in step.hints:
            rejected.append("it repeats a hint that the step has")
        else:
            return HintDraft(step.step, hint, rejected, solution is not None)
    return HintDraft(step.step, None, rejected, solution is not None)
