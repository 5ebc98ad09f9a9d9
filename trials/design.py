"""What an adaptive trial compares and how it decides. It is fixed when the trial starts."""

from typing import Annotated, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from ..lessons.models import repeated

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Goal = Literal["best", "better"]
Mode = Literal["active", "proportional", "agnostic", "oblivious"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Score = Annotated[float, Field(ge=-1e9, le=1e9)]


class Design(BaseModel):
    """The first worksheet is the control. `predicted` holds a score per worksheet, or a list of them by group."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    worksheets: list[Name] = Field(min_length=2, max_length=30)
    goal: Goal = "best"
    method: Literal["track", "game", "even", "commit", "eliminate"] = "track"
    stopping: Literal["matched", "provable", "heuristic"] = "matched"
    delta: float = Field(0.05, ge=1e-12, lt=0.5)
    cap: int = Field(20_000, ge=2, le=10**8)  # Without one, a tie would never end.
    explore: int | None = Field(None, ge=1)
    scores: tuple[Score, Score] | None = None
    groups: dict[Name, Annotated[float, Field(gt=0)]] = Field({}, max_length=30)
    mode: Mode = "oblivious"
    predicted: list[float] | list[list[float]] | None = None
    seed: int = Field(0, ge=0)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        low, high = self.bounds
        rows = [np.atleast_1d(row) for row in self.predicted or []]
        twice = repeated(self.worksheets)
        faults = {
            f"two worksheets are named '{twice}'; give each its own name": twice,
            "give the lowest possible score first, then a higher one": low >= high,
            f"the {self.mode} mode needs groups and their shares; add --groups": self.grouped and not self.groups,
            f"{self.method} needs the number of students to come; add --cap": (
                self.sparing and "cap" not in self.model_fields_set
            ),
            f"{self.method} picks one worksheet for everyone by its own rule; drop --goal, --groups and --stopping": (
                self.sparing and (self.goal != "best" or self.grouped or self.stopping != "matched")
            ),
            "--explore belongs to --method commit; add that or drop it": self.explore and self.method != "commit",
            "the cap ends the trial before each worksheet is explored; raise it": self.cap
            < (self.explore or 1) * self.arms,
            "give one predicted score per worksheet, or one per worksheet and group": (
                rows and (len(rows) != self.arms or {len(row) for row in rows} not in ({1}, {len(self.groups) or 1}))
            ),
            f"predicted scores must lie from {low:g} to {high:g}; correct them, or give the range with --scores": any(
                ((row < low) | (row > high)).any() for row in rows
            ),
        }
        if fault := next((text for text, found in faults.items() if found), None):
            raise ValueError(fault)
        return self

    @property
    def arms(self) -> int:
        return len(self.worksheets)

    @property
    def bounds(self) -> tuple[float, float]:
        return self.scores or (0.0, 1.0)

    @property
    def sparing(self) -> bool:
        """Whether the aim is low regret within the trial."""
        return self.method in ("commit", "eliminate")

    @property
    def grouped(self) -> bool:
        return self.mode != "oblivious"

    @property
    def stratified(self) -> bool:
        """Whether a student's group is known before assignment."""
        return self.mode in ("active", "proportional")

    @property
    def shares(self) -> Floats:
        shares = np.array(list(self.groups.values()) if self.grouped else [1.0])
        return shares / shares.sum()

    @property
    def prior(self) -> Floats:
        """The predictions by worksheet and group, scaled to run from 0 to 1."""
        low, high = self.bounds
        prior = (np.reshape(self.predicted or [(low + high) / 2] * self.arms, (self.arms, -1)) - low) / (high - low)
        if not self.grouped and prior.shape[1] > 1:
            prior = np.average(prior, axis=1, weights=list(self.groups.values()), keepdims=True)
        return np.broadcast_to(prior, (self.arms, len(self.shares)))
