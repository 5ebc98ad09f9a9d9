"""A run's two budgets, calls and time, and the progress through them."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from time import monotonic

from ..llm import Recording

Watcher = Callable[[str, float, float], None]  # what is being done, calls made, calls expected


class Meter:
    """A call is one request to the writer or one judgment. `made` counts them."""

    def __init__(
        self, budget: int, minutes: float | None, made: Callable[[], int], recording: Recording, watcher: Watcher | None
    ) -> None:
        self.budget = self.expected = budget
        self.by_phase: Counter[str] = Counter()
        self._made, self._recording, self._watcher = made, recording, watcher
        self._deadline = minutes and monotonic() + 60 * minutes
        self._pace: dict[str, float] = {}
        self._checks = count()
        self._step = ("", 0, 0)
        self._shown = 0.0

    @property
    def calls(self) -> int:
        return self._made()

    @property
    def left(self) -> int:
        return self.budget - self.calls

    @contextmanager
    def step(self, phase: str, size: int) -> Iterator[None]:
        """Count and time a step of about `size` calls."""
        before, start = self.calls, monotonic()
        self._step = (phase, before, size)
        self.tick(0, 1)
        yield
        if calls := self.calls - before:
            self.by_phase[phase] += calls
            # Cached answers make some steps look free, so the pace falls slowly.
            self._pace[phase] = max((monotonic() - start) / calls, 0.7 * self._pace.get(phase, 0))

    def tick(self, done: int, total: int) -> None:
        """Report that a share of the current step is done."""
        phase, before, size = self._step
        self._shown = max(self._shown, before + 0.8 * size * done / total)
        if self._watcher:
            self._watcher(phase, self._shown, max(self.expected, self._shown))

    def has_time(self, judgments: int = 0, rewrites: int = 0) -> bool:
        """Whether so much more would end in time. The answer is recorded, so that a replay takes the same path."""
        if not self._deadline:
            return True
        judging = max(self._pace.get(phase, 0) for phase in ("controls", "search"))
        writing = self._pace.get("rewriting") or max(self._pace.get(phase, 0) for phase in ("solutions", "rewordings"))
        end = monotonic() + judgments * judging + rewrites * writing
        return self._recording.note(f"time {next(self._checks)}", lambda: end < (self._deadline or 0))
