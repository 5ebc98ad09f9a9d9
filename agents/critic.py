"""The critic: reflects on the scores and on earlier drafts, and names one change."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from string import ascii_uppercase

from pydantic import BaseModel

from ..lessons import for_model
from ..llm import Prompt
from .actor import Change
from .agent import Agent
from .replies import fields


class Critique(BaseModel):
    change: str
    why: str = ""


@dataclass(frozen=True)
class Memory:
    """An earlier change, with its gain over the draft that it changed, or why it was rejected.

    `kept` says that it is part of the draft which is to be changed now.
    """

    change: str
    gain: float | None
    rejected: str | None
    kept: bool = False

    @property
    def outcome(self) -> str:
        if self.rejected:
            return f"rejected, as {self.rejected}"
        return "not scored" if self.gain is None else f"{100 * self.gain:+.0f} points"


class Critic(Agent):
    def choose(
        self,
        worksheet: str,
        scores: Mapping[str, float],
        memory: Sequence[Memory],
        shortlists: Sequence[Sequence[Change]],
        samples: Sequence[int],
        own_ideas: bool,
    ) -> list[Change]:
        """One change from each shortlist, or an idea of its own. An unreadable reply takes the list's first."""
        shown = partial(self.messages, "critic", worksheet=for_model(worksheet), scores=scores, memory=memory)
        prompts = [Prompt(shown(options=_lettered(options), own_ideas=own_ideas), 200) for options in shortlists]
        critiques = self.ask(prompts, lambda reply: fields(Critique, reply), "critic", samples)
        return [_chosen(*pair, own_ideas) for pair in zip(critiques, shortlists, strict=True)]

    def pick(
        self, scores: Mapping[str, float], memory: Sequence[Memory], shortlists: Sequence[Sequence[Change]]
    ) -> list[Change]:
        """As `choose`, for the embedded model. Its reasons often concern another option, so it only names a letter."""
        original = for_model(self.lesson.worksheet)
        questions = [
            {"worksheet": original, "scores": scores, "memory": memory, "options": _lettered(options)}
            for options in shortlists
        ]
        letters = tuple(ascii_uppercase[: max(map(len, shortlists), default=0)])
        odds = self.weigh("critic_pick", questions, "critic", letters)
        return [
            max(zip(options, own or (0,), strict=False), key=lambda pair: pair[1])[0]
            for options, own in zip(shortlists, odds, strict=True)
        ]


def _lettered(options: Sequence[Change]) -> dict[str, Change]:
    return dict(zip(ascii_uppercase, options, strict=False))


def _chosen(critique: Critique | None, shortlist: Sequence[Change], own_ideas: bool) -> Change:
    if critique is None:
        return shortlist[0]
    why = " ".join(critique.why.split())
    if letter := re.match(r"\W*(?:Option )?([A-Z])(?:\W*$|[.):*\]]|\s+[-–(])", critique.change, re.M):
        index = ascii_uppercase.index(letter[1])
        chosen = shortlist[index if index < len(shortlist) else 0]
        return replace(chosen, why=why) if why else chosen
    if own_ideas and why:
        return Change("own", " ".join(critique.change.split())[:300], why=why)
    return shortlist[0]
