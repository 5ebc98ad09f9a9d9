"""The rewriting loop: test the judge, then propose, gate, score, keep and confirm."""

from dataclasses import replace

from ..lessons import parse
from ..scoring.controls import SMALLEST_GAIN
from ..scoring.narrow import WEIGHTS
from .answers import complete_key, key_calls
from .engine import Engine, Judge, Propose, SearchResult, decide
from .groundwork import Fitness, solve_problems, test_judge
from .meter import OutOfTime
from .outcome import Outcome
from .studio import Studio
from .writers import COST, Writers

BUDGET = 600
WIDTH = 3  # drafts written at once
SCORES = 24  # judgments that a new draft may need
EMBEDDED_DRAFTS = 15  # the embedded model's calls are free, but its minutes are not


def rehearse(studio: Studio) -> Outcome:
    outcome = _improve(studio)
    return replace(outcome, key=complete_key(studio, outcome.best and outcome.best.text))


def most_drafts(studio: Studio) -> int | None:
    return EMBEDDED_DRAFTS if studio.writer.embedded or studio.judge.deterministic else None


def _improve(studio: Studio) -> Outcome:
    meter, original = studio.meter, studio.lesson.worksheet
    most = most_drafts(studio)
    meter.interrupts = True
    try:
        solve_problems(studio)
        if not studio.can_change():
            return Outcome(Fitness([], untested=_why_no_change(studio)), [], None, [])
        fitness = test_judge(studio, most or max(WIDTH, meter.budget // 20))
    except OutOfTime:
        fitness = Fitness([], untested="time ran out before the judge was tested")
    writers = Writers(studio)
    if not fitness.passed:
        # The judge cannot rank drafts, but the author still gets one that passed the gates.
        meter.interrupts, hurried = False, not meter.has_time(rewrites=COST * WIDTH)
        writers.propose(original, 1 if hurried else min(WIDTH, meter.left // COST), {}, free=hurried)
        return Outcome(fitness, writers.drafts, None, writers.untried(original, {}))

    engine = Engine(
        original,
        studio.cases,
        budget=meter.left - key_calls(studio),
        rewrite_cost=COST,
        seed=studio.settings.seed,
        weights=studio.lesson.shares,
        margin=fitness.margin,
        held_out=[item.id for item in studio.held_out],
        width=WIDTH,
        max_rewrites=most,
        deterministic=studio.judge.deterministic,
    )
    try:
        found = _search(studio, engine, writers)
    except OutOfTime:
        gains = {text: gain for text, gain in _gains(engine).items() if text != original}
        leader = max(gains, key=gains.__getitem__, default=None)
        found = decide(original, leader, None, {}, meter.calls, fitness.margin, "time ran out", engine.drafts())
    return Outcome(fitness, writers.drafts, found, writers.untried(found.frozen or original, _gains(engine)))


def _why_no_change(studio: Studio) -> str:
    if studio.settings.purpose != "practice" and studio.writer.embedded:
        return (
            "the embedded model adds only examples and hints, which would give a quiz or a discovery task away; "
            "a hosted --writer can add varied problems, and --edit-problems allows rewording"
        )
    if not (problems := parse(studio.lesson.worksheet).problems):
        return "no problems were found to add help to; number them 1., 2., 3."
    if all(problem.blind for problem in problems):
        return "every problem depends on a figure that has no description; give the figures alt text"
    return "none of the allowed changes fits this worksheet; allow others, or add an answer key"


def _search(studio: Studio, engine: Engine, writers: Writers) -> SearchResult:
    meter = studio.meter
    while step := engine.ask():
        if not _affords(studio, engine, step):
            engine.stop("the money allowed was used")
        elif isinstance(step, Propose) and (reason := _no_more_to_gain(studio, engine, step.parents[0])):
            engine.stop(reason)
        elif isinstance(step, Propose):
            count, before = len(step.parents), meter.calls
            if meter.has_time(engine.reserve + count * min(len(studio.search_cases), SCORES), COST * count):
                texts = writers.propose(step.parents[0], count, _gains(engine))
                engine.tell_drafts(texts, meter.calls - before)
            else:
                engine.stop("the time allowed was used")
        elif step.phase == "confirm" or meter.has_time(engine.reserve + len(step.jobs)):
            if step.phase == "confirm":
                meter.expected = meter.calls + len(step.jobs)
            engine.tell_scores(studio.score(step.jobs, step.phase))
        else:
            engine.stop("the time allowed was used")
    return engine.result()


def _no_more_to_gain(studio: Studio, engine: Engine, leader: str) -> str | None:
    """Only the embedded judge's gains are exact enough to stop on."""
    if not studio.judge.deterministic or len(gains := list(_gains(engine).values())) < 2:
        return None
    # The most promising changes go first, so once a later round's worth brings nothing, neither will the rest.
    if len(gains) > 2 * WIDTH and max(gains) - max(gains[:-WIDTH]) < SMALLEST_GAIN:
        return "the last drafts gained under a point"
    # It counts only a few passages for each item, and a note seldom displaces an example.
    if studio.menu().only_notes_left(leader, len(WEIGHTS)):
        return "the best draft has all the examples that count"
    return None


def _affords(studio: Studio, engine: Engine, step: Propose | Judge) -> bool:
    """Until a draft has been scored there is nothing to confirm, so the run goes on to the cap, and can resume."""
    if isinstance(step, Judge) and step.phase == "confirm" or not _gains(engine).keys() - {studio.lesson.worksheet}:
        return True
    if isinstance(step, Propose):
        return studio.affords(engine.reserve + SCORES * len(step.parents), COST * len(step.parents) + key_calls(studio))
    return studio.affords(engine.reserve + len(step.jobs), key_calls(studio))


def _gains(engine: Engine) -> dict[str, float]:
    return {draft.text: draft.gain for draft in engine.drafts() if draft.judgments}
