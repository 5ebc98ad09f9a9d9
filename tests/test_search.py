import itertools
import math
import os
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

from lessonlab.evals.benchmarks import search as benchmark
from lessonlab.evals.benchmarks.classrooms import EVEN, NULL, Classroom, World
from lessonlab.optimize import Engine, Judge, Propose, search

CASES = [(persona, item) for persona in "abc" for item in range(16)]


def writer():
    """Each rewrite is a new text, one "+" longer than its parent."""
    serial = itertools.count()
    return lambda text: "+" * (text.count("+") + 1) + str(next(serial))


def step_judge(gains):
    """Any rewrite changes each persona's score by a fixed amount."""
    return lambda text, case: 0.4 + case[1] / 100 + gains[case[0]] * ("+" in text)


def drive(engine, propose, judge):
    steps = []
    while step := engine.ask():
        steps.append(step)
        if isinstance(step, Propose):
            engine.tell_drafts([propose(parent) for parent in step.parents])
        else:
            engine.tell_scores([judge(text, case) for text, case in step.jobs])
    return steps


def jobs(steps, phase):
    return [job for step in steps if isinstance(step, Judge) and step.phase == phase for job in step.jobs]


def test_gain_is_the_weighted_mean_of_the_personas():
    judge = step_judge({"a": 0.3, "b": 0.1, "c": 0.0})
    result = search("start", writer(), judge, CASES, budget=200, weights={"a": 2, "b": 1, "c": 1})
    assert (result.verdict, result.best, result.harmed) == ("improved", result.frozen, [])
    assert result.gain.estimate == pytest.approx(0.175)
    assert {p: round(gain.estimate, 9) for p, gain in result.personas.items()} == {"a": 0.3, "b": 0.1, "c": 0}


def test_a_sample_of_a_large_class_keeps_its_weights():
    cases = [(persona, item) for persona in "ab" for item in range(400)]
    result = search(
        "start", writer(), lambda text, case: 0.4 * ("+" in text and case[0] == "a"), cases, weights={"a": 3, "b": 1}
    )
    assert result.gain.estimate == pytest.approx(0.3, abs=0.01)


@pytest.mark.parametrize("weights", [None, {"a": 1, "b": 1, "c": 0}])
def test_a_win_that_harms_a_persona_is_refused(weights):
    result = search("start", writer(), step_judge({"a": 0.3, "b": 0.3, "c": -0.1}), CASES, budget=200, weights=weights)
    assert result.gain.low > 0
    assert (result.verdict, result.best, result.harmed) == ("no_gain_shown", "start", ["c"])


def test_harm_is_seen_through_noise():
    refused = 0
    for seed in range(20):
        rng, exact = random.Random(seed), step_judge({"a": 0.3, "b": 0.3, "c": -0.15})

        def judge(text, case, rng=rng, exact=exact):
            return min(1, max(0, exact(text, case) + rng.gauss(0, 0.12)))

        refused += search("start", writer(), judge, CASES, seed=seed).harmed == ["c"]
    assert refused >= 17


@pytest.mark.parametrize(("margin", "verdict"), [(0.09, "improved"), (0.1, "no_gain_shown")])
def test_the_lower_end_must_exceed_the_margin(margin, verdict):
    result = search("start", writer(), step_judge(dict.fromkeys("abc", 0.1)), CASES, budget=200, margin=margin)
    assert (result.verdict, result.margin) == (verdict, margin)


def test_confirmation_is_one_t_interval_over_held_out_items():
    gains = {0: 0.1, 1: 0.2, 2: 0.3, 3: 0.4}
    engine = Engine("start", CASES, budget=200, held_out=gains)
    steps = drive(engine, writer(), lambda text, case: 0.2 + gains.get(case[1], 0.1) * ("+" in text))
    result = engine.result()
    assert not {case[1] for _, case in jobs(steps, "search")} & set(gains)
    assert {text for text, _ in jobs(steps, "confirm")} == {"start", result.frozen}
    assert len(jobs(steps, "confirm")) == engine.reserve
    assert (result.gain.low, result.gain.high) == pytest.approx((0.04457, 0.45543), abs=1e-5)


def test_teaching_to_the_search_items_does_not_win():
    engine = Engine("start", CASES, budget=200, held_out=range(8))
    drive(engine, writer(), lambda text, case: 0.4 + 0.3 * ("+" in text and case[1] >= 8))
    assert engine.result().verdict == "no_gain_shown"
    assert max(draft.gain for draft in engine.drafts()) == pytest.approx(0.3, abs=0.05)


