"""Everything that decides a run's calls: the content of run.json."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ..agents.actor import Kind
from ..agents.agent import Purpose, Wishes
from ..lessons import Lesson
from ..lessons.models import OptionalText

FORMAT = 2
CHANGES: list[Kind] = ["example", "faded", "hint", "misconception", "cut", "variety", "own"]
BARRED: dict[Purpose, set[Kind]] = {
    "practice": set(),
    "quiz": {"example", "faded", "misconception", "hint"},
    "inquiry": {"example", "faded", "misconception"},
}


class Settings(BaseModel):
    """`prompts` maps template file names to their replacements. A budget of None is the protocol's own."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    judge: str = "local"
    writer: str = "local"
    budget: int | None = Field(default=None, ge=10, le=1_000_000)
    seed: int = 0
    minutes: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    max_words: int | None = Field(default=None, gt=0)
    protocol: Literal["lessonlab", "he-yueya-2024"] = "lessonlab"
    changes: list[Kind] = Field(default=CHANGES, min_length=1)
    prompts: dict[str, str] = {}
    purpose: Purpose = "practice"
    instruction: OptionalText = Field(default=None, max_length=500)
    max_pages: int | None = Field(default=None, gt=0)
    edit_problems: bool = False
    calibration: dict[str, Any] | None = None  # a saved calibration's content

    @property
    def wishes(self) -> Wishes:
        return Wishes(self.purpose, self.instruction, self.edit_problems)

    @property
    def kinds(self) -> set[Kind]:
        """The changes that suit the purpose. Rewording is how a small writer edits a problem."""
        kinds: set[Kind] = {"reword"} if self.edit_problems and self.changes == CHANGES else set()
        return kinds.union(self.changes) - BARRED[self.purpose]

    @model_validator(mode="after")
    def _check_wishes(self) -> Self:
        if not self.kinds:
            raise ValueError(f"the purpose '{self.purpose}' allows none of these changes; name others, such as variety")
        if self.protocol != "lessonlab" and (self.wishes != Wishes() or self.max_pages):
            raise ValueError(
                "the published protocol has no gates, so it cannot keep to a purpose, an instruction or a page "
                "limit, and it always edits problems; leave those options out"
            )
        return self


class Plan(BaseModel):
    """`server` is a hash of the base URL, which may hold a secret.

    `differentiate` makes a run of several versions, each with a plan of its own that names its `version`.
    `format` also rises when a run takes other steps, so that its recording no longer replays.
    """

    format: int = FORMAT
    lesson: Lesson
    settings: Settings
    server: str | None = None
    differentiate: bool = False
    version: str | None = None

    def same_run(self, other: "Plan") -> bool:
        ignored = {"format": True, "lesson": {"warnings"}}
        return self.model_dump(exclude=ignored) == other.model_dump(exclude=ignored)
