"""Calibrate the judge on MRBench, and score each reply with a calibration that saw neither its dialogue nor its tutor.

`python -m lessonlab.evals.human.tutoring` records the default model's answers again.
"""

from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge

from ...lessons.files import DATA
from ...llm import Model
from ...scoring import tutor_replies
from ...scoring.calibration import Calibration
from . import mrbench
from .calibration import fit

RECORDED = DATA / "mrbench.npz"
STEP = -0.125  # a log probability is kept as one byte, in steps of this size
FOLDS = 5
# Prior deviations, in label points, of the weight of each kind of trait and of a tutor's own style.
OVERALL, COUNT, WORD, TUTOR = 1.0, 0.18, 0.05, 0.2


def answers(replies: pd.DataFrame, judge: str | None = None) -> np.ndarray:
    """What `tutor_replies.read` gives for each reply: as recorded, unless `judge` names a model to ask."""
    return STEP * (_asked(replies, judge) if judge else np.load(RECORDED)["answers"][replies.index])


def fitted(replies: pd.DataFrame, answers: np.ndarray, judge: str) -> Calibration:
    """A calibration whose `shift` is a reply's summed labels, less their mean."""
    return _fit(replies, _traits(replies, answers), judge)


def held_out(replies: pd.DataFrame, pairs: pd.DataFrame, answers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each pair's margin for its winner, fitted without both its tutors, and each reply's score, without its own."""
    traits, fold = _traits(replies, answers), replies["dialogue"].to_numpy() % FOLDS
    columns, sides = {str(name): traits[name].to_numpy() for name in traits}, pairs[["winner", "loser"]].to_numpy()
    margin, score = np.zeros(len(pairs)), np.zeros(len(replies))
    for tutors in combinations_with_replacement(replies["tutor"].unique(), 2):
        theirs = replies["tutor"].isin(tutors).to_numpy()
        for tested in (fold == number for number in range(FOLDS)):
            known, unseen = ~theirs & ~tested, theirs & tested
            scores = np.full(len(replies), np.nan)
            calibration = _fit(replies.loc[known], traits.loc[known], "")
            scores[unseen] = calibration.shift({name: column[unseen] for name, column in columns.items()})
            if tutors[0] == tutors[1]:
                score[unseen] = scores[unseen] + replies["total"][known].mean()
            else:
                both = unseen[sides].all(axis=1)
                margin[both] = scores[sides[both]] @ [1, -1]
    return margin, score


def _exchanges(replies: pd.DataFrame) -> list[tuple[str, str]]:
    return list(zip(replies["history"], replies["reply"], strict=True))


def _asked(replies: pd.DataFrame, judge: str) -> np.ndarray:
    return np.round(tutor_replies.read(_exchanges(replies), Model(judge)) / STEP).clip(0, 255).astype(np.uint8)


def _traits(replies: pd.DataFrame, answers: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(tutor_replies.traits(_exchanges(replies), answers))


def _fit(replies: pd.DataFrame, traits: pd.DataFrame, judge: str) -> Calibration:
    scales = np.array(
        [WORD if ":" in name else OVERALL if name == "uncalibrated" else COUNT for name in traits.columns]
    )
    tutors = TUTOR * pd.get_dummies(replies["tutor"]).to_numpy(float)
    return fit("tutor replies", judge, traits, replies["total"].to_numpy(float), Ridge(), scales, tutors)


if __name__ == "__main__":
    np.savez_compressed(RECORDED, answers=_asked(mrbench.replies(), "local"))