def test_a_deterministic_judge_scores_everything_once_and_builds_on_the_best():
    room = Classroom(replace(EVEN, noise=0, quirk=0), 1)
    engine = Engine(room.start, room.cases, width=4, max_rewrites=10, deterministic=True)
    steps = drive(engine, room.propose, room.judge)
    texts = [draft.text for draft in engine.drafts()]
    assert set(Counter(jobs(steps, "search") + jobs(steps, "confirm")).values()) == {1}
    assert [draft.judgments for draft in engine.drafts()] == [24] * 11
    assert [step.parents for step in steps if isinstance(step, Propose)] == [
        [max(texts[:known], key=room.true_gain)] * count for known, count in ((1, 4), (5, 4), (9, 2))
    ]
    assert engine.result().frozen == max(texts[1:], key=room.true_gain)
    assert engine.result().calls == 10 * 4 + 11 * 24 + 48


def test_a_constant_judge_stops_early_and_still_confirms():
    result = search("start", writer(), lambda text, case: 0.5, CASES, budget=5000)
    assert result.calls < 1000
    assert (result.verdict, result.gain.high) == ("no_gain_shown", 0)
    assert "unlikely" in result.stopped


@pytest.mark.parametrize("propose", [lambda text: text, lambda text: None])
def test_no_new_text_means_nothing_to_confirm(propose):
    result = search("start", propose, lambda text, case: 0.5, CASES, rewrite_cost=0)
    assert (result.best, result.gain, result.frozen, result.calls) == ("start", None, None, 0)


def test_missing_scores_are_charged_and_never_count_as_zero():
    rng, exact = random.Random(0), step_judge(dict.fromkeys("abc", 0.2))
    result = search("start", writer(), lambda *job: rng.choice([None, math.nan, exact(*job), exact(*job)]), CASES)
    assert result.gain.estimate == pytest.approx(0.2)
    silent = search("start", writer(), lambda text, case: None, CASES)
    assert silent.gain is None and 0 < silent.calls < 100 and "no score" in silent.stopped


def test_stop_goes_to_confirmation_and_only_real_costs_are_charged():
    engine = Engine("start", CASES, width=3)
    assert engine.ask() is engine.ask()
    engine.tell_drafts(["+", None, "start"], cost=5)
    first = engine.ask()
    engine.tell_scores([0.5] * len(first.jobs))
    engine.ask()
    engine.stop("time is up")
    steps = drive(engine, writer(), lambda text, case: 0.5)
    result = engine.result()
    assert [step.phase for step in steps] == ["confirm"]
    assert (result.stopped, result.frozen, result.calls) == ("time is up", "+", 5 + len(first.jobs) + engine.reserve)
    assert [(draft.text, draft.parent) for draft in result.drafts] == [("start", None), ("+", 0)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(150))
def test_any_run_keeps_its_promises(seed):
    rng = random.Random(seed)
    personas = rng.sample([None, 1, "a", frozenset([2]), (3,)], rng.randint(1, 5))
    grid = [(persona, item) for persona in personas for item in [None, "x", *range(20)][: rng.randint(1, 22)]]
    cases = rng.sample(grid, rng.randint(1, len(grid)))
    budget, cost = rng.choice([rng.randint(0, 20), rng.randint(20, 300)]), rng.randint(0, 6)
    cap, deterministic = rng.choice([None, 0, 1, 8]), rng.random() < 0.3
    options = {"width": rng.choice([1, 4]), "max_rewrites": cap, "deterministic": deterministic}
    engine = Engine("0", cases, budget, cost, seed, {p: rng.uniform(0.01, 5) for p in personas}, **options)
    reserve, scores = engine.reserve, rng.choice([[0.5], [0, 1], [None, math.nan, 0.2, 0.9], [0.1, 0.3, 0.35]])
    steps = drive(engine, lambda text: rng.choice([None, text, str(rng.randrange(30))]), lambda *_: rng.choice(scores))
    result, searched, confirmed = engine.result(), jobs(steps, "search"), jobs(steps, "confirm")
    rewrites = sum(len(step.parents) for step in steps if isinstance(step, Propose))

    assert result.calls == rewrites * cost + len(searched) + len(confirmed) <= budget
    assert cap is None or rewrites <= cap
    assert len(confirmed) <= engine.reserve <= reserve
    assert all(step.jobs for step in steps if isinstance(step, Judge))
    assert not {case[1] for _, case in searched} & {case[1] for _, case in confirmed}
    assert not deterministic or len(set(searched + confirmed)) == len(searched + confirmed)
    assert (result.gain is not None) == bool(reserve and any(draft.judgments for draft in result.drafts[1:]))
    assert result.best == (result.frozen if result.verdict == "improved" else "0")
    assert result.stopped and all(math.isfinite(draft.gain + draft.sd) for draft in result.drafts)


