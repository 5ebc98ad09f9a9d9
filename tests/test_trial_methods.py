"""The mathematics of adaptive trials, against published and independently computed figures."""

import os
from itertools import permutations, product

import numpy as np
import pytest
from scipy.stats import binom

from lessonlab.evals.benchmarks import trials as benchmark
from lessonlab.evals.benchmarks.trials import HARD, MEANS, run
from lessonlab.trials import Design
from lessonlab.trials.oracle import Contest, hub_of, oracle
from lessonlab.trials.sampling import aim, play, spread
from lessonlab.trials.sparing import drop, exploration
from lessonlab.trials.stopping import BETS, STAKES, examine, least_lead, matched_evidence
from lessonlab.trials.tally import Memory, Tally

FOUR, FIVE = [0.5, 0.45, 0.43, 0.4], [0.3, 0.21, 0.2, 0.19, 0.18]
BY_GROUP = [[0.9, 0.5], [0.98, 0.45]]
TWO = Design(worksheets=["a", "b"])


def right_or_wrong(count, right):
    count, right = np.broadcast_arrays(np.array(count, float)[..., None], np.array(right, float)[..., None])
    return Tally.of(count, right, right, 1.0 * (right == count), 1.0 * (right > 0))


@pytest.mark.parametrize(
    ("means", "goal", "time", "weights"),
    [
        (FOUR, "best", 989.8, [0.4165, 0.3903, 0.1362, 0.0570]),
        (FIVE, "best", 326.6, [0.3359, 0.2515, 0.1766, 0.1324, 0.1036]),
        ([0.43, 0.5, 0.45, 0.4], "better", 5723.2, [0.4395, 0.0184, 0.4218, 0.1203]),
    ],
)
def test_characteristic_times_and_weights(means, goal, time, weights):
    found = oracle(means, goal)
    assert found.time == pytest.approx(time, abs=0.05)
    assert found.weights == pytest.approx(weights, abs=1e-4)


@pytest.mark.parametrize(
    ("mode", "time"), [("active", 208.6), ("proportional", 242.7), ("agnostic", 250.7), ("oblivious", 351.7)]
)
def test_subpopulations(mode, time):
    assert oracle(BY_GROUP, shares=[0.8, 0.2], mode=mode).time == pytest.approx(time, abs=0.05)


@pytest.mark.parametrize("seed", range(3))
def test_no_weights_beat_the_oracle_and_more_control_never_hurts(seed):
    rng = np.random.default_rng(seed)
    means, shares, times = rng.uniform(0.1, 0.9, (4, 3)), rng.dirichlet(np.ones(3)), []
    many = np.tile(means, (500, 1, 1))
    hub = hub_of(many @ shares, "best")
    for mode in ("active", "proportional", "agnostic"):
        found = oracle(means, shares=shares, mode=mode)
        contest = Contest(many, many * (1 - many), shares, mode, hub, ~hub)
        near = contest.feasible(found.weights * rng.lognormal(0, 0.05, many.shape))
        assert np.where(hub, np.inf, contest.costs(near)[2]).min(1).max() <= 1.0001 / found.time
        times.append(found.time)
    assert times == sorted(times)


def test_a_tie_has_no_characteristic_time():
    assert oracle([0.5, 0.5, 0.4]).time == np.inf


@pytest.mark.parametrize(
    ("means", "rule", "mean", "error"),
    [(FOUR, "heuristic", 4164, 89), (FIVE, "heuristic", 1430, 29), (FOUR, "provable", 13291, 278)]
    + [(FIVE, "provable", 4143, 77)],
)
def test_track_and_stop_needs_the_published_samples(means, rule, mean, error):
    students = run(means, 200, {"stopping": rule, "delta": 0.1}, class_size=2, growth=0.02).students
    assert students.mean() == pytest.approx(mean, abs=3 * np.hypot(error, students.std() / np.sqrt(200)))


def test_the_guarantee_costs_less_at_a_smaller_delta():
    costs = [run(FIVE, 200, {"stopping": rule, "delta": 0.01}, growth=0.03) for rule in ("provable", "heuristic")]
    assert costs[0].students.mean() / costs[1].students.mean() == pytest.approx(2.3, abs=0.3)


def test_the_game_finds_the_oracle_weights():
    means = np.reshape(FOUR, (1, 4, 1))
    hub, memory = hub_of(means[..., 0], "best"), Memory.empty(Design(worksheets=list("abcd")))
    weights = play(Contest(means, None, np.ones(1), "oblivious", hub, ~hub), np.full_like(means, 1e12), memory, 5000)
    assert weights.ravel() == pytest.approx([0.415, 0.391, 0.137, 0.058], abs=0.01)


@pytest.mark.parametrize("sizes", [(2, 2), (2, 5), (4, 1), (3, 4)])
def test_the_tally_averages_over_every_matching_and_bounds_the_winnings(sizes):
    rng = np.random.default_rng(sum(sizes))
    scores = [rng.uniform(0.45, 1, sizes[0]), rng.uniform(0, 0.6, sizes[1])]
    scores[0][0], scores[1][0] = 0.3, 0.4
    few, many = sorted(scores, key=len)
    parts = ([part.mean() for part in np.array_split(order, len(few))] for order in permutations(many))
    x = np.array([np.array(order) - means for means in parts for order in permutations(few)])
    x *= 1 if few is scores[0] else -1
    sums = [[len(arm), arm.sum(), arm @ arm, arm.min(), arm.max()] for arm in scores]
    tally = Tally.of(*np.transpose(sums).reshape(5, 1, 2, 1))
    assert tally.lead[0, 0, 1, 0] == pytest.approx(x.sum(1).mean())
    assert tally.spread[0, 0, 1, 0] == pytest.approx((x**2).sum(1).mean())
    exact = np.log(np.exp(50 * np.log1p(BETS * x[..., None]).sum(1).mean(0)) @ STAKES)
    assert 0.9 * exact < examine(TWO, sum([tally] * 49, tally)).evidence[0, 1] <= exact + 1e-9


