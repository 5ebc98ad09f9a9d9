"""A researcher's study file: its conditions, outcome question and population, and its real results if known."""

import math
from pathlib import Path
from typing import Annotated, Any, Self

import pandas as pd
from pydantic import Field, ValidationError, model_validator

from ...agents.participant import Trial
from ...lessons.files import DATA, LessonError, read_text, read_yaml
from ...lessons.frames import Column, read_table, reject
from ...lessons.models import Frozen, Text, explain, repeated

EXAMPLE = DATA / "studies" / "example.yaml"
FORMAT = 1

Number = Annotated[float, Field(allow_inf_nan=False, ge=-1e12, le=1e12)]
Spread = Annotated[float, Field(allow_inf_nan=False, ge=0, le=1e12)]


class Result(Frozen):
    """One condition's real `mean`, or its `effect` against the control, on the outcome's own scale."""

    mean: Number | None = None
    effect: Number | None = None
    sd: Spread | None = None
    n: Annotated[int, Field(ge=1, le=10**12)] | None = None
    se: Spread | None = None


class Study(Frozen):
    """The outcome is a number on `scale`, or a choice among `options`: 1 for the `answer` and else 0, or its place."""

    population: Text
    profiles: list[Text] = Field(default=[], max_length=1000)
    setting: str = ""
    conditions: dict[Text, str] = Field(max_length=200)
    control: Text
    question: Text
    scale: tuple[Number, Number] | None = None
    options: list[Text] = Field(default=[], max_length=26)
    answer: Text | None = None
    results: dict[Text, Result] = {}
    title: str = ""

    @property
    def limits(self) -> tuple[float, float]:
        return self.scale or ((0, 1) if self.answer else (1, len(self.options)))

    def trials(self) -> list[tuple[str, Trial]]:
        """Each condition's name with what each profile sees in it."""
        right = self.options.index(self.answer) if self.answer else None
        outcome = (self.question, tuple(self.options), right, self.limits)
        return [
            (name, Trial(self.population, text.strip(), *outcome, self.setting.strip(), profile))
            for name, text in self.conditions.items()
            for profile in self.profiles or [""]
        ]

    def real(self) -> pd.DataFrame:
        """Each condition's real mean and its variance, with the scale as 0 to 1. Effects count from a control of 0."""
        low, high = self.limits
        found = dict.fromkeys(self.conditions, (math.nan, math.nan))
        for name, result in self.results.items():
            if result.mean is None:
                value, variance = result.effect or 0, None
            else:
                sd = math.sqrt(result.mean * (1 - result.mean)) if result.sd is None and self.answer else result.sd
                value, variance = result.mean - low, sd**2 / result.n if sd is not None and result.n else None
            variance = variance if result.se is None else result.se**2
            found[name] = value / (high - low), math.nan if variance is None else variance / (high - low) ** 2
        if any(result.effect is not None for result in self.results.values()):
            found[self.control] = 0, 0
        return pd.DataFrame([(name, *pair) for name, pair in found.items()], columns=["condition", "mean", "variance"])

    @model_validator(mode="after")
    def _check_design(self) -> Self:
        if len(self.conditions) < 2:
            raise ValueError("conditions: there is nothing to compare; give a control and at least one other")
        if self.control not in self.conditions:
            raise ValueError(
                f"control: no condition is named '{self.control}'; use one of {', '.join(self.conditions)}"
            )
        if blank := [name for name, text in self.conditions.items() if not text.strip() and name != self.control]:
            raise ValueError(f"conditions, {blank[0]}: has no text; only the control may be empty")
        if bool(self.scale) == bool(self.options):
            raise ValueError("give the question either a scale, such as 'scale: [1, 7]', or a list of options")
        if self.answer and self.answer not in self.options:
            raise ValueError(f"answer: '{self.answer}' is not among the options; copy one of them")
        if len(self.options) == 1 or repeated(self.options):
            raise ValueError("options: list at least two, each once")
        if self.limits[1] - self.limits[0] < 1e-6:
            raise ValueError("scale: give the lowest answer and then the highest, such as [1, 7]")
        return self

    @model_validator(mode="after")
    def _check_results(self) -> Self:
        low, high = self.limits
        means = any(result.mean is not None for result in self.results.values())
        for name, result in self.results.items():
            if name not in self.conditions:
                raise ValueError(f"results: no condition is named '{name}'; use one of {', '.join(self.conditions)}")
            if (result.mean is not None, result.effect is not None) != (means, not means):
                raise ValueError(f"results, {name}: give every condition a mean, or every one an effect, and not both")
            if result.mean is not None and not low <= result.mean <= high:
                raise ValueError(f"results, {name}: the mean {result.mean:g} is off the scale; use {low:g} to {high:g}")
            if max(abs(result.effect or 0), result.sd or 0, result.se or 0) > high - low:
                raise ValueError(
                    f"results, {name}: a figure is wider than the scale; use its units, {low:g} to {high:g}"
                )
            if name == self.control and result.effect:
                raise ValueError(f"results, {name}: effects are measured from the control; leave it out")
        if means and self.control not in self.results:
            raise ValueError(f"results: the control has no mean; add one for '{self.control}'")
        return self


def load_study(spec: str | Path) -> Study:
    """A study file, or the bundled `example`. The first condition is the control unless another is named."""
    path = EXAMPLE if spec == "example" else Path(spec)
    data = read_yaml(path)
    if not isinstance(data, dict):
        raise LessonError(f"{path}: not a study file; start from a copy of {EXAMPLE}.")
    fields: dict[str, Any] = {key: value for key, value in data.items() if value != ""}
    if (version := fields.pop("format", str(FORMAT))) != str(FORMAT):
        raise LessonError(f"{path}: has format {version!s:.20}, and this lessonlab reads {FORMAT}; upgrade lessonlab.")
    if isinstance(conditions := fields.get("conditions"), dict):
        fields["conditions"] = {name: _text(path, value) for name, value in conditions.items()}
        fields.setdefault("control", next(iter(conditions), "control"))
    source = str(path)
    if isinstance(table := fields.get("results"), str):
        fields["results"], source = _read_results(path.parent / table), f"{path} with {table}"
    try:
        return Study.model_validate(fields)
    except ValidationError as error:
        raise LessonError(f"{source}: {_explain(error)}.") from None


def _text(path: Path, value: Any) -> Any:
    named = isinstance(value, dict) and value.keys() == {"file"} and isinstance(value["file"], str)
    return read_text(path.parent / value["file"]) if named else value


def _read_results(path: Path) -> dict[str, dict[str, float]]:
    figures = {name: Column("number", required=False, blank=True) for name in Result.model_fields}
    table: Any = read_table(path, {"condition": Column(aliases=("arm", "group", "treatment")), **figures})
    reject(table, table["condition"].duplicated(), "'{condition}' appears twice; give one row for each condition")
    return {name: row.dropna().to_dict() for name, row in table.set_index("condition").iterrows()}


def _explain(error: ValidationError) -> str:
    """`explain` would suggest a lesson's keys."""
    for fault in error.errors():
        if fault["type"] == "extra_forbidden":
            keys = (Result if len(fault["loc"]) > 1 else Study).model_fields
            return f"{', '.join(map(str, fault['loc']))}: unknown key; use {', '.join(keys)}"
        if fault["loc"][:1] == ("scale",):
            return "scale: give the lowest answer and then the highest, such as [1, 7]"
    return explain(error)
