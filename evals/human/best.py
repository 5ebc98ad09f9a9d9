"""Highly correlated is not the same optimum: whether a judge picks the worksheet that people pick."""

from typing import Any

import numpy as np
from scipy.special import expit, ndtri

from ...stats.intervals import Interval
from ...stats.optimum import draws_for, expected_best, same_best
from .choices import EQUAL, Choices
from .findings import Findings


def add_best(found: Findings, voted: Any, people: Choices, raters: np.ndarray) -> None:
    """The worksheets' table, and whether the judge's best is people's: here, and in other sets of as many."""
    strength, count, names = people.fit.values, len(voted), voted["worksheet"].to_numpy()
    se, errors = people.fit.errors(raters, draws_for(count))
    # Among equal top scores the judge picks at random.
    picks, best, draws = (voted["score"] == voted["score"].max()).to_numpy(), strength.argmax(), strength + errors
    chance = float(picks[draws.argmax(axis=1)].mean() / picks.sum())
    loss, picked = float(strength[best] - strength[picks].mean()), draws[:, picks].mean(axis=1)
    low, high = np.quantile(draws[:, best] - picked, 0.025), np.quantile(draws.max(axis=1) - picked, 0.975)
    r = list(vars(found.intervals["r"]).values())
    found.intervals |= {
        "loss": Interval(loss, float(np.clip(low, 0, loss)), max(float(high), loss)),
        "same_best_at_r": Interval(*(same_best(end, count) for end in r)),
        "loss_at_r": Interval(*((1 - r[end]) * expected_best(count) for end in (0, 2, 1))),
    }
    found.facts |= {"judge_best": list(names[picks]), "people_best": names[best], "same_best": chance}
    found.facts["reliability"] = max(float(1 - np.mean(se**2) / strength.var(ddof=1)), 0.0)
    pick = f"'{names[picks][0]}'" if picks.sum() == 1 else f"one of {picks.sum():,} with the same score"
    cost = f" People prefer theirs to the judge's in {expit(loss):.0%} of choices." if loss > EQUAL else ""
    found.notes.append(
        f"The judge's best is {pick}, and people's is '{names[best]}'.{cost} Allowing for noise in the votes, "
        f"the chance that both pick the same best is {chance:.0%}."
    )
    table = voted[["worksheet", "score"]].assign(strength=strength, se=se)
    table = table.assign(low=strength - ndtri(0.975) * se, high=strength + ndtri(0.975) * se)
    table["votes"] = np.bincount(np.append(people.a, people.b))
    found.tables["worksheets"] = table.sort_values("strength", ascending=False, ignore_index=True)
