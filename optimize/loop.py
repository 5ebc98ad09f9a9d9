"""The rewriting loop: test the judge, then propose, gate, score, keep and confirm."""

from .engine import Engine, Propose, SearchResult
from .groundwork import solve_problems, test_judge
from .outcome import Outcome
from .studio import Studio
from .writers import COST, Writers

BUDGET = 600
WIDTH = 3  # drafts written at once
EMBEDDED_DRAFTS = 15  # the embedded model's calls are free, but its minutes are not


def rehearse(studio: Studio) -> Outcome:
    meter, original = studio.meter, studio.lesson.worksheet
    most = EMBEDDED_DRAFTS if studio.writer.embedded or studio.judge.deterministic else None
    solutions = solve_problems(studio)
    fitness = test_judge(studio, solutions, most or max(WIDTH, meter.budget // 20))
    writers = Writers(studio, solutions)
    if not fitness.passed:
        # The judge cannot rank drafts, but the author still gets one that passed the gates.
        if meter.has_time(rewrites=COST * WIDTH):
            writers.propose(original, min(WIDTH, meter.left // COST), {})
        return Outcome(fitness, writers.drafts, None, writers.untried(original, {}))

    engine = Engine(
        original,
        studio.cases,
        budget=meter.left,
        rewrite_cost=COST,
        seed=studio.settings.seed,
        weights=studio.lesson.shares,
        margin=fitness.margin,
        held_out=[item.id for item in studio.held_out],
        width=WIDTH,
        max_rewrites=most,
        deterministic=studio.judge.deterministic,
    )
    found = _search(studio, engine, writers)
    return Outcome(fitness, writers.drafts, found, writers.untried(found.frozen or original, _gains(engine)))


def _search(studio: Studio, engine: Engine, writers: Writers) -> SearchResult:
    meter = studio.meter
    while step := engine.ask():
        if isinstance(step, Propose):
            count, before = len(step.parents), meter.calls
            if meter.has_time(engine.reserve + count * min(len(studio.search_cases), 24), COST * count):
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


def _gains(engine: Engine) -> dict[str, float]:
    return {draft.text: draft.gain for draft in engine.drafts() if draft.judgments}
