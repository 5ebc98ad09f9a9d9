"""What calls would take, without making them."""

import math
import os
from collections.abc import Callable, Generator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from .model import Accept, Model
from .prices import Price, dollars
from .spending import Spending
from .types import CHARACTERS_PER_TOKEN, Prompt, Reply, Request

USUAL_TOKENS = 300  # of a reply with no limit
SHARE_OF_LIMIT = 1 / 3
# A hosted call's wait and tokens a second; the embedded model's tokens a second, read and written, on two cores.
HOSTED_SECONDS, HOSTED_WRITING = 0.5, 60
EMBEDDED_READING, EMBEDDED_WRITING = 80, 25


@dataclass(frozen=True)
class Estimate:
    """`cost` is in US dollars, or None if a price is unknown. Add estimates with `sum(estimates, Estimate())`."""

    calls: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    cost: float | None = 0.0
    seconds: float = 0.0

    def __add__(self, other: Self) -> "Estimate":
        return Estimate(
            self.calls + other.calls,
            self.tokens_in + other.tokens_in,
            self.tokens_out + other.tokens_out,
            None if self.cost is None or other.cost is None else self.cost + other.cost,
            self.seconds + other.seconds,
        )

    def __mul__(self, times: float) -> "Estimate":
        counts = (round(times * count) for count in (self.calls, self.tokens_in, self.tokens_out))
        return Estimate(*counts, cost=self.cost and times * self.cost, seconds=times * self.seconds)

    def __str__(self) -> str:
        cost = "cost unknown (state a price with --price)" if self.cost is None else dollars(self.cost)
        time = f"{self.seconds / 60:,.0f} min" if self.seconds > 90 else f"{self.seconds:.0f} s"
        return f"About {self.calls:,} calls, {self.tokens_in:,} tokens in and {self.tokens_out:,} out, {cost}, {time}."

    def to_json(self) -> dict[str, float | None]:
        return vars(self) | {"cost": self.cost and round(self.cost, 6), "seconds": round(self.seconds, 1)}


class DryModel(Model):
    """Reaches no model and no cache. It adds up what real answers would take.

    Its n-th answer is the first of `stand_ins(n)` that the caller accepts.
    """

    def __init__(
        self, name: str, stand_ins: Callable[[int], list[str]], concurrency: int = 8, spending: Spending | None = None
    ) -> None:
        super().__init__(name, concurrency=concurrency)
        self.estimate = Estimate()
        self._price = Price(0, 0) if self.embedded else (spending or Spending()).price(name)
        self._stand_ins = stand_ins
        self._given: dict[str, Reply] = {}

    def _fetch(self, batch: dict[str, Request], accept: Accept | None) -> Generator[tuple[str, Reply]]:
        new = {key: request.prompt for key, request in batch.items() if key not in self._given}
        if new:
            self.estimate += self._estimate(list(new.values()))
        for key, prompt in new.items():
            self._given[key] = self._stand_in(prompt, len(self._given), accept)
        yield from ((key, self._given[key]) for key in batch)

    def _stand_in(self, prompt: Prompt, number: int, accept: Accept | None) -> Reply:
        if prompt.choices:
            # The first choice wins, so that whatever follows from a Yes is counted too.
            return Reply(logprobs=tuple(-place * (1.0 + number % 7) for place in range(len(prompt.choices))))
        return next(filter(accept, map(Reply, self._stand_ins(number))), Reply())

    def _estimate(self, prompts: list[Prompt]) -> Estimate:
        texts = ["".join(f"{role}\n{text}\n" for role, text in prompt.messages) for prompt in prompts]
        read = [len(text) // CHARACTERS_PER_TOKEN for text in texts]
        written = [
            0 if prompt.choices else round(SHARE_OF_LIMIT * prompt.max_tokens) if prompt.max_tokens else USUAL_TOKENS
            for prompt in prompts
        ]
        if self.embedded:
            shared = sum(len(os.path.commonprefix(pair)) for pair in pairwise(sorted(texts))) / CHARACTERS_PER_TOKEN
            seconds = max(0, sum(read) - shared) / EMBEDDED_READING + sum(written) / EMBEDDED_WRITING
        else:
            seconds = math.ceil(len(prompts) / self._concurrency) * (HOSTED_SECONDS + max(written) / HOSTED_WRITING)
        cost = sum(map(self._price.of, read, written)) if self._price else None
        return Estimate(len(prompts), sum(read), sum(written), cost, seconds)
