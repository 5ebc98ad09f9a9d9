"""From a practice log: when to stop practising each skill, and which skills' content teaches nothing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..lessons import LessonError
from ..lessons.frames import Column, Source, read_table, reject
from ..stats.intervals import Interval
from .bayesopt import ThresholdSearch
from .stopping_rules import COST, MOST_PROBLEMS, Rule, Rules
from .tracing import LEARN, PRIOR, Tracing, TracingFit
from .tutor_logs import CORRECT, ORDER, in_order, marks, names

COLUMNS = ORDER | {
    "student": Column(aliases=names("student_id user_id anon_student_id studentid userid user learner learner_id")),
    "skill": Column(aliases=names("skill_name skill_id kc kc_(default) kc(default) kc_id knowledge_component concept")),
    "correct": Column(aliases=CORRECT),
}
MOST_SKILLS, LONGEST_PRACTICE = 2000, 50
SOME_LEARNING, LITTLE_LEARNING = 0.01, 0.03
MOSTLY_KNOWN, SURELY_KNOWN = 0.8, 0.6
FEWEST_STUDENTS, FEWEST_TO_FLAG, EARLY = 10, 20, 20
HIGH_SLIP = 0.2
USUAL_THRESHOLD, EVALUATIONS = 0.95, 12

Verdict = Literal["teaches", "teaches_nothing", "already_known", "too_little_data"]


@dataclass(frozen=True)
class Skill:
    """`learn` is the learning rate's 95% interval. `usual` stops at 0.95. With too little data there are no rules."""

    skill: str
    students: int
    answers: int
    verdict: Verdict
    reading: str
    model: Tracing
    learn: Interval
    rule: Rule | None
    usual: Rule | None


@dataclass(frozen=True)
class Practice:
    """`flagged` names the skills whose content teaches nothing."""

    skills: list[Skill]
    flagged: list[str]
    cost: float
    most_problems: int
    notes: list[str]


def practice(log: Source, cost: float = COST, most_problems: int = MOST_PROBLEMS) -> Practice:
    """`log` has a row for each answer. `cost` is the post-test score that one problem's time is worth."""
    if not 0 <= cost <= 1:
        raise LessonError(f"A problem's cost is {cost}; give a share of the post-test from 0 to 1, such as {COST}.")
    if not 1 <= most_problems <= LONGEST_PRACTICE:
        raise LessonError(f"The most problems is {most_problems}; give a number from 1 to {LONGEST_PRACTICE}.")
    sequences, notes = _read(log)
    skills = [_skill(name, answers, cost, most_problems) for name, answers in sequences.items()]
    flagged = [skill.skill for skill in skills if skill.verdict == "teaches_nothing"]
    return Practice(skills, flagged, cost, most_problems, notes)


def diagnose(sequences: Sequence[bytes]) -> tuple[Verdict, Tracing, Interval]:
    """One skill's verdict, model and learning rate, from its students' answers."""
    fit = TracingFit(sequences)
    learn, verdict = fit.interval(LEARN), "too_little_data"
    if (students := sum(len(answers) > 1 for answers in sequences)) >= FEWEST_STUDENTS:
        if fit.model.prior >= MOSTLY_KNOWN and fit.interval(PRIOR).low >= SURELY_KNOWN:
            verdict = "already_known"
        elif learn.low >= SOME_LEARNING:
            verdict = "teaches"
        elif learn.high < LITTLE_LEARNING and students >= FEWEST_TO_FLAG:
            verdict = "teaches_nothing"
    if max(map(len, sequences)) > EARLY:
        # A few stuck students with very long records can outweigh a class that learns at once.
        early = diagnose([answers[:EARLY] for answers in sequences])
        if early[2].low > learn.high or early[0] in {"teaches", "already_known"} - {verdict}:
            return early
    return verdict, fit.model, learn


def _skill(name: str, sequences: list[bytes], cost: float, most_problems: int) -> Skill:
    verdict, model, learn = diagnose(sequences)
    rule = usual = None
    if verdict != "too_little_data":
        rules, search = Rules(model, cost, most_problems), ThresholdSearch(noisy=False)
        usual = rules(USUAL_THRESHOLD)
        for threshold in (0, USUAL_THRESHOLD):
            search.tell(threshold, rules(threshold).reward)
        while len(search.told) < EVALUATIONS:
            search.tell(threshold := search.ask(), rules(threshold).reward)
        rule = rules(search.best())
    reading = _reading(verdict, model, learn, rule)
    return Skill(name, len(sequences), sum(map(len, sequences)), verdict, reading, model, learn, rule, usual)


def _reading(verdict: Verdict, model: Tracing, learn: Interval, rule: Rule | None) -> str:
    if rule is None:
        return "Too little data to say whether it teaches. Keep your rule, and log several answers from more students."
    if verdict == "teaches_nothing":
        return (
            f"It teaches nothing, or next to nothing: at most {learn.high:.1%} of the students who lack the skill "
            "learn it from a problem. Rewrite the content with: lessonlab optimize WORKSHEET"
        )
    advice = (
        f"Stop when the chance of mastery reaches {rule.threshold:g}, after {rule.problems:.1f} problems on average."
        if rule.problems
        else "More practice costs more time than it gains."
    )
    if model.slip > HIGH_SLIP:
        advice += f" Even those who seem to know it get {model.slip:.0%} wrong; check the problems and their answers."
    if verdict == "already_known":
        return f"About {model.prior:.0%} of students know it before they practise. {advice}"
    return f"Each problem teaches {learn.low:.0%} to {learn.high:.0%} of the students who lack the skill. {advice}"


def _read(log: Source) -> tuple[dict[str, list[bytes]], list[str]]:
    frame = read_table(log, COLUMNS)
    correct = marks(frame, "correct")
    reject(frame, np.isnan(correct), "correct is '{correct}'; write 1 for a right answer and 0 for a wrong one")
    reject(
        frame,
        frame["skill"].factorize()[0] >= MOST_SKILLS,
        f"over the limit of {MOST_SKILLS:,} skills; check that the column names skills, not problems, or split the log",
    )
    order, starts, notes = in_order(frame, ["skill", "student"])
    answers, sequences = correct[order].astype(np.uint8).tobytes(), defaultdict(list)
    for skill, start, end in zip(frame["skill"].iloc[order[starts]], starts, [*starts[1:], None], strict=True):
        sequences[skill].append(answers[start:end])
    # Sorted, so that the order of the rows cannot change a single digit.
    return {skill: sorted(sequences[skill]) for skill in sorted(sequences)}, notes
