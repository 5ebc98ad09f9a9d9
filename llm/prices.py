"""What a model's tokens cost: as the user states it, or from the table that comes with litellm."""

import json
import math
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

from .types import ModelError

MILLION = 1_000_000


@dataclass(frozen=True)
class Price:
    """US dollars for a million tokens. Input read from or written to a provider's prefix cache may have its own."""

    input: float
    output: float
    cache_read: float | None = None
    cache_write: float | None = None
    dearer: tuple[tuple[int, "Price"], ...] = ()  # for prompts of over so many tokens, in rising order

    def __post_init__(self) -> None:
        if not all(
            0 <= (rate or 0) < math.inf for rate in (self.input, self.output, self.cache_read, self.cache_write)
        ):
            raise ModelError("A price is a number of dollars, zero or more, for a million tokens.")

    def of(self, tokens_in: int, tokens_out: int, read: int = 0, written: int = 0) -> float:
        """One call's cost. `read` and `written` are parts of `tokens_in`."""
        rates = next((price for start, price in reversed(self.dearer) if tokens_in > start), self)
        return (
            max(0, tokens_in - read - written) * rates.input
            + read * (rates.input if rates.cache_read is None else rates.cache_read)
            + written * max(rates.input, rates.cache_write or 0)
            + tokens_out * rates.output
        ) / MILLION


def listing(name: str) -> dict[str, Any]:
    """The model's entry in litellm's table, or an empty one. Another provider's entry for it would be a guess."""
    provider, _, model = name.partition("/")
    entry = _table().get(name) or _table().get(model, {})
    return entry if model and entry.get("litellm_provider", "").startswith(provider) else {}


@cache
def list_price(name: str) -> Price | None:
    """None where the table has no plain price per token. It also lists zeros for models that are not free."""
    entry, now = listing(name), datetime.now(UTC).isoformat()
    for change in sorted(entry.get("scheduled_pricing", []), key=lambda change: change["effective_at"]):
        entry = entry | change if change["effective_at"] <= now else entry
    plain = entry.get("input_cost_per_token") and entry.get("output_cost_per_token")
    if not plain or entry.get("tiered_pricing") or entry.get("input_cost_per_request"):
        return None

    def rates(tier: str = "") -> list[Any]:
        keys = "input_cost_per_token output_cost_per_token cache_read_input_token_cost cache_creation_input_token_cost"
        found = [entry.get(key + tier) or entry.get(key) for key in keys.split()]
        found[1] = max(found[1], entry.get("output_cost_per_reasoning_token") or 0)
        return [rate * MILLION if rate else None for rate in found]

    tiers = [re.fullmatch(r"input_cost_per_token(_above_(\d+)k_tokens)", key) for key in entry]
    dearer = {1000 * int(tier[2]): Price(*rates(tier[1])) for tier in tiers if tier}
    return Price(*rates(), dearer=tuple(sorted(dearer.items())))


def dollars(amount: float) -> str:
    """Cents, or two significant digits where those would hide the amount."""
    return f"${amount:,.{1 - math.floor(math.log10(amount)) if 0 < amount < 0.1 else 2}f}"


@cache
def _table() -> dict[str, Any]:
    """Read as a file, because importing litellm takes seconds."""
    from importlib.metadata import distribution

    table = distribution("litellm").locate_file("litellm/model_prices_and_context_window_backup.json")
    return json.loads(Path(str(table)).read_bytes())
