"""How well scores of MRBench's replies agree with its labels. Every interval is clustered by dialogue."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ...scoring.tutor_replies import uncalibrated
from ...stats.bootstrap import cluster_interval, pearson
from ...stats.ppi import powered_mean
from ...stats.shares import Clusters, share_interval
from . import mrbench, tutoring
from .calibration import Calibrated
from .findings import TARGETS, Figures, Findings, accuracies, credit, triage_table

LABELLED_DIALOGUES = 50


def reproduce(targets: Sequence[float] = TARGETS, judge: str | None = None) -> Findings:
    """The calibrated judge on dialogues and tutors that it was not fitted on, beside the uncalibrated one.

    The default model's answers are recorded. `judge` names an embedded model to ask afresh.
    """
    replies = mrbench.replies()
    return _held_out(replies, tutoring.answers(replies, judge), targets)


def _held_out(replies: pd.DataFrame, answers: np.ndarray, targets: Sequence[float]) -> Findings:
    pairs = mrbench.pairs(replies)
    with threadpool_limits(1):  # numpy's threads and scipy's would wait on each other through 225 small fits.
        margin, score = tutoring.held_out(replies, pairs, answers)
    found = measure(replies, pairs, score, margin, targets)
    plain = measure(replies, pairs, uncalibrated(answers), targets=targets)
    found.facts["uncalibrated"] = plain.to_dict()
    found.intervals |= {f"uncalibrated_{name}": plain.intervals[name] for name in ("accuracy", "r")}
    found.notes.insert(1, "The judge is calibrated without the tested dialogue and without both compared tutors.")
    return found


def calibrate(judge: str | None = None) -> Calibrated:
    """A calibration of tutor replies, fitted on all of MRBench."""
    replies = mrbench.replies()
    answers = tutoring.answers(replies, judge)
    return Calibrated(tutoring.fitted(replies, answers, judge or "local"), _held_out(replies, answers, TARGETS))


def measure(
    replies: pd.DataFrame,
    pairs: pd.DataFrame,
    score: np.ndarray,
    margin: np.ndarray | None = None,
    targets: Sequence[float] = TARGETS,
) -> Findings:
    """Findings for a `score` per reply, and a `margin` per pair for its winner (by default, its lead in score)."""
    winner, loser, total = pairs["winner"].to_numpy(), pairs["loser"].to_numpy(), replies["total"].to_numpy()
    margin = np.asarray(score[winner] - score[loser] if margin is None else margin)
    clusters, length = Clusters(pairs["dialogue"].to_numpy()), replies["reply"].str.len().to_numpy()
    figures = accuracies(credit(margin), credit(length[winner] - length[loser]), clusters)
    figures["r"] = cluster_interval(lambda weights: pearson(score, total, weights), replies["dialogue"])
    figures["tutor_name"] = share_interval(credit(_name_margins(replies, pairs)), clusters)
    figures |= _best(replies.assign(score=score))

    dialogues = np.asarray(replies.assign(score=score).groupby("dialogue")[["total", "score"]].mean())
    labelled, rest = np.split(np.random.default_rng(0).permutation(dialogues), [LABELLED_DIALOGUES])
    figures["mean"], figures["people_alone"], worth = powered_mean(labelled[:, 0], labelled[:, 1], rest[:, 1])
    facts = {"pairs": len(pairs), "replies": len(replies), "dialogues": len(dialogues), "worth": worth}
    facts["true_mean"] = float(dialogues[:, 0].mean())
    notes = [
        f"{len(pairs):,} pairs of {len(replies):,} replies in {len(dialogues)} dialogues. r is with the summed labels.",
        "Agreement among raters is unknown: each reply has one set of labels.",
        "The judge scores each reply alone, so it has no position bias.",
        f"The means are of the summed labels, from {len(labelled)} random dialogues, which with the judge count as "
        f"{worth:.0f}. Over all dialogues the mean is {facts['true_mean']:.2f}.",
    ]
    return Findings(figures, facts, {"triage": triage_table(margin, clusters, targets)}, notes)


def _name_margins(replies: pd.DataFrame, pairs: pd.DataFrame) -> np.ndarray:
    """The winner's log odds from the two tutors' names alone, in five folds of dialogues."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import GroupKFold, cross_val_predict

    names = pd.get_dummies(replies["tutor"]).to_numpy(float)
    lead = names[pairs["winner"]] - names[pairs["loser"]]
    both_ways, won, groups = np.vstack([lead, -lead]), np.repeat([1, 0], len(lead)), np.tile(pairs["dialogue"], 2)
    model, folds = LogisticRegression(fit_intercept=False), GroupKFold(5)
    margins = cross_val_predict(model, both_ways, won, groups=groups, cv=folds, method="decision_function")
    return np.asarray(margins)[: len(lead)]


def _best(replies: pd.DataFrame) -> Figures:
    """How often a conversation's top-scored reply has its highest summed labels, and by how much it falls short."""
    top = replies.groupby("conversation")[["total", "score"]].transform("max")
    table = replies.assign(short=top["total"] - replies["total"], best=top["total"] == replies["total"])
    figures: Figures = {}
    for name, picks in {"": table.loc[table["score"] == top["score"]], "_at_random": table}.items():
        means = picks.groupby(["dialogue", "conversation"])[["best", "short"]].mean()
        best, short = means.to_numpy().T
        dialogue = means.index.get_level_values("dialogue").to_numpy()
        figures[f"same_best{name}"] = share_interval(best, Clusters(dialogue))
        figures[f"label_loss{name}"] = cluster_interval(partial(np.average, short, None), dialogue)
    return figures
