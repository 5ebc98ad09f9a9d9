"""Where a new hint is worth most: Expected Local Improvement (Mandel, Liu, Brunskill and Popović 2017)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import betaincinv

from ..lessons import LessonError
from ..lessons.frames import Column, Source, numbers, read_table, reject
from .tutor_logs import CORRECT, MARKS, names

COLUMNS = {
    "step": Column(required=False, aliases=names("step_name step_id state state_id")),
    "problem": Column(required=False, aliases=names("problem_name problem_id item item_id")),
    "hint": Column(blank=True, aliases=names("hint_text hint_id hint_name")),
    "correct": Column(blank=True, aliases=names("next_correct successes solved reward score") + CORRECT),
    "shown": Column("number", required=False, aliases=names("times_shown visits uses trials count n")),
    "question": Column(required=False, blank=True, aliases=names("question_text problem_text step_text"), default=""),
    "answer": Column(required=False, blank=True, aliases=names("correct_answer key"), default=""),
}
REQUESTS = 20
RULES = {"busiest": "Busiest first", "random": "At random", "eli": "ELI", "eli_by_visits": "ELI × share of visits"}


@dataclass(frozen=True)
class Step:
    """`value` is the best success rate seen, and `optimistic` the most that any of the step's hints may yet prove."""

    step: str
    visits: int
    hints: list[str]
    value: float | None
    optimistic: float
    eli: float
    eli_by_visits: float
    question: str
    answer: str


@dataclass(frozen=True)
class HintRanking:
    """`comparison` holds each rule's simulated success rate, over all visits, after 0, 1, 2... new hints."""

    steps: list[Step]
    ranked_by: str
    comparison: dict[str, list[float]]


def eli(value: Any, hints: Any) -> Any:
    """The room above a step's value, times the chance that one more hint beats those written so far."""
    return (1 - value) / (hints + 2)


def rank_hints(table: Source, by_visits: bool = False) -> HintRanking:
    """`table` has a row for each time that a hint was shown, or for each hint with the count `shown`."""
    frame = _read(table)
    hints: Any = frame.groupby(["step", "hint"], as_index=False)[["correct", "shown"]].sum()
    right, wrong = hints["correct"].to_numpy(), (hints["shown"] - hints["correct"]).to_numpy()
    hints["value"] = hints["correct"] / hints["shown"]
    # Clopper and Pearson's upper bound: a hint that is merely untested asks for no rival.
    hints["optimistic"] = np.where(wrong > 0, betaincinv(right + 1, wrong, 0.95), 1)
    steps = hints.groupby("step").agg(visits=("shown", "sum"), value=("value", "max"), optimistic=("optimistic", "max"))
    written = hints[hints["hint"] != ""].groupby("step")["hint"].agg(list)
    steps["hints"] = [written.get(step, []) for step in steps.index]
    counts, shares = steps["hints"].map(len).to_numpy(), (steps["visits"] / steps["visits"].sum()).to_numpy()
    steps["eli"] = eli(steps["optimistic"], counts)
    steps["eli_by_visits"] = steps["eli"] * shares
    for column in ("question", "answer"):
        steps[column] = frame[frame[column] != ""].groupby("step")[column].first().reindex(steps.index, fill_value="")

    rng, runs = np.random.default_rng(0), int(np.clip(10**6 // len(hints), 5, 4000))
    firsts = np.flatnonzero(~hints["step"].duplicated())
    values = np.maximum.reduceat(rng.beta(right + 1, wrong + 1, (runs, len(hints))), firsts, axis=1)
    comparison = compare_rules(values, steps["optimistic"].to_numpy(), counts, shares, REQUESTS, rng)

    rule = "eli_by_visits" if by_visits else "eli"
    ranked = steps.sort_values([rule, "visits"], ascending=False).astype({"visits": int}).reset_index()
    rows = ranked.astype(object).where(ranked.notna(), None).to_dict("records")
    return HintRanking([Step(**row) for row in rows], rule, comparison)


def compare_rules(
    values: np.ndarray, seen: np.ndarray, hints: np.ndarray, shares: np.ndarray, requests: int, rng: np.random.Generator
) -> dict[str, list[float]]:
    """The mean of the steps' best hints, weighted by `shares`, as each rule asks for hints of Uniform(0, 1) quality.

    `values` has each step's true value, a row for each run. The rules see only `seen`, and each new hint's quality.
    """
    runs = np.arange(len(values))
    qualities, curves = rng.random((requests, len(runs))), {}
    for rule in RULES:
        true, known, counts = (np.broadcast_to(start, values.shape).copy() for start in (values, seen, hints))
        curve = [true.mean(axis=0) @ shares]
        for quality in qualities:
            if rule == "busiest":
                asked = runs, np.argmax(shares)
            elif rule == "random":
                asked = runs, rng.integers(len(shares), size=len(runs))
            else:
                asked = runs, np.argmax(eli(known, counts) * (1 if rule == "eli" else shares), axis=1)
            true[asked], known[asked] = np.maximum(true[asked], quality), np.maximum(known[asked], quality)
            counts[asked] += 1
            curve.append(true.mean(axis=0) @ shares)
        curves[rule] = np.round(curve, 4).tolist()
    return curves


def _read(table: Source) -> Any:
    frame: Any = read_table(table, COLUMNS)
    source = frame.attrs["source"]
    if "problem" in frame:
        # A step's name is unique only within its problem.
        frame["step"] = frame["problem"] + " / " + frame["step"] if "step" in frame else frame["problem"]
    if "step" not in frame:
        raise LessonError(f"{source}: no column is named 'step'; the header row needs step, hint, correct.")
    counted = "shown" in frame
    frame["shown"] = frame.get("shown", 1)
    shown, typed = frame["shown"], frame["correct"]
    reject(frame, ~shown.between(0, 1e12) | (shown % 1 != 0), "shown is {shown}; give a whole number, 0 or more")
    reject(frame, (typed == "") & (shown > 0), "correct is empty; fill it in or delete the row")
    frame["correct"] = typed.str.lower().replace(MARKS | {"": "0"})
    frame["correct"] = correct = numbers(frame, "correct", blank=False)
    if counted:
        wrong = ~correct.between(0, shown) | (correct % 1 != 0) | typed.str.endswith("%")
        reject(frame, wrong, "correct must count the successes among those shown; give a whole number up to {shown}")
    else:
        reject(frame, ~correct.between(0, 1), "correct is {correct}; give 0 to 1, or add a column 'shown' for counts")
    if not shown.any():
        raise LessonError(f"{source}: no hint has been shown yet; gather some outcomes first.")
    return frame
