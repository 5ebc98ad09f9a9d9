"""Where a trial stands, in figures and in plain words. Scores are in the trial's own units."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from pydantic import BaseModel

from ..runs.result import Gain
from .design import Design
from .forecast import ASSUMED, Forecast, forecast
from .oracle import hub_of
from .sampling import PRIOR_SD, conclude
from .sparing import exploration
from .stopping import least_lead, matched_lead
from .store import State


class Standing(BaseModel):
    """`gain` is over classmates on the control, with an interval that holds however often it is looked at."""

    worksheet: str
    assigned: int
    results: int
    mean: float | None
    gain: Gain | None
    predicted: float | None
    settled: bool


class Status(BaseModel):
    """`answer` is the best worksheet or all that beat the control. It never changes once it is given.

    `supported` says whether it would still be given on all the results that have come since.
    """

    verdict: Literal["running", "waiting", "decided", "undecided"]
    summary: str = ""
    notes: list[str] = []
    answer: list[str] | None
    hand_out: str | None
    decided_after: int | None
    supported: bool | None
    assigned: int
    results: int
    pending: int
    missing: int
    worksheets: list[Standing]
    forecast: Forecast
    design: Design


def describe(state: State, assigned: Sequence[int], reported: int) -> Status:
    design, tally, names = state.design, state.tally, state.design.worksheets
    look = conclude(design, tally, state.memory, state.random())
    low, high = design.bounds
    control = hub_of(look.evidence, "better")
    gain = -matched_lead(tally, control, design.shares)
    ends = least_lead(design, tally, control, on_hub=False), -least_lead(design, tally, control, on_hub=True)
    gains = np.concatenate([gain, *ends]).T * (high - low) + 0.0
    matched = (tally.matches[0, 0] > 0).all(1) & ~control[0]
    counts, scored = tally.count[0].sum(1), int(tally.count.sum())
    rows = [
        Standing(
            worksheet=name,
            assigned=assigned[arm],
            results=int(counts[arm]),
            mean=low + (high - low) * tally.total[0, arm].sum() / counts[arm] if counts[arm] else None,
            gain=Gain(**dict(zip(Gain.model_fields, gains[arm], strict=True))) if matched[arm] else None,
            predicted=low + (high - low) * design.prior[arm] @ design.shares if design.predicted else None,
            settled=bool(look.settled[0, arm]),
        )
        for arm, name in enumerate(names)
    ]
    answer, pending, full = state.answer, state.enrolled - reported, state.enrolled == design.cap
    still = np.flatnonzero(look.chosen[0]).tolist() == answer and bool(look.done[0])
    if design.sparing:  # Dropped worksheets stay dropped, so ask whether the survivor still leads.
        still = bool(tally.means()[0, state.hand_out, 0] >= tally.means().max())
    status = Status(
        verdict="decided" if answer is not None else "running" if not full else "waiting" if pending else "undecided",
        answer=None if answer is None else [names[arm] for arm in answer],
        hand_out=None if answer is None else names[state.hand_out],
        decided_after=state.decided_after,
        supported=None if answer is None else still,
        assigned=state.enrolled,
        results=scored,
        pending=pending,
        missing=reported - scored,
        worksheets=rows,
        forecast=forecast(design, tally, look),
        design=design,
    )
    seen = zip(design.groups, tally.count[0].sum(0), strict=False)
    unseen = [group for group, count in seen if design.grouped and scored and not count]
    return status.model_copy(update={"summary": _summary(status), "notes": _notes(status, unseen)})


def _summary(status: Status) -> str:
    design, ahead, control = status.design, status.forecast, status.design.worksheets[0]
    if status.answer is not None:
        if design.goal == "better":
            found = f"better than {control}: {', '.join(status.answer) or 'none of the others'}"
        else:
            found = f"{status.hand_out} is {'the leader' if design.method == 'commit' else 'the best worksheet'}"
        return f"Stop. Decided after {status.decided_after:,} results; {found}. New students get {status.hand_out}."
    if status.verdict == "waiting":
        return f"Undecided so far. The cap of {design.cap:,} is reached, with {status.pending:,} results to come."
    if status.verdict == "undecided":
        return f"Undecided. The cap of {design.cap:,} students was reached first. New students get {control}."
    gap = f"{(ASSUMED[1] - ASSUMED[0]) * (design.bounds[1] - design.bounds[0]):g}"
    leads = f"one worksheet leads the rest by {gap}" if design.goal == "best" else f"each beats {control} by {gap}"
    basis = {"results": "the results so far hold", "predictions": "the predictions are right", "assumption": leads}
    if ahead.students is None:
        outlook = f"the worksheets are too close to tell apart with {design.cap:,} students"
    else:
        outlook = f"it takes about {max(ahead.students, status.results + 1):,} students in all"
        if design.method != "even" and (ahead.students_even_split or 0) > 1.1 * ahead.students > status.results:
            outlook += f" (an even split: about {ahead.students_even_split:,})"
        if ahead.students > design.cap:
            outlook += f", which is over the cap of {design.cap:,}"
            outlook += "" if status.assigned else "; start again with a higher --cap"
    which = "the next" if status.assigned else "a"
    return f"Undecided so far; assign {which} class. If {basis[ahead.basis]}, {outlook}."


def _notes(status: Status, unseen: list[str]) -> list[str]:
    design, risk = status.design, f"{100 * status.design.delta:g}%"
    if design.method == "commit":
        notes = [f"The trial commits after {exploration(design):,} results per worksheet, with no bound on its error."]
    elif design.stopping == "matched":
        basis = " With groups, that is checked by simulation, not proved." if design.grouped else ""
        notes = [f"The chance of a wrong answer is at most {risk}, however often you look.{basis}"]
    else:
        proved = design.stopping == "provable" and not design.grouped and not design.scores
        proof = "" if proved else ", and even then it is not proved"
        notes = [f"This rule's error rate of {risk} needs all classes to be of the same level{proof}."]
    if len(status.answer or ()) > 1:
        notes.append(f"{status.hand_out} scored highest, but the trial did not test the winners against each other.")
    if status.supported is False:
        notes.append("Results recorded since the decision no longer support it as they did. Check the gains below.")
    if status.answer is None and unseen:
        notes.append(f"The trial cannot end without results from every group. None yet from: {', '.join(unseen)}.")
    if status.verdict == "running" and not design.sparing:
        notes.append(f"The trial ends as undecided if its cap of {design.cap:,} students does not settle it.")
    if design.scores and not status.results:
        notes.append(f"The forecast takes the scores' standard deviation to be {PRIOR_SD:g} of their range.")
    if status.missing > status.results / 10 > 0:
        notes.append("Many results are missing. If a worksheet itself makes students drop out, the answer is biased.")
    return notes
