"""The optimisers that the search is compared with. Each returns the text it would hand its user."""

import random
from statistics import fmean
from typing import Any

from .classrooms import Classroom

REWRITE_COST = 4
VALIDATION_CASES = 18


def fixed_repeats(room: Classroom, budget: int, seed: int) -> str:
    """The published loop: three rewrites of the best so far, each scored on the same cases; the top score wins."""
    cases = _validation(room, seed)
    scores = {room.start: fmean(room.judge(room.start, case) for case in cases)}
    parent = room.start
    for index in range((budget - len(cases)) // (REWRITE_COST + len(cases))):
        if index % 3 == 0:
            parent = max(scores, key=scores.__getitem__)
        text = room.propose(parent)
        scores[text] = fmean(room.judge(text, case) for case in cases)
    return max(scores, key=scores.__getitem__)


def gepa(room: Classroom, budget: int, seed: int) -> str:
    """GEPA with its default search, training on every case. It may finish the step in which its budget runs out."""
    from gepa.optimize_anything import EngineConfig, GEPAConfig, ReflectionConfig, TrackingConfig, optimize_anything

    calls = 0

    def evaluate(candidate: str, example: tuple[int, int]) -> float:
        nonlocal calls
        calls += 1
        return room.judge(candidate, example)

    def propose(candidate: dict[str, str], reflective_dataset: Any, components_to_update: list[str]) -> dict[str, str]:
        nonlocal calls
        calls += REWRITE_COST
        return {name: room.propose(candidate[name]) for name in components_to_update}

    config = GEPAConfig(
        engine=EngineConfig(seed=seed, parallel=False),
        reflection=ReflectionConfig(reflection_lm=None, custom_candidate_proposer=propose),
        tracking=TrackingConfig(logger=Silent()),
        stop_callbacks=lambda gepa_state: calls >= budget,
    )
    result = optimize_anything(
        room.start, evaluator=evaluate, dataset=room.cases, valset=_validation(room, seed), config=config
    )
    return str(result.best_candidate)


def _validation(room: Classroom, seed: int) -> list[tuple[int, int]]:
    return random.Random(seed).sample(room.cases, min(VALIDATION_CASES, len(room.cases)))


class Silent:
    def log(self, message: str) -> None:
        pass
