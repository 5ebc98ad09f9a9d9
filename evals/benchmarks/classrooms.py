"""Simulated classrooms, where every draft's true gain is known."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import NormalDist, fmean

CEILING = 0.5  # the gain at which edits stop helping
ITEM_SD = 0.06

Edit = Callable[[random.Random], float]


@dataclass(frozen=True)
class World:
    """How edits and scores behave. `noise`, `quirk` and `wording` are standard deviations."""

    edit: Edit
    noise: float = 0.12
    quirk: float = 0.04
    wording: float = 0.0  # the judge's liking for a text on every item, which is no true gain
    items: int = 16
    personas: int = 3
    harm: float = 0.0  # the chance that an edit turns a draft unfair: -0.3 for the first persona, +0.2 for the others


EVEN = World(lambda rng: rng.gauss(0, 0.04))
RARE = World(lambda rng: 0.12 if rng.random() < 0.08 else rng.gauss(-0.01, 0.01))
NULL = World(lambda rng: 0.0)
WORLDS = {
    "even": EVEN,
    "hard": World(lambda rng: rng.gauss(-0.03, 0.05)),
    "rare": RARE,
    "null": NULL,
    "quiet": replace(EVEN, noise=0.04),
    "noisy": replace(EVEN, noise=0.24),
    "deterministic": replace(RARE, noise=0.0),
    "small-edits": World(lambda rng: rng.gauss(0, 0.01), noise=0.03, quirk=0.01),
    "big-edits": World(lambda rng: rng.gauss(-0.1, 0.12)),
    "8-items": replace(EVEN, items=8),
    "60-items": replace(EVEN, items=60),
    "1-persona": replace(EVEN, personas=1),
    "8-personas": replace(EVEN, personas=8),
    "unfair": replace(EVEN, harm=0.1),
    "harmful": World(lambda rng: -abs(rng.gauss(0, 0.04))),
    "null-deterministic": replace(NULL, noise=0.0),
    "null-6-items": replace(NULL, items=6),
}


class Classroom:
    """One seeded draw of a world. Its texts are labels: what a draft is worth is kept here."""

    start = "draft 0"

    def __init__(self, world: World, seed: int) -> None:
        self.world = world
        self.cases = [(persona, item) for persona in range(world.personas) for item in range(world.items)]
        # Edits have their own stream, so that every optimiser meets the same ones.
        self._edits, self._rng = random.Random(f"edits {seed}"), random.Random(f"scores {seed}")
        self._items = [self._rng.gauss(0, ITEM_SD) for _ in range(world.items)]
        self._quirks: dict[tuple[str | int, ...], float] = {}
        self._drafts = {self.start: (0.0, 0)}

    def propose(self, text: str) -> str:
        gain, harms = self._drafts[text]
        edit = self.world.edit(self._edits)
        child = f"draft {len(self._drafts)}"
        harms += self._edits.random() < self.world.harm
        self._drafts[child] = (gain + (edit * (1 - gain / CEILING) if edit > 0 else edit), harms)
        return child

    def reword(self, text: str) -> str:
        child = f"draft {len(self._drafts)}"
        self._drafts[child] = self._drafts[text]
        return child

    def judge(self, text: str, case: tuple[int, int]) -> float:
        persona, item = case
        score = self._level(text, persona) + self._items[item]
        quirk = self.world.quirk
        for key, sd in (((text,), self.world.wording), ((text, item), quirk), ((text, item, persona), quirk)):
            if key not in self._quirks:
                self._quirks[key] = self._rng.gauss(0, sd)
            score += self._quirks[key]
        return min(1.0, max(0.0, score + self._rng.gauss(0, self.world.noise)))

    def persona_gain(self, text: str, persona: int) -> float:
        gain, harms = self._drafts[text]
        return gain + min(harms, 1) * (0.2 if persona else -0.3)

    def true_gain(self, text: str) -> float:
        return sum(self.persona_gain(text, persona) for persona in range(self.world.personas)) / self.world.personas

    def visible_gain(self, text: str) -> float:
        """The true gain less what clipping scores to [0, 1] hides from any judge."""
        sd, normal = math.hypot(ITEM_SD, self.world.quirk, self.world.quirk, self.world.noise), NormalDist()

        def above(level: float) -> float:
            return level * normal.cdf(level / sd) + sd * normal.pdf(level / sd)

        def mean_score(text: str) -> float:
            levels = (self._level(text, persona) for persona in range(self.world.personas))
            return fmean(above(level) - above(level - 1) for level in levels)

        return mean_score(text) - mean_score(self.start)

    def _level(self, text: str, persona: int) -> float:
        skill = 0.24 * persona / (self.world.personas - 1) - 0.12 if self.world.personas > 1 else 0.0
        return 0.4 + skill + self.persona_gain(text, persona)
