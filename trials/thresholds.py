"""Ask-and-tell with real students, where a table of thresholds tried and rewards earned is the whole state."""

from dataclasses import dataclass

import numpy as np

from ..lessons.frames import Column, Source, read_table, reject
from ..stats.intervals import Interval
from .bayesopt import LARGEST_REWARD, ThresholdSearch

COLUMNS = {
    "threshold": Column("number", aliases=("theta", "mastery_threshold")),
    "reward": Column("number", blank=True, aliases=("mean_reward",)),
    "skill": Column(required=False, aliases=("skill_name", "skill_id", "kc"), default=""),
    "students": Column("number", required=False, blank=True, aliases=("n", "class_size"), default=1),
}
FEWEST_FOR_INTERVAL = 5


@dataclass(frozen=True)
class Suggestion:
    """`best` is the best threshold tried, and `reward` its 95% credible interval, once there are five rewards."""

    skill: str | None
    next: float
    best: float | None
    reward: Interval | None
    tried: list[tuple[float, float, float]]

    @property
    def search(self) -> ThresholdSearch:
        search = ThresholdSearch()
        search.told = list(self.tried)
        return search


def next_thresholds(tried: Source) -> list[Suggestion]:
    """What to try next for each skill. A row with no reward yet is left out, and a bare header starts the search."""
    frame = read_table(tried, COLUMNS, empty=True)
    done = frame["reward"].notna()
    reject(frame, ~frame["threshold"].between(0, 1), "the threshold is {threshold}; give a chance from 0 to 1")
    reject(frame, frame["reward"].abs() > LARGEST_REWARD, "the reward {reward} is too large; scale the rewards down")
    reject(frame, done & ~frame["students"].between(1, 1e9), "give the number of students behind the reward, 1 or more")
    searches = {skill: ThresholdSearch() for skill in frame["skill"].unique().tolist() or [""]}
    for skill, *told in frame.loc[done, ["skill", "threshold", "reward", "students"]].itertuples(index=False):
        searches[skill].tell(*told)
    return [_suggest(skill or None, search) for skill, search in searches.items()]


def _suggest(skill: str | None, search: ThresholdSearch) -> Suggestion:
    best, reward = search.best() if search.told else None, None
    if best is not None and len(search.told) >= FEWEST_FOR_INTERVAL:
        mean, deviation = search.predict([best])
        reward = Interval(*(mean + np.array([0, -1.96, 1.96]) * deviation).tolist())
    return Suggestion(skill, search.ask(), best, reward, search.told)
