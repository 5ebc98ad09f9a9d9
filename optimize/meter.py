"""A run's two budgets, calls and time, and the progress through them."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from time import monotonic

from ..llm import Recording

Watcher = Callable[[str, float, float], None]  # what is being done, the work done, the work expected

GROUNDWORK = ("post-test", "solutions", "rewordings", "controls")


class OutOfTime(Exception):
    """The deadline passed in the middle of a step, which is abandoned."""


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
        self._steps = self._abandoned = 0
        self.extra_weight = 0  # how many more calls each call of the groundwork takes as long as
        self.interrupts = False  # whether the caller is ready for OutOfTime
        self._shown: float = 0

    @property
    def calls(self) -> int:
        return self._made() + self._abandoned

    @property
    def left(self) -> int:
        return self.budget - self.calls

    @contextmanager
    def step(self, phase: str, size: int) -> Iterator[None]:
        """Count and time a step of about `size` calls."""
        before, start = self.calls, monotonic()
        self._step, self._steps = (phase, before, size), self._steps + 1
        try:
            if self._recording.noted("out of time") == self._steps:
                raise OutOfTime
            self.tick(0, 1)
            yield
        except OutOfTime:
            # How far the step got depends on the clock, so all of it is charged.
            self._abandoned += before + size - self.calls
            self.by_phase[phase] += size
            self.interrupts = False
            raise
        if calls := self.calls - before:
            self.by_phase[phase] += calls
            # Cached answers make some steps look free, so the pace falls slowly.
            self._pace[phase] = max((monotonic() - start) / calls, 0.7 * self._pace.get(phase, 0))

    def tick(self, done: int, total: int) -> None:
        """Report that a share of the current step is done."""
        phase, before, size = self._step
        self._shown = max(self._shown, before + 0.8 * size * done / total)
        if self._watcher:
            early = self._shown if phase in GROUNDWORK else sum(self.by_phase[name] for name in GROUNDWORK)
            all_early = max(early, self.budget / 5) if phase in GROUNDWORK else early
            work = max(self.expected, self._shown) + self.extra_weight * all_early
            self._watcher(phase, self._shown + self.extra_weight * early, work)
        live = self._deadline and not self._recording.replay and self._recording.noted("out of time") is None
        if live and self.interrupts and size and done < total and monotonic() > (self._deadline or 0):
            self._recording.note("out of time", lambda: self._steps)
            raise OutOfTime

    def has_time(self, judgments: int = 0, rewrites: int = 0) -> bool:
        """Whether so much more would end in time. The answer is recorded, so that a replay takes the same path."""
        if not self._deadline:
            return True
        judging = max(self._pace.get(phase, 0) for phase in ("controls", "search"))
        writing = self._pace.get("rewriting") or max(self._pace.get(phase, 0) for phase in ("solutions", "rewordings"))
        end = monotonic() + judgments * judging + rewrites * writing
        return self._recording.note(f"time {next(self._checks)}", lambda: end < (self._deadline or 0))
