"""Fit a calibration to people's votes, and measure it on worksheets that it was not fitted on."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.model_selection import KFold

from ...lessons import LessonError, load_lesson
from ...lessons.frames import Source
from ...runs.folder import RunFolder
from ...scoring.calibration import Calibration, Subject, Term, traits
from .agreement import compare
from .choices import fit_choices
from .findings import Findings
from .scores import read_scores
from .votes import read_votes

MIN_WORKSHEETS = 6
PENALTIES = (0.3, 1, 3, 10, 30, 100, 1e6)  # the last leaves the judge as it is
LEAST_WORTH = 1 / 3  # where people ignore the judge, traits may spread the scores three times as far as it does


class Calibrated(NamedTuple):
    calibration: Calibration
    findings: Findings


def calibrate(votes: Source, scores: Source, judge: str | None = None) -> Calibrated:
    """`judge` names the model that made a table of scores (default: local); a run folder knows its own.

    The findings are those of `compare` for held-out calibrated scores, with `uncalibrated_accuracy` and `_r` added.
    """
    table, sheets = read_votes(votes), read_scores(scores)
    plain, people = compare(table, sheets), fit_choices(table, sheets)
    source, sheets = sheets.attrs["source"], sheets.iloc[people.rows]
    score = sheets["score"].to_numpy()
    if len(sheets) < MIN_WORKSHEETS:
        raise LessonError(f"{source}: {len(sheets)} worksheets have votes; a calibration needs {MIN_WORKSHEETS}.")
    if np.ptp(score) > 1:
        raise LessonError(f"{source}: these are not lessonlab's scores, which run from 0 to 1; use `lessonlab score`.")
    if not isinstance(scores, pd.DataFrame) and (folder := RunFolder.find(scores)).path.is_dir():
        judge = _run_judge(folder, judge)
    rows = [traits(text) for text in _texts(sheets, source)]
    liked = people.fit.values * score.std() / people.fit.values.std()

    def fitted(kept: np.ndarray) -> Calibration:
        """First find what a point of score is worth to people, so that each trait's worth can be given in points."""
        known, name, ridge = pd.DataFrame(rows).iloc[kept], judge or "local", RidgeCV(PENALTIES)
        free = 1e4 / score.std()  # so large a column is not penalised
        fit("worksheets", name, known, liked[kept], ridge, controls=free * score[kept, None])
        worth = max(free * np.asarray(ridge.coef_)[-1], LEAST_WORTH)
        return fit("worksheets", name, known, (liked / worth - score)[kept], ridge)

    held_out = score.astype(float)
    for kept, left in KFold(min(len(rows), 10), shuffle=True, random_state=0).split(score):
        without = fitted(kept)
        held_out[left] += [without.shift(rows[index]) for index in left]
    found = compare(table, sheets.assign(score=held_out))
    found.intervals |= {f"uncalibrated_{name}": plain.intervals[name] for name in ("accuracy", "r")}
    found.notes.insert(1, "Each worksheet is scored by a calibration that was fitted without it.")
    return Calibrated(fitted(np.arange(len(rows))), found)


def fit(
    subject: Subject,
    judge: str,
    table: pd.DataFrame,
    target: np.ndarray,
    ridge: Ridge | RidgeCV,
    scales: np.ndarray | float = 1.0,
    controls: np.ndarray | None = None,
) -> Calibration:
    """Regress `target` on the table's columns, each standardised to its scale: a larger one is penalised less.

    `controls` are further columns that take part in the fit only, so that no trait stands in for them.
    """
    values = table.to_numpy(float)
    mean, spread = values.mean(axis=0), np.where(np.ptp(values, axis=0) > 0, values.std(axis=0), np.inf) / scales
    columns = (values - mean) / spread
    weights = np.asarray(ridge.fit(columns if controls is None else np.hstack([columns, controls]), target).coef_)
    terms = zip(table.columns, weights[: len(mean)] / spread, mean, values.min(axis=0), values.max(axis=0), strict=True)
    return Calibration(
        subject=subject,
        judge=judge,
        terms={name: Term(weight=weight, mean=mean, low=low, high=high) for name, weight, mean, low, high in terms},
    )


def _run_judge(folder: RunFolder, named: str | None) -> str:
    settings = folder.plan().settings
    if settings.calibration or settings.protocol != "lessonlab":
        raise LessonError(f"{folder.path}: its scores are not the plain judge's; use a table from `lessonlab score`.")
    if named not in (None, settings.judge):
        raise LessonError(f"{folder.path}: its judge was {settings.judge}, not {named}; leave --judge out.")
    return settings.judge


def _texts(sheets: pd.DataFrame, source: str) -> list[str]:
    """From the table, or else from the files that it names."""
    if "text" in sheets and all(sheets["text"]):
        return list(sheets["text"])
    try:
        return [load_lesson(name, allow_blank=True).worksheet for name in sheets["worksheet"]]
    except LessonError as error:
        raise LessonError(
            f"{source}: a calibration needs a text column, or worksheets named by file. {error}"
        ) from None
