"""What a run took: the content of effort.json. It differs between a run and its replay, so result.json lacks it."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distribution
from typing import Any, Self

from pydantic import BaseModel

from ..llm import Model

FORMAT = 1


class Effort(BaseModel):
    """Only live calls count: a cached reply is free. `cost` is in US dollars at list prices, or None if unknown."""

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
        costs = [earlier.cost, *map(_cost, models)]
        return cls(
            seconds=round(earlier.seconds + seconds, 1),
            tokens_in=earlier.tokens_in + sum(model.usage.live_tokens_in for model in models),
            tokens_out=earlier.tokens_out + sum(model.usage.live_tokens_out for model in models),
            cost=None if None in costs else round(sum(filter(None, costs)), 6),
        )


def _cost(model: Model) -> float | None:
    usage = model.usage
    if model.embedded or not usage.live_requests:
        return 0.0
    provider, _, name = model.name.partition("/")
    price = _prices().get(model.name) or _prices().get(name, {})
    rates = price.get("input_cost_per_token"), price.get("output_cost_per_token")
    # Another provider's price for the same model would be a guess, and some servers count no tokens.
    if not price.get("litellm_provider", "").startswith(provider) or None in rates or not usage.live_tokens_in:
        return None
    return usage.live_tokens_in * rates[0] + usage.live_tokens_out * rates[1]


@cache
def _prices() -> dict[str, Any]:
    """litellm's own table, read as a file because importing litellm takes seconds."""
    table = distribution("litellm").locate_file("litellm/model_prices_and_context_window_backup.json")
    return json.loads(table.read_bytes())
