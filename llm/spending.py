"""A hard cap on money. Each attempt's worst case is set aside before it is sent, and its bill is counted after."""

import json
import math
import os
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path

from .prices import Price, dollars, list_price
from .types import ModelError

FORMAT = 1


class CapReached(ModelError):
    """The next call might pass a cap. `name` is that cap's, or the outermost one's if there are several."""

    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name


class Spending:
    """US dollars, shared by any number of models, runs and threads. `prices` replaces list prices, by model name.

    `spent` takes a call at its worst case if the bill is unknown, as after a time-out.
    """

    def __init__(
        self, cap: float | None = None, prices: Mapping[str, Price] | None = None, name: str = "the spending cap"
    ) -> None:
        if cap is not None and not 0 <= cap < math.inf:
            raise ModelError(f"A spending cap is a number of dollars, zero or more, not {cap}.")
        self.cap, self.name, self.spent = cap, name, 0.0
        self._prices = dict(prices or {})
        self._held: list[float] = []
        self._levels = [self]
        self._changed = threading.Condition()
        self._ledger: Path | None = None

    @property
    def left(self) -> float:
        """What its own cap still allows. A run plans by this, so that other parts cannot change its result."""
        return math.inf if self.cap is None else self.cap - self.spent

    @property
    def capped(self) -> bool:
        """Whether any cap binds it."""
        return any(level.cap is not None for level in self._levels)

    def price(self, model: str) -> Price | None:
        """None if it is unknown, which under a cap is an error."""
        price = self._prices.get(model) or list_price(model)
        if self.capped and not price:
            raise ModelError(
                f"{model} has no known price, so {self.name} cannot be kept. "
                "State one with --price IN,OUT, in dollars for a million tokens."
            )
        return price

    def within(self, cap: float | None, name: str | None = None) -> "Spending":
        """A part with a cap of its own. What it spends counts here too."""
        part = Spending(cap, self._prices, name or self.name)
        part._levels, part._changed = [*self._levels, part], self._changed
        return part

    @contextmanager
    def kept_in(self, path: str | os.PathLike[str]) -> Iterator["Spending"]:
        """A part with the same cap, which also counts what was spent under a cap in earlier uses of this file."""
        part = self.within(self.cap)
        if self.cap is not None:
            part._ledger = Path(path)
            part.spent = _read(part._ledger)
        try:
            yield part
        finally:
            # If this fails, the file keeps a larger sum.
            with self._changed, suppress(ModelError):
                ledger, part._ledger = part._ledger, None
                if ledger and ledger.exists():
                    _write(ledger, part.spent + sum(part._held))

    def hold(self, worst: float, cancelled: threading.Event) -> None:
        """Set so much aside. If calls in flight stand in the way, wait for their bills; else raise CapReached."""
        with self._changed:
            while tight := next((level for level in self._levels if not level._fits(worst)), None):
                if not tight._held:
                    raise CapReached(
                        f"Stopped by {tight.name} ({dollars(tight.cap or 0)}): up to {dollars(tight.spent)} is spent, "
                        f"and the next call could cost {dollars(worst)}. Every reply is saved; "
                        "run again with a higher cap to resume.",
                        tight.name,
                    )
                self._changed.wait()
            if cancelled.is_set():
                raise CancelledError
            for level in self._levels:
                if level._ledger:
                    _write(level._ledger, level.spent + sum(level._held) + worst)
            for level in self._levels:
                level._held.append(worst)

    def settle(self, worst: float, cost: float) -> None:
        """Replace what `hold` set aside with the cost."""
        with self._changed:
            for level in self._levels:
                level._held.remove(worst)
                level.spent += cost
            self._changed.notify_all()

    def _fits(self, amount: float) -> bool:
        return self.cap is None or not amount or self.spent + sum(self._held) + amount <= self.cap


def _read(path: Path) -> float:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != FORMAT:
            raise ModelError(f"{path} has format {stored['format']}, which this lessonlab cannot read. Upgrade it.")
        if 0 <= stored["dollars"] < math.inf:
            return stored["dollars"]
    except FileNotFoundError:
        return 0.0
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        pass
    raise ModelError(f"{path} does not say what has been spent. Restore it, or delete it to count from zero.")


def _write(path: Path, amount: float) -> None:
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_text(json.dumps({"format": FORMAT, "dollars": amount}) + "\n")
        os.replace(partial, path)
    except OSError as error:
        raise ModelError(f"{path}: cannot note the spending ({error.strerror}). Fix that and run again.") from None
