"""Tell worksheets apart, or say that they cannot be: paired intervals over the post-test's questions."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import combinations

from pydantic import BaseModel

from ..lessons import Lesson
from ..stats.intervals import t_interval
from .judge import Judgment, class_mean

WORDING = 0.03  # half as much again as any rewording gained in the bundled runs


class Comparison(BaseModel):
    """How far `a` scores above `b`. `better` is None when they cannot be told apart."""

    a: str
    b: str
    estimate: float
    low: float
    high: float
    better: str | None


def by_question(judgments: Iterable[Judgment], lesson: Lesson) -> list[float]:
    """The class's mean on each question. Personas, and copies of a question, repeat one observation of the judge."""
    questions = {item.id: item.question for item in lesson.items}
    groups: dict[str, list[Judgment]] = {}
    for judgment in judgments:
        groups.setdefault(questions[judgment.item], []).append(judgment)
    return [mean for group in groups.values() if (mean := class_mean(group, lesson.shares)) is not None]


def compare(judged: Mapping[str, list[Judgment]], lesson: Lesson, margin: float) -> list[Comparison]:
    """Every pair of worksheets, each judged on the same cases in the same order.

    The intervals are Bonferroni's: all of them hold together 95% of the time. One worksheet is better only if its
    whole interval clears `margin`, since a judge can like one wording better on every question.
    """
    texts = len({judgments[0].worksheet for judgments in judged.values()})
    level = 1 - 0.05 / max(texts * (texts - 1) / 2, 1)
    comparisons = []
    for a, b in combinations(judged, 2):
        differences = [
            replace(one, score=one.score - other.score)
            for one, other in zip(judged[a], judged[b], strict=True)
            if one.score is not None and other.score is not None
        ]
        interval = t_interval(by_question(differences, lesson), level)
        estimate, low, high = (round(min(max(value, -1), 1), 4) + 0.0 for value in vars(interval).values())
        better = a if low > margin else b if high < -margin else None
        comparisons.append(Comparison(a=a, b=b, estimate=estimate, low=low, high=high, better=better))
    return comparisons
