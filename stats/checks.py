"""Checks on the counts, scores, cases and shares that callers hand in."""

import math
from collections.abc import Hashable, Iterable, Mapping
from numbers import Real
from typing import Any

from .sampling import Case


def amount(name: str, value: Any, least: float = 0) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number; got {value!r}")
    if float(value) < least:
        raise ValueError(f"{name} must be at least {least}; got {value!r}")
    return float(value)


def whole(name: str, value: Any, least: float = 0) -> int:
    if not amount(name, value, least).is_integer():
        raise ValueError(f"{name} must be a whole number; got {value!r}")
    return int(value)


def score(value: Any) -> float:
    """A judge's score as a float, NaN where missing."""
    try:
        number = math.nan if value is None else float(value)
    except (TypeError, ValueError):
        number = math.inf
    if number < -1e-9 or number > 1 + 1e-9:
        raise ValueError(f"a score must be a number from 0 to 1, or None or NaN if missing; got {value!r}")
    return number


def distinct_cases(cases: Iterable[Any]) -> list[Case]:
    try:
        distinct = list(dict.fromkeys(tuple(case) if isinstance(case, list) else case for case in cases))
    except TypeError as error:
        raise ValueError(f"cases must be a list of (persona, item) pairs of hashables: {error}") from None
    if not distinct:
        raise ValueError("cases is empty: give at least one (persona, item) pair")
    for case in distinct:
        if not isinstance(case, tuple) or len(case) != 2:
            raise ValueError(f"cases must be (persona, item) pairs; got {case!r}")
    return distinct


def shares(cases: list[Case], weights: Mapping[Any, float] | None) -> dict[Hashable, float]:
    """Each persona's share of the class, summing to 1."""
    personas = dict.fromkeys((persona for persona, _ in cases), 1.0)
    if weights is not None:
        if not isinstance(weights, Mapping):
            raise ValueError(f"weights must map each persona to its share of the class; got {weights!r}")
        if missing := [persona for persona in personas if persona not in weights]:
            raise ValueError(f"weights gives no share for the personas {missing!r}")
        personas = {persona: amount(f"weights[{persona!r}]", weights[persona]) for persona in personas}
    if not (total := math.fsum(personas.values())):
        raise ValueError("weights must give at least one persona in cases a share above 0")
    return {persona: weight / total for persona, weight in personas.items()}
