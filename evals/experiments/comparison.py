"""From arms to effects, and from effects to scores.

An arm has a `study`, a `condition`, its `predicted` and real `mean` outcomes from 0 to 1, and that mean's `variance`.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...stats.effects import FEWEST, agreement, rescaling

DRAWS = 32
FEW_STUDIES = 10
SCORES = ("r", "r_adj", "slope", "sign")


@dataclass(frozen=True)
class Comparison:
    """Predicted against real effects, as shares of the outcome's range.

    `scores` has the row "all" and one for each subset. `rescaled` in `effects` is the prediction times a factor fitted
    on the other studies. Whatever is missing is explained in `notes`.
    """

    name: str
    model: str
    arms: pd.DataFrame
    effects: pd.DataFrame
    scores: pd.DataFrame
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        subsets = json.loads(self.scores.to_json(orient="index") or "")
        effects = json.loads(self.effects.to_json(orient="records") or "")
        head = {"name": self.name, "model": self.model, **subsets.pop("all")}
        return head | {"subsets": subsets, "notes": self.notes, "effects": effects}


def contrasts(arms: pd.DataFrame, controls: Any) -> pd.DataFrame:
    """Every other arm's effect against its study's row in `controls`."""
    keys = [key for key in ("study", "outcome") if key in arms]
    pairs: Any = arms.merge(controls, on=keys, suffixes=("", "_control")).query("condition != condition_control")
    return pairs[[*keys, "condition"]].assign(
        control=pairs["condition_control"],
        predicted=pairs["predicted"] - pairs["predicted_control"],
        real=pairs["mean"] - pairs["mean_control"],
        variance=pairs["variance"],
        shared=pairs["variance_control"],
    )


def drawn_contrasts(arms: pd.DataFrame, seed: int) -> list[pd.DataFrame]:
    """Where no arm is the control, each draw picks one for every study at random, with one outcome."""
    rng = np.random.default_rng(abs(seed))
    shuffles = (arms.iloc[rng.permutation(len(arms))] for _ in range(DRAWS))
    return [contrasts(arms, shuffled.drop_duplicates("study")) for shuffled in shuffles]


def compare(
    name: str, model: str, arms: pd.DataFrame, subsets: Mapping[str, Sequence[pd.DataFrame]], notes: Sequence[str] = ()
) -> Comparison:
    """Each subset is one or more draws of effects, and its scores are their medians. "all" must be among them."""
    medians = {subset: pd.DataFrame(map(_scores, draws)).median() for subset, draws in subsets.items()}
    scores = pd.DataFrame(medians).T.astype({"n_effects": int, "n_studies": int})
    first = subsets["all"][0].reset_index(drop=True)
    effects = first.drop(columns=["variance", "shared", "cluster"], errors="ignore").assign(
        se=np.sqrt(first["variance"] + first["shared"]), rescaled=_rescaled(first)
    )
    notes = [*notes, *_notes(first.dropna(subset="real"), scores.loc["all"])]
    if any(abs(value) == 1 for value in scores["r_adj"]):
        notes.append("An r_adj of 1 or -1 only means that sampling noise could explain all the scatter.")
    return Comparison(name, model, arms.reset_index(drop=True), effects, scores, notes)


def _rescaled(effects: pd.DataFrame) -> Any:
    return effects["predicted"] * rescaling(effects["predicted"], effects["real"], effects["study"])[1]


def _scores(effects: pd.DataFrame) -> dict[str, float]:
    known: Any = effects.dropna(subset="real")
    studies = known["study"].nunique()
    # Within one study the control's error moves every effect alike, which leaves r and the slope as they were.
    clusters, shared = (known["study"], known["shared"]) if studies > 1 else (known["condition"], 0 * known["shared"])
    found = agreement(known["predicted"], known["real"], known["variance"], shared, known.get("cluster", clusters))
    found["factor"] = rescaling(effects["predicted"], effects["real"], effects["study"])[0]
    scores = {"n_effects": len(known), "n_studies": studies}
    for score, interval in found.items():
        scores |= {score: interval.estimate, f"{score}_low": interval.low, f"{score}_high": interval.high}
    for title, guess in (("rmse", effects["predicted"]), ("rmse_rescaled", _rescaled(effects)), ("rmse_zero", 0)):
        scores[title] = np.sqrt(((effects["real"] - guess) ** 2).mean())
    return scores


def _notes(known: Any, scores: Any) -> list[str]:
    if known.empty:
        return ["There are no real results, so the predictions are not scored. Add `results` to score them."]
    notes = []
    if len(known) < FEWEST:
        notes.append(f"r needs at least {FEWEST} real effects, and has {len(known)}. Name more study files.")
    elif np.isnan(scores["r"]):
        notes.append("The predicted effects, or the real ones, are all the same, so they have no correlation.")
    else:
        if (known["variance"] + known["shared"]).isna().any():
            notes.append("r_adj needs the standard error of every real result, and some are not known.")
        if open_ended := [name for name in SCORES if np.isnan(scores[f"{name}_low"]) and not np.isnan(scores[name])]:
            notes.append(f"The effects are too few, or fit too exactly, for an interval on {', '.join(open_ended)}.")
    if scores["n_studies"] == 1:
        notes.append("With one study, intervals are over its conditions, and no rescaling can be tested on another.")
    elif scores["n_studies"] < FEW_STUDIES:
        notes.append(f"The rescaling rests on only {scores['n_studies']:.0f} studies.")
    return notes
