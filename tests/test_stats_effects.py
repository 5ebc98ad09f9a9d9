import numpy as np
import pytest
from scipy.linalg import block_diag
from scipy.optimize import minimize_scalar

from lessonlab.stats.effects import agreement, rescaling


def world(seed, studies=12, arms=3, slope=0.5):
    """Predictions of variance 1 and a residual of variance 0.25, so the true effects correlate with them at 0.707."""
    rng = np.random.default_rng(seed)
    study = np.repeat(np.arange(studies), arms)
    own, shared = rng.uniform(0.02, 0.08, len(study)), rng.uniform(0.02, 0.08, studies)
    predicted = rng.normal(size=len(study))
    noise = rng.normal(0, np.sqrt(own)) + rng.normal(0, np.sqrt(shared))[study]
    return predicted, slope * predicted + rng.normal(0, 0.5, len(study)) + noise, own, shared[study], study


def by_matrices(p, y, own, shared, study):
    """The published formulae, written out in full."""
    covariance = block_diag(*(np.diag(own[study == s]) + shared[study == s][0] for s in np.unique(study)))
    design = np.column_stack([np.ones_like(p), p])

    def fit(tau, fixed):
        inverse = np.linalg.inv(covariance + tau**2 * np.eye(len(p)))
        information = design.T @ inverse @ design
        beta = np.linalg.solve(information, design.T @ inverse @ y)
        error = y - design @ beta
        loss = np.linalg.slogdet(information[:fixed, :fixed])[1] - np.linalg.slogdet(inverse)[1]
        return loss + error @ inverse @ error, beta[1]

    taus = [minimize_scalar(lambda tau, k=k: fit(tau, k)[0], bounds=(0, 3), method="bounded").x for k in (1, 2)]
    explained = fit(taus[0], 1)[1] * p.std(ddof=1)
    return explained / np.hypot(explained, taus[0]), fit(taus[1], 2)[1]


@pytest.mark.parametrize("seed", range(4))
def test_scores_match_the_formulae(seed):
    effects = world(seed, slope=(-1) ** seed * 0.5)
    scores = agreement(*effects)
    assert scores["r"].estimate == pytest.approx(np.corrcoef(*effects[:2])[0, 1])
    assert (scores["r_adj"].estimate, scores["slope"].estimate) == pytest.approx(by_matrices(*effects), abs=1e-4)
    assert scores["sign"].estimate == np.mean(effects[0] * effects[1] > 0)


def test_units_change_only_the_slope():
    p, y, own, shared, study = world(1)
    plain, tiny = agreement(p, y, own, shared, study), agreement(10 * p, y / 1e4, own / 1e8, shared / 1e8, study)
    for name, factor in (("r", 1), ("r_adj", 1), ("sign", 1), ("slope", 1e5)):
        assert [factor * end for end in vars(tiny[name]).values()] == pytest.approx([*vars(plain[name]).values()])


@pytest.mark.parametrize("studies", [4, 20])
def test_intervals_cover_the_truth(studies):
    r = 0.5 / np.sqrt(0.6)
    truth = {"r": r, "r_adj": np.sqrt(0.5), "slope": 0.5, "sign": 0.5 + np.arcsin(r) / np.pi}
    runs = [agreement(*world(seed, studies)) for seed in range(150)]
    for name, value in truth.items():
        assert np.mean([run[name].low > value or run[name].high < value for run in runs]) < 0.1


def test_copies_within_a_study_do_not_narrow_an_interval():
    p, y, own, shared, study = world(2)
    once, often = agreement(p, y, own, shared, study), agreement(*(np.repeat(x, 5) for x in (p, y, own, shared, study)))
    assert (often["r"].low, often["r"].high) == pytest.approx((once["r"].low, once["r"].high))


def test_without_variances_the_slope_is_least_squares():
    p, y, own, shared, study = world(3)
    scores = agreement(p, y, own * np.nan, shared, study)
    assert scores["slope"].estimate == pytest.approx(np.polyfit(p, y, 1)[0])
    assert np.isnan(scores["r_adj"].estimate)


@pytest.mark.parametrize("p, y", [([], []), ([1, 2], [2, 1]), ([0.1] * 4, [1, 2, 3, 4]), ([1, 2, 3, 4], [0] * 4)])
def test_too_few_or_constant_effects_have_no_correlation(p, y):
    assert np.isnan(agreement(p, y, np.ones(len(p)), np.zeros(len(p)), range(len(p)))["r"].estimate)


def test_a_few_right_signs_prove_little_and_a_zero_is_half_right():
    sign = agreement([1, 2, 3, 4], [2, 1, 4, 3], [1] * 4, [0] * 4, range(4))["sign"]
    assert (sign.estimate, sign.low, sign.high) == pytest.approx((1, 0.025**0.25, 1))
    assert agreement([0, 1, 1], [1, 1, 0], [1] * 3, [0] * 3, range(3))["sign"].estimate == 0.75


def test_a_study_never_sets_its_own_factor():
    factor, held_out = rescaling([1, 2, 1, 2, 5], [0.5, 1, 2, 4, np.nan], ["a", "a", "b", "b", "new"])
    assert factor.estimate == 1.25
    assert held_out.tolist() == [2, 2, 0.5, 0.5, 1.25]
    assert np.isnan(rescaling([1, 2], [1, 2], ["a", "a"])[1]).all()
