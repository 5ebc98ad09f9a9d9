"""The actor of He-Yueya, Goodman and Brunskill (2024): it sees the scored worksheets and writes a new one."""

from collections.abc import Mapping, Sequence

from ..llm import Prompt
from .agent import Agent
from .replies import worksheet_in


class PublishedActor(Agent):
    def write(self, memory: Mapping[str, float], samples: Sequence[int]) -> list[str | None]:
        """One worksheet for each sample number."""
        scored = sorted(memory.items(), key=lambda pair: pair[1])
        prompt = Prompt(
            self.messages("actor_published", scored=scored),
            max_tokens=1200,
            prefill="<worksheet>\n" * self.model.embedded,
        )
        return self.ask([prompt] * len(samples), worksheet_in, "actor", samples)
