"""Everything that decides a run's calls: the content of run.json."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from ..agents.actor import Kind
from ..lessons import Lesson

FORMAT = 1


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
    changes: list[Kind] = Field(
        default=["example", "faded", "hint", "misconception", "cut", "variety", "own"], min_length=1
    )
    prompts: dict[str, str] = {}


class Plan(BaseModel):
    """`server` is a hash of the base URL, which may hold a secret."""

    format: int = FORMAT
    lesson: Lesson
    settings: Settings
    server: str | None = None
