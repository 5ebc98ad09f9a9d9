"""The expert evaluator: a forecast with reasons, or the probability of an answer to a narrow question."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field, field_validator

from ..lessons import Item, Persona
from ..llm import Prompt
from .agent import Agent
from .replies import fields

_NAMED = re.compile(
    r'(?:chance|probability|likelihood|prediction|score)(?:["*]*\s*[:=]\W*|\D*\bis \D*)(?<!-)(\d.*)', re.I
)


class Forecast(BaseModel):
    reasons: str = ""
    chance: float = Field(ge=0, le=100)

    @field_validator("chance", mode="before")
    @classmethod
    def _percent(cls, text: Any) -> Any:
        found = re.match(r"(?:about|roughly|[\s*\[~])*(\d+(?:\.\d+)?)(?![.,]?\d|\s*(?:-|–|to )\s*\d)\s*(.*)", str(text))
        if not found:
            raise ValueError("not one number")
        if share := re.match(r"(?:/|out of|in)\s*([1-9]\d*)", found[2]):
            return 100 * float(found[1]) / int(share[1])
        return float(found[1]) * (100 if float(found[1]) < 1 and not found[2].startswith("%") else 1)


def read_forecast(reply: str) -> Forecast | None:
    """Only the final field counts. Failing that, the last line may give one number, alone or under another name."""
    reasons, _, last = reply.strip().rstrip("`}\n ").rpartition("\n")
    named = _NAMED.search(last)
    bare = re.fullmatch(r"[\s*\[]*([\d.]+[\s%*\].]*)|\D*[ \[](\d[\d.]* ?%)\D*", last)
    number = named[1] if named else bare and (bare[1] or bare[2])
    return fields(Forecast, reply) or (fields(Forecast, f"{reasons}\nChance: {number}") if number else None)


class Evaluator(Agent):
    def forecast(
        self, jobs: Sequence[tuple[str, Persona, Item]], phase: str, samples: Sequence[int]
    ) -> list[Forecast | None]:
        """The chance that each persona answers each item after each worksheet."""
        prompts = [
            Prompt(
                self.messages("evaluator", worksheet=worksheet, persona=persona, item=item),
                max_tokens=300,
                shared_through="</worksheet>",
            )
            for worksheet, persona, item in jobs
        ]
        return self.ask(prompts, read_forecast, phase, samples)

    def odds(
        self, template: str, questions: Sequence[dict[str, Any]], phase: str, choices: tuple[str, ...] = ("Yes", "No")
    ) -> list[float | None]:
        """For each question, the log odds of the first choice against its likeliest rival."""
        return [
            found[0] - max(found[1:]) if found else None for found in self.weigh(template, questions, phase, choices)
        ]
