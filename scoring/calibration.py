"""A correction to the judge's scores, fitted to people's choices."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError

from ..lessons import LessonError, for_model, read_text
from .passages import passages, words

FORMAT = 1

Subject = Literal["worksheets", "tutor replies"]


class Term(BaseModel):
    """A trait counts only within the range that people saw, so that a search cannot gain by going beyond it."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    weight: float
    mean: float
    low: float
    high: float


class Calibration(BaseModel):
    """It holds for one `subject`, and for the scores of one `judge`."""

    model_config = ConfigDict(frozen=True)

    format: int = FORMAT
    subject: Subject
    judge: str
    terms: dict[str, Term]

    def shift(self, traits: Mapping[str, Any]) -> Any:
        """What to add to the score of something with these traits, each a number or an array of them."""
        return sum(
            term.weight * (np.clip(traits[name], term.low, term.high) - term.mean) for name, term in self.terms.items()
        )

    def applied(self, score: float | None, worksheet: str) -> float | None:
        return None if score is None else round(float(np.clip(score + self.shift(traits(worksheet)), 0, 1)), 4)

    def require(self, judge: str, source: object = "The calibration") -> None:
        """Refuse to correct anything but `judge`'s scores of worksheets."""
        if self.subject != "worksheets":
            raise LessonError(f"{source}: fitted on {self.subject}, so it cannot judge worksheets; fit one on those.")
        if self.judge != judge:
            raise LessonError(f"{source}: fitted to {self.judge}, not {judge}; use that judge, or fit it again.")
        if unknown := self.terms.keys() - traits("").keys():
            raise LessonError(f"{source}: the trait '{min(unknown)}' is unknown; fit it again.")


@lru_cache(maxsize=256)
def traits(worksheet: str) -> dict[str, float]:
    """What people may weigh differently from the judge, each as a logarithm. They are few, as worksheets are."""
    text = for_model(worksheet)
    parts, sentences = passages(text), [count for part in re.split(r"[.!?]\s|\n", text) if (count := words(part))]
    counts = {
        "length": words(text),
        "explanations": len(parts.teaching),
        "unaided problems": parts.unworked,
        "sentence length": sum(sentences) / max(len(sentences), 1),
    }
    return {name: math.log1p(count) for name, count in counts.items()}


def read_calibration(path: str | Path, judge: str) -> Calibration:
    """A saved calibration, if it is one of `judge`'s scores of worksheets."""
    text = read_text(path)
    try:
        if _Stored.model_validate_json(text).format > FORMAT:
            raise LessonError(f"{path}: made by a newer lessonlab; upgrade lessonlab.")
        calibration = Calibration.model_validate_json(text)
    except ValidationError:
        raise LessonError(f"{path}: not a calibration; make one with `lessonlab eval calibrate`.") from None
    calibration.require(judge, path)
    return calibration


class _Stored(BaseModel):
    format: int
