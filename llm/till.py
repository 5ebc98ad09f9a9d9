"""Charge one model's attempts to a Spending."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from .faults import Fault
from .spending import Spending
from .types import Prompt

TURN_TOKENS = 16  # for the marks that a chat template puts around each message, and before the reply


class Tokens(NamedTuple):
    """A server's counts. `read` and `written` are the parts of the input that met its prefix cache."""

    input: int = 0
    output: int = 0
    read: int = 0
    written: int = 0


class Till:
    """`cost` is what the server's own counts come to, or None if the price or a count is unknown."""

    def __init__(self, model: str, spending: Spending) -> None:
        self.price = spending.price(model)
        self.cost: float | None = 0.0
        self.capped = spending.capped and bool(self.price and self.price.of(1, 1))
        self._spending = spending
        self._excess = Tokens()
        self._lock = threading.Lock()

    def charge(
        self, prompt: Prompt, limit: int, cancelled: threading.Event, send: Callable[[], tuple[Any, Tokens]]
    ) -> Any:
        """The response to one attempt, which is made once its worst case is set aside."""
        if not self.price:
            self.cost = None
            return send()[0]
        # No token is shorter than a byte.
        size = TURN_TOKENS + sum(len(text.encode(errors="replace")) + TURN_TOKENS for _, text in prompt.messages)
        most_in = size + self._excess.input
        cost = worst = self.price.of(most_in, limit + self._excess.output, written=most_in)
        self._spending.hold(worst, cancelled)
        try:
            response, used = send()
            with self._lock:
                # Some servers add a prompt of their own, or bill reasoning beyond the limit.
                over = used.input - size, used.output - limit
                self._excess = Tokens(*(max(old, 2 * new) for old, new in zip(self._excess, over, strict=False)))
                cost = self.price.of(*used) if used.input else worst
                self.cost = self.cost + cost if self.cost is not None and (used.input or not worst) else None
        except Fault as fault:
            cost = worst if fault.maybe_billed else 0.0
            raise
        finally:
            self._spending.settle(worst, cost)
        return response
