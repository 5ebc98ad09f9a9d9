"""Predict experiments with a model: a researcher's own studies, and public ones.

For public data, no model means the embedded one's recorded answers, which cover the default sample and prompts.
"""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from ...agents.participant import Participant
from ...lessons import LessonError
from ...lessons.models import repeated
from ...llm import Model, ModelError
from ...prompts import Prompts
from ...scoring import score
from ...stats.checks import whole
from ..datasets import fetch
from . import oatutor, readings
from .comparison import Comparison, compare, contrasts, drawn_contrasts
from .recorded import recorded_model
from .study import load_study

PARTICIPANTS = 30  # in each condition of a study file
HOSTED_READERS = 9  # of each question in a public set


def predict_studies(
    *paths: str | Path,
    model: Model | None = None,
    participants: int = PARTICIPANTS,
    seed: int = 0,
    prompts: Prompts | None = None,
) -> Comparison:
    """Simulate each study file's participants, and score the predicted effects against any real results."""
    if not paths:
        raise LessonError("No study was given; name at least one study file.")
    if twice := repeated(str(Path(path).resolve()) for path in paths):
        raise LessonError(f"{twice}: named twice; name each study once.")
    studies = {str(path): load_study(path) for path in paths}
    participant = Participant(model or Model(), prompts or Prompts(), seed)
    parts = []
    for name, study in studies.items():
        trials = pd.DataFrame(study.trials(), columns=["condition", "trial"]).assign(study=name)
        repeats = math.ceil(whole("participants", participants, 1) / max(len(study.profiles), 1))
        parts.append(_simulated(participant, trials, repeats).merge(study.real()))
    arms = pd.concat(parts)
    controls = arms[arms.condition == arms.study.map({name: study.control for name, study in studies.items()})]
    title = ", ".join(study.title or name for name, study in studies.items())
    return compare(title, participant.model.name, arms, {"all": [contrasts(arms, controls)]}, _failures(arms))


def oatutor_hints(
    model: Model | None = None, published: bool = False, seed: int = 0, prompts: Prompts | None = None
) -> Comparison:
    """The judge scores each arm's practice set for the default class, as `score` would."""
    folder, model = fetch("oatutor_hints"), model or recorded_model("oatutor_hints")
    rows = [
        (subject, sheet.path, sheet.score, sheet.missing)
        for subject, (lesson, sheets) in oatutor.materials(folder).items()
        for sheet in score(sheets, lesson, model, prompts, seed, published).worksheets
    ]
    arms = pd.DataFrame(rows, columns=["study", "condition", "predicted", "missing"]).merge(oatutor.real(folder))
    effects = contrasts(arms, arms[arms.condition == oatutor.CONTROL])
    notes = _failures(arms)
    if model.embedded and not published:
        notes.append("The embedded judge's formula rewards worked steps, so it expects hints to help by design.")
    return compare("oatutor_hints", model.name, arms, {"all": [effects]}, notes)


def simplification_comprehension(
    model: Model | None = None, sample: int = 5, participants: int = 0, seed: int = 0, prompts: Prompts | None = None
) -> Comparison:
    """Simulated readers answer questions on every version of `sample` of the 60 paragraphs."""
    name = "simplification_comprehension"
    who, arms = _public(name, readings.simplification, model, sample, participants, seed, prompts)
    effects: Any = contrasts(arms, arms[arms.condition == "Original"])
    subsets = {"all": [effects], "without KIS": [effects[effects.condition != "KIS"]]}
    note = "One version, KIS, is far worse than the others and dominates r. See the scores without it."
    return compare(name, who, arms, subsets, [note, *_failures(arms)])


def upworthy(
    model: Model | None = None, sample: int = 50, participants: int = 0, seed: int = 0, prompts: Prompts | None = None
) -> Comparison:
    """Simulated visitors rate each headline in `sample` of the 1,814 tests."""
    who, arms = _public("upworthy", readings.upworthy, model, sample, participants, seed, prompts)
    note = "Predictions are ratings and real effects are click rates, so the slope also converts the units."
    return compare("upworthy", who, arms, {"all": drawn_contrasts(arms, seed)}, [note, *_failures(arms)])


def naep_items(
    model: Model | None = None, sample: int = 25, participants: int = 0, seed: int = 0, prompts: Prompts | None = None
) -> Comparison:
    """Simulated students answer `sample` items of each subject and grade."""
    who, arms = _public("naep_items", readings.naep, model, sample, participants, seed, prompts)
    means = arms.groupby("study", as_index=False)[["predicted", "mean", "variance"]].mean()
    effects = contrasts(arms, means.assign(condition="mean item"))
    effects["cluster"] = effects.condition  # Some items were set in two grades.
    subsets = {"all": [effects]} | {str(name): [part] for name, part in effects.groupby("study")}
    notes = [
        "An effect here is an item's share of right answers, minus the mean for its subject and grade.",
        f"Right answers: simulated students {arms.predicted.mean():.0%}, real ones {arms['mean'].mean():.0%}.",
    ]
    return compare("naep_items", who, arms, subsets, notes + _failures(arms))


def _public(
    name: str,
    read: Callable[[Path, int, int], tuple[pd.DataFrame, pd.DataFrame]],
    model: Model | None,
    sample: int,
    participants: int,
    seed: int,
    prompts: Prompts | None,
) -> tuple[str, Any]:
    """The model's name and the arms."""
    trials, real = read(fetch(name), whole("sample", sample, 1), seed)
    model = model or recorded_model(name)
    repeats = whole("participants", participants) or (1 if model.embedded else HOSTED_READERS)
    return model.name, _simulated(Participant(model, prompts or Prompts(), seed), trials, repeats).merge(real)


def _simulated(participant: Participant, trials: pd.DataFrame, repeats: int) -> Any:
    """Each arm's mean over its trials, so that a profile whose calls fail more often does not count for less."""
    outcomes = pd.DataFrame(participant.outcomes(list(trials.trial), repeats), index=trials.index, dtype=float)
    counts = {"answers": outcomes.notna().sum(axis=1), "missing": outcomes.isna().sum(axis=1)}
    groups = trials.assign(predicted=outcomes.mean(axis=1), **counts).groupby(["study", "condition"], sort=False)
    arms = groups.agg({"predicted": "mean", "answers": "sum", "missing": "sum"}).reset_index()
    for arm in arms.to_dict("records"):
        if arm["missing"] > arm["answers"]:
            raise ModelError(
                f"{arm['study']}, {arm['condition']}: {participant.model.name} gave no usable answer in "
                f"{arm['missing']} of {arm['missing'] + arm['answers']} calls. Run again, or choose another model."
            )
    return arms


def _failures(arms: Any) -> list[str]:
    missing = arms["missing"].sum()
    return [f"{missing} of the calls gave no usable answer. They are left out."] if missing else []
