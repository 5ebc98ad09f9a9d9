"""What a run took: the content of effort.json. It differs between a run and its replay, so result.json lacks it."""

from collections.abc import Iterable
from typing import Self

from pydantic import BaseModel

from ..llm import Model

FORMAT = 1


class Effort(BaseModel):
    """Only live calls count: a cached reply is free. `cost` is in US dollars, or None if unknown."""

    format: int = FORMAT
    seconds: float
    tokens_in: int
    tokens_out: int
    cost: float | None

    @classmethod
    def of(cls, models: Iterable[Model], seconds: float, earlier: "Effort | None" = None) -> Self:
        """What the models have been asked so far, added to the `earlier` effort of a run that was resumed."""
        models = set(models)
        earlier = earlier or cls(seconds=0, tokens_in=0, tokens_out=0, cost=0)
        costs = [earlier.cost, *(model.cost for model in models)]
        return cls(
            seconds=round(earlier.seconds + seconds, 1),
            tokens_in=earlier.tokens_in + sum(model.usage.live_tokens_in for model in models),
            tokens_out=earlier.tokens_out + sum(model.usage.live_tokens_out for model in models),
            cost=None if None in costs else round(sum(filter(None, costs)), 6),
        )
