"""`search`: the engine driven by two plain callbacks."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from .engine import Engine, Propose, SearchResult


def search(
    start: str,
    propose: Callable[[str], str | None],
    judge: Callable[[str, Any], float | None],
    cases: Iterable[tuple[Hashable, Hashable]],
    budget: int = 600,
    rewrite_cost: int = 4,
    seed: int = 0,
    weights: Mapping[Any, float] | None = None,
    margin: float = 0.0,
) -> SearchResult:
    """Look for a better text than `start` on half the items, then confirm the winner on the other half.

    `propose(text)` returns a rewrite and costs `rewrite_cost`. `judge(text, case)` costs 1 and scores a text from 0 to
    1 on a (persona, item) case; None or NaN is missing, and still charged. `budget` covers both, and confirmation.
    `weights` maps personas to their shares of the class. The result's `best` is `start` unless the confirmed gain
    clears `margin` and no persona is clearly harmed.
    """
    for name, callback in (("propose", propose), ("judge", judge)):
        if not callable(callback):
            raise ValueError(f"{name} must be a function; got {callback!r}")
    engine = Engine(start, cases, budget=budget, rewrite_cost=rewrite_cost, seed=seed, weights=weights, margin=margin)
    while step := engine.ask():
        if isinstance(step, Propose):
            engine.tell_drafts([propose(parent) for parent in step.parents])
        else:
            engine.tell_scores([judge(text, case) for text, case in step.jobs])
    return engine.result()