def test_simulated_classrooms():
    def runs(world, budget, count):
        rooms = [Classroom(world, seed) for seed in range(count)]
        return [(room, search(room.start, room.propose, room.judge, room.cases, budget)) for room in rooms]

    null, even = runs(NULL, 150, 200), runs(EVEN, 600, 30)
    assert sum(result.verdict == "improved" for _, result in null) <= 10
    assert sum(r.gain.low <= room.true_gain(r.frozen) <= r.gain.high for room, r in null + even) >= 0.93 * 230
    assert sum(room.true_gain(result.best) for room, result in even) / 30 > 0.172  # GEPA's gain on twice the budget


@pytest.mark.parametrize("seed", range(6))
def test_the_last_bits_of_a_score_change_no_call(seed):
    def steps(dust):
        room, rng = Classroom(EVEN, seed), random.Random(0)

        def judge(text, case):
            return round(room.judge(text, case), 0 if seed % 2 else 1) * (seed > 1) + dust * rng.random()

        return drive(Engine(room.start, room.cases, width=1 + seed % 3), room.propose, judge)

    assert steps(0) == steps(1e-15)


def test_a_fresh_process_gives_the_same_result_and_imports_little():
    code = """
import random, sys
from lessonlab.optimize import search
rng = random.Random(0)
cases = [(persona, item) for persona in "abc" for item in "defghijk"]
print(search("start", lambda text: str(rng.random()), lambda text, case: rng.random(), cases, budget=150))
assert not {"scipy.stats", "pandas", "sympy", "torch", "litellm"} & set(sys.modules)
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"start": None}, "start must be"),
        ({"propose": "text"}, "propose must be"),
        ({"propose": lambda text: 3}, "rewrite must be"),
        ({"judge": lambda text, case: 70}, "from 0 to 1"),
        ({"judge": lambda text, case: "good"}, "from 0 to 1"),
        ({"cases": []}, "empty"),
        ({"cases": ["ab"]}, "pairs"),
        ({"cases": [("a", {})]}, "hashables"),
        ({"budget": -1}, "budget"),
        ({"rewrite_cost": 1.5}, "rewrite_cost"),
        ({"margin": math.nan}, "margin"),
        ({"weights": {"a": 1}}, "no share"),
        ({"weights": dict.fromkeys("abc", 0)}, "above 0"),
    ],
)
def test_bad_arguments_are_named(change, message):
    arguments = {"start": "start", "propose": writer(), "judge": lambda text, case: 0.5, "cases": CASES}
    with pytest.raises(ValueError, match=message):
        search(**arguments | change)


def test_a_wrong_answer_leaves_the_step_open():
    engine = Engine("start", CASES)
    step = engine.ask()
    for wrong in (engine.result, lambda: engine.tell_scores([1]), lambda: engine.tell_drafts(["+"], cost=5)):
        with pytest.raises(ValueError):
            wrong()
    assert engine.ask() is step and engine.calls == 0


def test_the_benchmark_runs_every_optimiser(capsys):
    pytest.importorskip("gepa")
    benchmark.main(["--worlds", "null", "--seeds", "2", "--peer-seeds", "2", "--peer-budget", "100"])
    assert capsys.readouterr().out.splitlines()[-1].startswith("| null |" + " 0.000 ± 0.000 |" * 3)


def test_the_visible_gain_is_what_a_judge_sees_on_average():
    room = Classroom(World(lambda rng: 0.45, noise=0.24, items=4000), 0)
    draft = room.propose(room.start)
    seen = sum(room.judge(draft, case) - room.judge(room.start, case) for case in room.cases) / len(room.cases)
    assert seen == pytest.approx(room.visible_gain(draft), abs=0.01)
    assert seen < room.true_gain(draft) - 0.04
