"""What a run found: the content of result.json. It holds no time or path, so that a replay can equal it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BaseModel, Field

if TYPE_CHECKING:
    from ..stats.intervals import Interval

FORMAT = 1

Verdict = Literal["improved", "no_gain_shown", "judge_unfit"]


class Gain(BaseModel):
    """A difference of predicted post-test scores, which run from 0 to 1, with its 95% interval."""

    estimate: float
    low: float
    high: float

    @classmethod
    def of(cls, interval: "Interval") -> "Gain":
        return cls(**{name: round(value, 6) + 0.0 for name, value in vars(interval).items()})


class Control(BaseModel):
    """One test of the judge. A page that `should_gain` must beat its reference; the others must not."""

    name: str
    should_gain: bool
    alone: Gain | None
    passed_alone: bool
    gate: str | None = None  # why the gates would reject the page, in which case it is never scored in a search
    passed: bool


class Draft(BaseModel):
    """One attempt at a rewrite. Number 0 is the original; `gain` is the search's estimate, which flatters the best."""

    number: int
    parent: int
    change: str
    why: str
    text: str | None
    rejected: str | None = None
    gain: float | None = None
    judgments: int = 0


class PersonaScores(BaseModel):
    """Mean scores on the held-out items, before and after the best draft."""

    name: str
    share: float
    before: float | None
    after: float | None
    gain: Gain
    harmed: bool


class Result(BaseModel):
    """`best` numbers the draft that went to confirmation. It replaces the original only if the verdict is improved."""

    format: int = FORMAT
    title: str
    verdict: Verdict
    summary: str
    caveats: list[str]
    gain: Gain | None
    margin: float
    calls: int
    calls_by_phase: dict[str, int]
    budget: int
    seed: int
    judge: str
    writer: str
    protocol: str
    stopped: str
    original: str
    best: int | None
    drafts: list[Draft]
    personas: list[PersonaScores]
    controls: list[Control]
    control_solutions: str
    faults: list[str]
    to_check: list[str]
    suggestions: list[str]
    search_items: list[str]
    held_out_items: list[str]
    post_test_drafted: bool

    @property
    def best_text(self) -> str | None:
        return next((draft.text for draft in self.drafts if draft.number == self.best), None)

    @property
    def worksheet(self) -> str:
        """The worksheet to hand out."""
        return self.best_text if self.verdict == "improved" and self.best_text else self.original


def lineage(drafts: Iterable[Draft], number: int | None) -> list[Draft]:
    """The drafts that lead from the original to this one, oldest first."""
    numbered = {draft.number: draft for draft in drafts}
    line: list[Draft] = []
    while draft := numbered.pop(number or 0, None):
        line.insert(0, draft)
        number = draft.parent
    return line


class Overview(BaseModel):
    """The result.json of a run that made a version for each part of the class. `shares` are those parts' sizes.

    The verdict is improved if any version's is, and `gain` is then the whole class's gain from those versions.
    Otherwise it is the gain from the unconfirmed drafts.
    """

    format: int = FORMAT
    title: str
    verdict: Verdict
    summary: str
    gain: Gain | None
    calls: int
    shares: dict[str, float]
    versions: dict[Annotated[str, Field(pattern="^(support|core|challenge)$")], Result]

    @property
    def worksheet(self) -> str:
        return self.versions["core"].worksheet
