"""The lesson and its parts, validated once at the edge."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from statistics import fmean
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from .files import DATA, read_yaml, with_lf

DEFAULT_SKILLS = {"this topic": "Solve problems like those on the worksheet."}
FROM_DOCUMENT = ("figures", "styles", "warnings")  # A lesson's fields that no lesson.yaml may set.


def _tidy(value: Any) -> Any:
    return with_lf(value).strip() if isinstance(value, str) else value


Text = Annotated[str, StringConstraints(min_length=1), BeforeValidator(_tidy)]
OptionalText = Annotated[str | None, BeforeValidator(lambda value: None if _tidy(value) == "" else _tidy(value))]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Persona(Frozen):
    """One kind of student: a level from 1 (none) to 5 (mastered) in each skill, and a weight in the class."""

    name: Text
    weight: float = Field(default=1, gt=0, le=1e9, allow_inf_nan=False)
    levels: dict[Text, Annotated[int, Field(ge=1, le=5)]] = Field(min_length=1)
    description: str = ""

    def level(self, skill: str | None) -> float:
        """The level in one skill, or the mean level for an item that names no skill."""
        return fmean(self.levels.values()) if skill is None else float(self.levels[skill])


class Item(Frozen):
    """One post-test question."""

    id: Text
    question: Text
    answer: OptionalText = None
    solution: OptionalText = None
    skill: OptionalText = None


class Lesson(Frozen):
    """Everything that a run needs, as text: a lesson holds no file path."""

    title: Text
    worksheet: str
    key: str | None = None
    grade: OptionalText = None
    standard: OptionalText = None
    objective: OptionalText = None
    not_yet_taught: list[Text] = []
    skills: dict[Text, str] = Field(default=DEFAULT_SKILLS, min_length=1)
    personas: list[Persona] = Field(default=[], min_length=1)
    items: list[Item] = []
    drafted: bool = False
    figures: dict[str, str] = Field(default={}, repr=False)  # in base64, by the name that the worksheet links to
    styles: str | None = Field(default=None, repr=False)  # an empty Word file with the source's styles, in base64
    warnings: list[str] = []  # what reading the files lost or guessed

    @property
    def shares(self) -> dict[str, float]:
        """Each persona's share of the class; they sum to 1."""
        total = sum(persona.weight for persona in self.personas)
        return {persona.name: persona.weight / total for persona in self.personas}

    @model_validator(mode="before")
    @classmethod
    def _fill_class(cls, data: Any) -> Any:
        """Supply the default class, and spread a persona's single level over every skill."""
        if not isinstance(data, dict) or not isinstance(skills := data.get("skills", DEFAULT_SKILLS), dict):
            return data
        personas = data["personas"] if "personas" in data else read_yaml(DATA / "class.yaml")
        if not isinstance(personas, list):
            return data
        return data | {
            "personas": [
                persona | {"levels": dict.fromkeys(skills, persona["levels"])}
                if isinstance(persona, dict) and isinstance(persona.get("levels"), str | int)
                else persona
                for persona in personas
            ]
        }

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        if name := next((name for name in self.figures if not re.fullmatch(r"[^./\\:\0][^/\\:\0]*", name)), None):
            raise ValueError(f"the figure {name!r} needs a plain file name, with no folder")
        if name := repeated(persona.name for persona in self.personas):
            raise ValueError(f"two personas are named '{name}'; rename one")
        if name := repeated(item.id for item in self.items):
            raise ValueError(f"two items have the id '{name}'; give each its own")
        known = ", ".join(self.skills)
        for persona in self.personas:
            if persona.levels.keys() != self.skills.keys():
                raise ValueError(
                    f"persona '{persona.name}' has levels for {', '.join(persona.levels)}; "
                    f"give one for each of the lesson's skills ({known})"
                )
        for item in self.items:
            if item.skill is not None and item.skill not in self.skills:
                raise ValueError(f"item {item.id} has the skill '{item.skill}'; use one of the lesson's ({known})")
        return self


def repeated(names: Iterable[str]) -> str | None:
    """The first name that occurs twice, if any."""
    return next((name for name, count in Counter(names).items() if count > 1), None)


def explain(error: ValidationError) -> str:
    """The most useful of pydantic's complaints, in plain words. A misspelt key comes first: it causes the others."""
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    place = ", ".join(f"entry {part + 1}" if isinstance(part, int) else part for part in fault["loc"])
    match fault["type"]:
        case "value_error":
            return fault["msg"].removeprefix("Value error, ")
        case "extra_forbidden":
            model = {"personas": Persona, "items": Item}.get(str(fault["loc"][0]))
            keys = (
                list(model.model_fields)
                if model
                else [*(key for key in Lesson.model_fields if key not in FROM_DOCUMENT), "test"]
            )
            return f"{place}: unknown key; use {', '.join(get_close_matches(str(fault['loc'][-1]), keys, 1) or keys)}"
        case "missing" | "string_too_short" | "too_short":
            return f"{place}: missing or empty; fill it in"
        case "string_type":
            return f"{place}: should be text; put it in quotes"
        case "model_type" | "dict_type":
            return f"{place}: should be 'key: value' lines; check the indentation"
        case _:
            return f"{place}: {fault['msg'].removeprefix('Input ')}"
