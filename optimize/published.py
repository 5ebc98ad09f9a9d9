"""The loop of He-Yueya, Goodman and Brunskill (2024), for replication. It has no controls, gates or margin.

It searches on half the post-test, so that its winner can be confirmed on the other half like any other.
"""

from ..agents.examiner import ITEMS
from ..agents.published import PublishedActor
from ..lessons import Lesson
from ..runs.result import Draft
from ..scoring.judge import class_mean
from . import engine
from .confirm import Confirmation
from .groundwork import Fitness
from .outcome import Outcome
from .studio import Studio

STEPS, DRAFTS, REPEATS = 19, 3, 3


def full_cost(lesson: Lesson) -> int:
    items = len(lesson.items) or ITEMS
    searched = items // 2 or 1  # as `split` deals them
    judged = len(lesson.personas) * REPEATS * ((1 + STEPS * DRAFTS) * searched + 2 * (items - searched))
    return judged + STEPS * DRAFTS + (0 if lesson.items else ITEMS)


def rehearse(studio: Studio) -> Outcome:
    meter, original, shares = studio.meter, studio.lesson.worksheet, studio.lesson.shares
    held = [case for case in studio.cases if case not in studio.search_cases]
    each, reserve = REPEATS * len(studio.search_cases), 2 * REPEATS * len(held)
    memory: dict[str, float] = {}
    drafts: list[Draft] = []

    def remember(texts: list[str]) -> None:
        studio.score([(text, case) for text in texts for case in studio.search_cases * REPEATS], "search")
        for text in texts:
            if (
                mean := class_mean([one for one in studio.judge.judgments if one.worksheet == text], shares)
            ) is not None:
                memory[text] = mean

    stopped = f"all {STEPS} steps were taken"
    for step in range(STEPS):
        judgments = (DRAFTS + (step == 0)) * each + reserve
        if judgments + DRAFTS > meter.left or not meter.has_time(judgments, DRAFTS):
            stopped = f"calls or time ran out after {step} steps; all {STEPS} need {full_cost(studio.lesson)} calls"
            break
        if step and not studio.affords(judgments, DRAFTS):
            stopped = f"the money allowed was used after {step} steps"
            break
        if step == 0:
            remember([original])
        with meter.step("rewriting", DRAFTS):
            texts = studio.agent(PublishedActor).write(memory, range(step * DRAFTS, (step + 1) * DRAFTS))
        remember([text for text in texts if text])
        for text in texts:
            rejected = None if text else "the reply holds no complete worksheet"
            drafts.append(
                Draft(
                    number=len(drafts) + 1,
                    parent=0,
                    change="Write a new worksheet",
                    why="",
                    text=text,
                    rejected=rejected,
                )
            )

    frozen = max((text for text in memory if text != original), key=memory.__getitem__, default=None)
    gain, personas = None, {}
    if frozen and held:
        confirmation = Confirmation(held, dict(shares.items()), reserve)
        gain, personas = confirmation.conclude(studio.score(confirmation.jobs(original, frozen), "confirm"))
    start = memory.get(original, 0.0)
    judged = [engine.Draft(text, 0, round(mean - start, 4), 0.0, each) for text, mean in memory.items()]
    found = engine.decide(original, frozen, gain, personas, meter.calls, 0.0, stopped, judged)
    return Outcome(Fitness([], margin=0.0), drafts, found, [])
