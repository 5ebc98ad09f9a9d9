"""The one judge that every command uses."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Protocol

from ..agents.evaluator import Evaluator
from ..lessons import Lesson, LessonError, for_model
from .calibration import Calibration
from .narrow import NarrowReader
from .passages import words

Case = tuple[str, str]  # a persona's name and an item's id
Job = tuple[str, Case]

MAX_WORDS = 10_000


class Scorer(Protocol):
    def __call__(self, jobs: Sequence[Job], phase: str) -> list[float | None]: ...


@dataclass(frozen=True)
class Judgment:
    phase: str
    worksheet: str
    persona: str
    item: str
    sample: int
    score: float | None
    reasons: str


class Judge:
    """Predicts the chance that a persona answers an item after a worksheet, and keeps every judgment.

    An embedded model is asked narrow questions, unless `published` asks for a forecast with reasons, as others are.
    """

    def __init__(self, evaluator: Evaluator, published: bool = False, calibration: Calibration | None = None) -> None:
        if calibration:
            if published:
                raise LessonError("A calibration corrects our judge, not the published protocol's; leave one out.")
            calibration.require(evaluator.model.name)
        self.evaluator, self._calibration = evaluator, calibration
        self.deterministic = evaluator.model.embedded and not published
        self.judgments: list[Judgment] = []
        self._personas = {persona.name: persona for persona in evaluator.lesson.personas}
        self._items = {item.id: item for item in evaluator.lesson.items}
        self._asked: Counter[tuple[str, Job]] = Counter()

    @cached_property
    def _reader(self) -> NarrowReader:
        return NarrowReader(self.evaluator)

    def __call__(self, jobs: Sequence[Job], phase: str) -> list[float | None]:
        """A score from 0 to 1 for each job, or None where the call failed. A repeated job is a fresh sample."""
        samples = []
        for job in jobs:
            samples.append(self._asked[phase, job])
            self._asked[phase, job] += 1
        seen = {text: for_model(text) for text in {text for text, _ in jobs}}
        full = [(seen[text], self._personas[persona], self._items[item]) for text, (persona, item) in jobs]
        if self.deterministic:
            answers = [(chance, "") for chance in self._reader.chances(full, phase)]
        else:
            forecasts = self.evaluator.forecast(full, phase, samples)
            answers = [(one.chance / 100, one.reasons) if one else (None, "") for one in forecasts]
        if calibration := self._calibration:
            answers = [(calibration.applied(one, job[0]), why) for job, (one, why) in zip(jobs, answers, strict=True)]
        self.judgments += [
            Judgment(phase, text, *case, sample, *answer)
            for (text, case), sample, answer in zip(jobs, samples, answers, strict=True)
        ]
        return [score for score, _ in answers]


def check_length(name: str, worksheet: str) -> None:
    if max(words(worksheet), len(worksheet) // 20) > MAX_WORDS:
        raise LessonError(f"{name}: too long to judge (the limit is {MAX_WORDS:,} words). Split it into worksheets.")


def cases(lesson: Lesson) -> list[Case]:
    return [(persona.name, item.id) for item in lesson.items for persona in lesson.personas]


def class_mean(judgments: Sequence[Judgment], shares: Mapping[str, float]) -> float | None:
    """Each persona's mean score, weighted by its share. Missing scores are left out, never counted as zero."""
    scores: dict[str, list[float]] = {}
    for judgment in judgments:
        if judgment.score is not None:
            scores.setdefault(judgment.persona, []).append(judgment.score)
    if not scores:
        return None
    return round(fmean([fmean(values) for values in scores.values()], [shares[name] for name in scores]), 4)
