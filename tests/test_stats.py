from collections import Counter

import numpy as np
import pytest
from scipy import stats

from lessonlab.stats.family import Family
from lessonlab.stats.intervals import Interval, t_interval
from lessonlab.stats.lookahead import expected_rise
from lessonlab.stats.margin import wording_margin
from lessonlab.stats.sampling import spread


@pytest.mark.parametrize(("n", "level"), [(2, 0.95), (8, 0.95), (30, 0.8)])
def test_t_interval_matches_scipy(n, level):
    values = np.random.default_rng(n).normal(0.1, 0.2, n)
    ours = t_interval([*values, np.nan], level)
    assert (ours.low, ours.high) == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval(level), abs=1e-6)


def test_too_few_values_give_the_widest_interval():
    assert t_interval([0.3, np.nan]) == Interval(0.3, -1, 1)
    assert t_interval([]) == Interval(0, -1, 1)


def test_spread_balances_items_and_follows_shares():
    cases = [(persona, item) for persona in "ab" for item in range(8)]
    order = spread(cases, {"a": 0.75, "b": 0.25}, 99)
    assert sorted(order) == cases
    assert Counter(persona for persona, _ in order[:8]) == {"a": 6, "b": 2}
    assert len({item for _, item in order[:8]}) == 8


def test_expected_rise_is_the_expected_improvement():
    assert expected_rise(0.05, np.array([0.1, 0.0])) == pytest.approx([0.0698 - 0.05, 0], abs=1e-4)


def grow(noise, quirk, drafts, learn):
    rng = np.random.default_rng(0)
    family, effects, levels = Family(np.ones(12)), rng.normal(0.4, 0.1, 12), [0.0]
    for draft in range(drafts):
        if draft:
            family.add(draft // 2)
            levels.append(levels[draft // 2] + rng.normal(0, 0.08))
        quirks = rng.normal(0, quirk, 12)
        for case in rng.integers(12, size=20):
            family.observe(draft, case, levels[draft] + effects[case] + quirks[case] + rng.normal(0, noise))
        if learn:
            family.learn()
    return family, np.array(levels)


def test_stepwise_updates_equal_the_exact_posterior():
    family, _ = grow(0.1, 0.05, 8, learn=False)
    levels, covariance = family.levels.copy(), family.covariance.copy()
    family._solve()
    assert levels == pytest.approx(family.levels)
    assert covariance == pytest.approx(family.covariance)


@pytest.mark.parametrize(("noise", "quirk"), [(0.2, 0.1), (0.03, 0.03), (0, 0.08)])
def test_the_family_learns_its_variances(noise, quirk):
    family, levels = grow(noise, quirk, 60, learn=True)
    assert family.scatter**0.5 == pytest.approx(np.hypot(noise, quirk), rel=0.15)
    assert family.noise_share == pytest.approx(noise**2 / (noise**2 + quirk**2), abs=0.15)
    assert family.edit_variance**0.5 == pytest.approx(0.08, rel=0.3)
    gains, sds = family.against(0)
    assert np.mean(np.abs(gains - levels) <= 2 * sds + 1e-9) > 0.85


def test_margin_ignores_hard_cases_even_when_some_are_missing():
    scores = np.tile(np.linspace(0.1, 0.9, 8), (4, 1))
    scores[0, -1] = scores[1, 0] = np.nan
    assert wording_margin(scores, 10) == 0


def test_margin_grows_with_tries_and_covers_a_liking_for_every_rewording():
    scores = 0.5 + np.array([[0], [0.01], [-0.02], [0.02]]) + np.zeros(8)
    assert 0.02 < wording_margin(scores, 1) < wording_margin(scores, 10) < wording_margin(scores, 100) < 0.2
    scores[1:] = 0.6
    assert wording_margin(scores, 10) > 0.1


def test_margin_without_a_comparison_allows_no_win():
    assert wording_margin([[0.5, 0.5], [np.nan, np.nan]], 10) == 1
    with pytest.raises(ValueError, match="table"):
        wording_margin([0.5, 0.5], 10)


def wins(wording, gain, runs):
    """The share of runs in which the best of ten wordings clears the margin on eight held-out items."""
    rng, count = np.random.default_rng(0), 0
    for _ in range(runs):
        likings = rng.normal(0, wording, 15)
        margin = wording_margin(likings[:5, None] + rng.normal(0.5, 0.13, (5, 24)), 10)
        count += t_interval(rng.normal(gain + likings[5:].max() - likings[0], 0.075, 8)).low > margin
    return count / runs


def test_margin_stops_rewordings_and_lets_real_gains_through():
    assert wins(0.06, 0, 400) <= 0.07
    assert wins(0, 0.2, 100) >= 0.85
