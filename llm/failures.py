"""How many failed calls are too many."""

from collections import Counter
from collections.abc import Collection

from .types import UNUSABLE, ModelError

MAX_ERRORS = 5
MAX_FAILURES = 50


class BadReplies(ModelError):
    """The model failed on these prompts, and may not on others."""


class FailureStreak:
    """Counts failures over consecutive batches in which most calls failed.

    The counts only grow as a batch's replies arrive, so their order cannot decide whether a run stops.
    Unusable replies get more room than errors, because a small writer spoils many drafts in a sound run.
    """

    def __init__(self, model: str) -> None:
        self._model = model
        self._earlier: list[str] = []

    def check(self, failures: Collection[str], batch_size: int) -> None:
        """Raise ModelError if a batch's failures so far are too many."""
        streak = self._with(failures, batch_size)
        errors = [failure for failure in streak if failure not in UNUSABLE]
        for counted, limit in ((errors, MAX_ERRORS), (streak, MAX_FAILURES)):
            if len(counted) >= limit:
                raise too_many(self._model, counted)

    def finish(self, failures: Collection[str], batch_size: int) -> None:
        """Extend or end the streak with a whole batch."""
        if batch_size:
            self._earlier = self._with(failures, batch_size)

    def _with(self, failures: Collection[str], batch_size: int) -> list[str]:
        return [*self._earlier, *failures] if 2 * len(failures) > batch_size else []


def too_many(model: str, failures: Collection[str]) -> BadReplies:
    """The error that stops a run, naming the commonest cause."""
    cause = Counter(failures).most_common(1)[0][0]
    return BadReplies(
        f"{model}: too many calls failed ({len(failures)}; mostly: {cause}). "
        "Run again to resume, or choose another model."
    )
