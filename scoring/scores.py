"""Score worksheets for a lesson's class, by persona and by skill, beside no worksheet at all."""

from collections.abc import Callable, Mapping

from pydantic import BaseModel

from ..agents.evaluator import Evaluator
from ..lessons import Lesson, LessonError, for_model
from ..llm import Model, ModelError
from ..prompts import Prompts
from ..stats.intervals import t_interval
from .calibration import Calibration
from .comparisons import WORDING, Comparison, by_question, compare
from .gates import flags
from .judge import Judge, Judgment, cases, check_length, class_mean


class WorksheetScore(BaseModel):
    """`low` and `high` bound a 95% interval over questions. Failed judgments are `missing`, and in no mean."""

    path: str
    score: float
    low: float
    high: float
    flags: list[str]
    personas: dict[str, float | None]
    skills: dict[str, float | None]
    missing: int


class Scores(BaseModel):
    worksheets: list[WorksheetScore]
    baseline: WorksheetScore
    comparisons: list[Comparison]
    margin: float
    calls: int


def score(
    worksheets: Mapping[str, str],
    lesson: Lesson,
    model: Model,
    prompts: Prompts | None = None,
    seed: int = 0,
    published: bool = False,
    watcher: Callable[[str, float, float], None] | None = None,
    margin: float = WORDING,
    calibration: Calibration | None = None,
) -> Scores:
    """`worksheets` maps names to texts. Each is judged once for every persona and item of `lesson`.

    Two worksheets are told apart only by more than `margin`, which stands for the effect of mere wording.
    """
    if not lesson.items:
        raise LessonError(f"{lesson.title}: the lesson has no post-test. Give one, or draft one first.")
    for name, text in worksheets.items():
        check_length(name, for_model(text))
    judge = Judge(Evaluator(model, lesson, prompts or Prompts(), seed), published, calibration)
    judged: dict[str, list[Judgment]] = {}
    scores: list[WorksheetScore] = []
    if watcher:
        model.on_progress = lambda done, total: watcher("Scoring", len(scores) + done / total / 2, len(worksheets) + 1)
    for name, text in [*worksheets.items(), ("no worksheet", "")]:
        if text not in judged:
            seen = for_model(text)
            judge([(seen, case) for case in cases(lesson)], "score")
            judged[text] = judge.judgments[-len(cases(lesson)) :]
        scores.append(_summed(name, text, judged[text], lesson, model))
    comparisons = compare({name: judged[text] for name, text in worksheets.items()}, lesson, margin)
    return Scores(
        worksheets=scores[:-1], baseline=scores[-1], comparisons=comparisons, margin=margin, calls=len(judge.judgments)
    )


def _summed(name: str, text: str, judgments: list[Judgment], lesson: Lesson, model: Model) -> WorksheetScore:
    missing = sum(judgment.score is None for judgment in judgments)
    mean = class_mean(judgments, lesson.shares)
    if mean is None or 2 * missing > len(judgments):
        raise ModelError(
            f"{name}: {model.name} gave no usable score in {missing} of {len(judgments)} calls. Choose another model."
        )
    interval = t_interval(by_question(judgments, lesson))
    return WorksheetScore(
        path=name,
        score=mean,
        low=round(max(min(interval.low, mean), 0), 4),
        high=round(min(max(interval.high, mean), 1), 4),
        flags=flags(text, lesson),
        personas={
            persona: class_mean([one for one in judgments if one.persona == persona], lesson.shares)
            for persona in lesson.shares
        },
        skills=by_skill(judgments, lesson),
        missing=missing,
    )


def by_skill(judgments: list[Judgment], lesson: Lesson) -> dict[str, float | None]:
    """An item that names no skill counts towards all of them."""
    skills = {item.id: item.skill for item in lesson.items}
    return {
        skill: class_mean([one for one in judgments if skills[one.item] in (skill, None)], lesson.shares)
        for skill in lesson.skills
    }
