"""The embedded judge's narrow questions about a tutor's reply to a student's mistake."""

import re
from collections.abc import Sequence

import numpy as np

from ..agents.evaluator import Evaluator
from ..lessons import Lesson
from ..llm import Model, ModelError

QUESTIONS = ("guides", "prompts", "quality", "move")
# How likely each word is to come next tells far more than Yes against No, and costs no further call.
WORDS = tuple(
    """Yes No good excellent poor wrong helpful vague specific clear confusing correct incorrect relevant irrelevant
    misleading encouraging constructive effective appropriate incomplete generic direct brief long positive supportive
    accurate polite off not too somewhat mostly very unclear insufficient thorough asks gives provides explains praises
    ignores repeats suggests guides prompts encourages invites points identifies addresses acknowledges confirms agrees
    misses fails does lacks states tells shows reminds hints questions checks changes moves introduces offers starts
    notices highlights challenges directs focuses assumes seems contains simply just correctly incorrectly directly
    gently effectively solves calculates summarizes""".split()  # noqa: SIM905
)


def read(exchanges: Sequence[tuple[str, str]], model: Model) -> np.ndarray:
    """For each (conversation, reply), question and word: the log probability that the answer starts with it."""
    questions = [
        {"history": _tidy(history), "reply": _tidy(reply), "ask": ask}
        for history, reply in exchanges
        for ask in QUESTIONS
    ]
    if not model.embedded:
        raise ModelError(f"{model.name}: tutor replies are judged from token probabilities; use an embedded model.")
    found = Evaluator(model, Lesson(title="Tutoring", worksheet="")).weigh("judge_reply", questions, "score", WORDS)
    if not all(found):
        raise ModelError(f"{model.name} could not read every conversation; choose a model with a longer context.")
    return np.reshape(found, (len(exchanges), len(QUESTIONS), len(WORDS)))


def uncalibrated(answers: np.ndarray) -> np.ndarray:
    """The log odds that the reply points to the mistake, plus those that it asks the student to try something."""
    return (answers[:, :2, 0] - answers[:, :2, 1]).sum(axis=1)


def traits(exchanges: Sequence[tuple[str, str]], answers: np.ndarray) -> dict[str, np.ndarray]:
    """What a calibration weighs: the model's answers, and a few counts of what the reply takes up."""
    relative = answers - answers.mean(axis=2, keepdims=True)
    counts = [_counts(*exchange) for exchange in exchanges]
    return (
        {"uncalibrated": uncalibrated(answers)}
        | {name: np.log1p([row[name] for row in counts]) for name in counts[0]}
        | {f"{ask}: {word}": relative[:, i, j] for i, ask in enumerate(QUESTIONS) for j, word in enumerate(WORDS)}
    )


def _counts(history: str, reply: str) -> dict[str, int]:
    (said, given), (words, numbers) = (
        [set(re.findall(pattern, text.lower())) for pattern in (r"[a-z]{4,}", r"\d+(?:\.\d+)?")]
        for text in (history, reply)
    )
    return {
        "length": len(reply),
        "asks": "?" in reply,
        "old words": len(words & said),
        "new words": len(words - said),
        "old numbers": len(numbers & given),
        "new numbers": len(numbers - given),
    }


def _tidy(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
