"""Records of "test again or decide", as a tree of the answers seen so far."""

from collections import Counter, defaultdict

import numpy as np

from ..lessons.frames import Column, Source, read_table, reject
from .bounded import FAIL, PASS, TEST, Policy
from .tutor_logs import CORRECT, ORDER, in_order, marks, names

COLUMNS = ORDER | {
    "case": Column(aliases=names("case_id episode episode_id student student_id user_id")),
    "action": Column(aliases=names("decision choice")),
    "answer": Column(blank=True, aliases=names("observation correct") + CORRECT),
    "judge": Column(required=False, aliases=names("teacher teacher_id judge_id rater model agent"), default=""),
}
WORDS = {
    TEST: ["test", "test again", "retest", "continue", "monitor"],
    PASS: ["pass", "positive", "mastered"],
    FAIL: ["fail", "negative", "not mastered"],
}
MOST_TESTS, MOST_JUDGES = 200, 100


class Decisions:
    """One judge's cases. Each is its tests' answers, as bytes, and its verdict, or None if it was left open.

    `counts` has a row for each action, and a column for each distinct history of answers.
    """

    def __init__(self, cases: list[tuple[bytes, int | None]]) -> None:
        self.cases = len(cases)
        taken: dict[bytes, list[int]] = defaultdict(lambda: [0, 0, 0])
        for (answers, verdict), copies in Counter(cases).items():
            for seen in range(len(answers)):
                taken[answers[:seen]][TEST] += copies
            if verdict is not None:
                taken[answers][verdict] += copies
        histories = sorted(taken, key=lambda history: (len(history), history))
        place = {history: index for index, history in enumerate(histories)}
        self.counts = np.array([taken[history] for history in histories]).T
        self._parents = np.array([place[history[:-1]] for history in histories])
        self._correct = np.array([history.endswith(b"\1") for history in histories])
        depths = np.flatnonzero(np.diff([len(history) for history in histories])) + 1
        self._levels = np.split(np.arange(len(histories)), depths)[1:]

    def expected(self, policy: Policy, prior: float) -> np.ndarray:
        """The logarithms of the `counts` that the policy would give on average."""
        beliefs = np.full(len(self._parents), prior)
        for level in self._levels:
            beliefs[level] = policy.update(beliefs[self._parents[level]], self._correct[level])
        return policy.log_chances(beliefs) + np.log(self.counts.sum(axis=0))


def read_decisions(records: Source) -> tuple[dict[str, Decisions], list[str]]:
    """Each judge's decisions, and notes for the user."""
    frame = read_table(records, COLUMNS)
    reject(frame, frame["judge"].factorize()[0] >= MOST_JUDGES, f"over {MOST_JUDGES} judges; split the table")
    order, starts, notes = in_order(frame, ["judge", "case"])
    frame, ends = frame.iloc[order], np.r_[starts[1:], len(order)]
    codes = {word: action for action, words in WORDS.items() for word in words}
    actions = frame["action"].str.lower().str.replace("_", " ").map(codes).to_numpy(float)
    reject(frame, np.isnan(actions), "the action is '{action}'; write test, pass or fail")
    testing, correct = actions == TEST, marks(frame, "answer")
    reject(frame, testing & np.isnan(correct), "a test's answer is '{answer}'; write 1 if it was right and 0 if wrong")
    reject(frame, ~testing & ~np.isnan(correct), "a verdict has an answer; put each answer on the row of its test")
    turn = np.arange(len(order)) - np.repeat(starts, ends - starts)
    reject(frame, (turn > 0) & ~np.roll(testing, 1), "case {case} goes on after its verdict; give each case its own id")
    reject(frame, turn > MOST_TESTS, f"case {{case}} is over the limit of {MOST_TESTS} tests; check the case column")
    answers, cases = (correct == 1).tobytes(), defaultdict(list)
    for judge, start, end in zip(frame["judge"].iloc[starts], starts, ends, strict=True):
        decided = not testing[end - 1]
        cases[judge].append((answers[start : end - decided], int(actions[end - 1]) if decided else None))
    return {judge: Decisions(cases[judge]) for judge in sorted(cases)}, notes
