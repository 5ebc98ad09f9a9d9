"""The critic: reflects on the scores and on earlier drafts, and names one change."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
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
    """An earlier change, with its gain over the draft that it changed, or why it was rejected."""

    change: str
    gain: float | None
    rejected: str | None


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
        prompts = [
            Prompt(
                self.messages(
                    "critic",
                    worksheet=for_model(worksheet),
                    scores=scores,
                    memory=memory,
                    options=dict(zip(ascii_uppercase, shortlist, strict=False)),
                    own_ideas=own_ideas,
                ),
                max_tokens=70 if self.model.embedded else 200,
                prefill="Why: The class needs" * self.model.embedded,
            )
            for shortlist in shortlists
        ]
        critiques = self.ask(prompts, lambda reply: fields(Critique, reply), "critic", samples)
        return [
            _chosen(critique, shortlist, own_ideas, self.model.embedded)
            for critique, shortlist in zip(critiques, shortlists, strict=True)
        ]


def _chosen(critique: Critique | None, shortlist: Sequence[Change], own_ideas: bool, small: bool) -> Change:
    if critique is None:
        return shortlist[0]
    why = " ".join(critique.why.split())
    if letter := re.match(r"\W*(?:Option )?([A-Z])(?:\W*$|[.):*\]]|\s+[-–(])", critique.change, re.M):
        index = ascii_uppercase.index(letter[1])
        chosen = shortlist[index if index < len(shortlist) else 0]
        # A small critic's reason often concerns another option, so the teacher is shown the option's own.
        return replace(chosen, why=why) if why and not small else chosen
    if own_ideas and why:
        return Change("own", " ".join(critique.change.split())[:300], why=why)
    return shortlist[0]