@pytest.mark.parametrize(("sizes", "rate"), [((20, 20), 0.5), ((7, 33), 0.1), ((45, 30), 0.9)])
def test_the_bets_are_fair_when_worksheets_tie(sizes, rate):
    right = np.array(list(product(*(range(size + 1) for size in sizes))))
    tally, hub = right_or_wrong(sizes, right), hub_of(right, "better")
    won = matched_evidence(tally, hub, TWO.shares, np.ones(hub.shape, bool), np.zeros(hub.shape))[:, 1]
    assert (np.exp(won) * (won > 0)) @ binom.pmf(right, sizes, rate).prod(1) <= 1


def test_results_that_trickle_in_from_one_block_keep_the_error_rate():
    right = np.random.default_rng(0).binomial(5, 0.5, (400, 1000, 2)).cumsum(0)
    looks = (examine(TWO, right_or_wrong(5 * step, so_far)) for step, so_far in enumerate(right, 1))
    assert np.any([look.done & look.chosen[:, 0] for look in looks], axis=0).mean() <= 0.05


def test_intervals_close_in_on_the_true_lead():
    right = np.random.default_rng(0).binomial(500, [0.7, 0.4], (400, 2))
    tally, hub = right_or_wrong(500, right), hub_of(right, "better")
    low, high = least_lead(TWO, tally, hub, True)[:, 1], -least_lead(TWO, tally, hub, False)[:, 1]
    assert ((low < 0.3) & (high > 0.3)).mean() >= 0.95 and (high - low).max() < 0.22


@pytest.mark.parametrize("case", HARD)
def test_the_default_rule_keeps_its_error_rate(case):
    means, settings, world = HARD[case]
    assert run(means, 300, settings | {"cap": 5000, "delta": 0.1, "seed": 1}, growth=0.08, **world).wrong.mean() <= 0.1


def test_drift_misleads_pooled_means_only():
    means, settings, world = HARD["The same, with a wrong judge"]
    rules = ("matched", "heuristic")
    matched, pooled = (run(means, 300, settings | {"stopping": rule}, growth=0.03, **world) for rule in rules)
    assert matched.decided.all() and not matched.wrong.any() and pooled.wrong.mean() > 0.02


@pytest.mark.parametrize(("method", "predicted"), [("track", None), ("track", MEANS[::-1]), ("game", None)])
def test_half_the_students_of_an_even_split_even_with_a_wrong_judge(method, predicted):
    settings = {"predicted": predicted, "method": method}, {"method": "even"}
    ours, even = (run(MEANS, 200, more, growth=0.04) for more in settings)
    assert ours.decided.all() and ours.wrong.mean() <= 0.05
    assert ours.students.mean() < even.students.mean() / 2


@pytest.mark.parametrize("method", ["track", "game"])
def test_every_class_is_shared_between_two_close_worksheets(method):
    design, rng = Design(worksheets=["a", "b"], method=method), np.random.default_rng(0)
    tally, memory = right_or_wrong([100, 3000], [[50, 1500]]), Memory.empty(design)
    memory.planned += tally.count
    for _ in range(30):
        weights = aim(design, tally, examine(design, tally), memory)
        assert spread(design, weights, np.array([[30.0]]), memory, rng).min() >= 1


@pytest.mark.parametrize("mode", ["active", "proportional", "agnostic"])
@pytest.mark.parametrize(("method", "goal"), [("track", "better"), ("game", "best")])
def test_groups_are_weighed_by_their_shares(mode, method, goal):
    settings = {"groups": {"a": 0.8, "b": 0.2}, "mode": mode, "method": method, "goal": goal}
    runs = run([[0.5, 0.5], [0.8, 0.1], [0.2, 0.9]], 50, settings, growth=0.1)
    assert runs.decided.all() and not runs.wrong.any()


def test_explore_then_commit_matches_its_exact_error_and_regret():
    design = Design(worksheets=["a", "b"], method="commit", cap=1000)
    right = np.array(list(product(range(101), repeat=2)))
    memory = Memory.empty(design, len(right))
    drop(design, right_or_wrong(100, right), memory, np.random.default_rng(0))
    tied = right[:, 0] == right[:, 1]
    wrong = np.where(tied, 0.5, memory.alive[:, 1]) @ binom.pmf(right, 100, [0.6, 0.5]).prod(1)
    assert exploration(design) == 100 and 0.35 < memory.alive[tied, 1].mean() < 0.65
    assert (round(wrong, 4), round(0.1 * (100 + 800 * wrong), 2)) == (0.0773, 16.19)
    simulated = run([0.6, 0.5], 10_000, {"method": "commit", "cap": 1000}, class_size=100)
    assert simulated.regret[-1] == pytest.approx(16.19, abs=0.7)


def test_elimination_matches_its_regret():
    runs = run([0.6, 0.5], 1000, {"method": "eliminate", "cap": 100_000}, class_size=32, growth=1)
    assert np.interp(1000, runs.times, runs.regret) == pytest.approx(50, abs=0.5)
    assert runs.regret[-1] == pytest.approx(255, abs=12) and not runs.wrong.any()


@pytest.mark.skipif(not os.environ.get("LESSONLAB_DATA"), reason="LESSONLAB_DATA does not name the public data sets")
def test_real_click_rates():
    _, *rows = benchmark.clicks(3)
    assert [row[0] for row in rows] == ["even", "track", "game"]
    assert all(int(decided) > 0 and wrong == "0" for _, decided, wrong, *_ in rows)
