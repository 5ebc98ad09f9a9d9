import numpy as np
import pytest
from scipy.special import expit

from lessonlab.stats import strengths
from lessonlab.stats.bootstrap import cluster_interval, cluster_weights, pearson
from lessonlab.stats.optimum import expected_best, fisher_interval, pearson_gradient, same_best
from lessonlab.stats.ppi import powered_mean
from lessonlab.stats.shares import Clusters, share_interval
from lessonlab.stats.strengths import fit_strengths
from lessonlab.stats.triage import certify, triage


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def votes(rng, truth, count, ties=0.0):
    a = rng.integers(len(truth), size=count)
    b = (a + rng.integers(1, len(truth), count)) % len(truth)
    half = (truth[a] - truth[b]) / 2
    chances = np.cumsum([np.exp(-half), np.full(count, ties), np.exp(half)], axis=0)
    return a, b, (rng.random(count) * chances[-1] > chances[:2]).mean(axis=0)


def test_davidsons_reference():
    outcome = np.repeat([1, 0, 0.5] * 3, [12, 5, 3, 14, 3, 3, 10, 6, 4])
    fit = fit_strengths(np.repeat([0, 0, 1], 20), np.repeat([1, 2, 2], 20), outcome)
    assert [*fit.values, fit.ties] == pytest.approx([0.808, -0.136, -0.673, 0.455], abs=5e-4)
    assert not fit.penalised


@pytest.mark.parametrize("ties", [0, 1, 20])
def test_strengths_are_recovered_whichever_side_they_are_on(rng, ties):
    truth = np.linspace(-2, 2, 8)
    a, b, outcome = votes(rng, truth, 20_000, ties)
    fit = fit_strengths(a, b, outcome)
    assert fit.values == pytest.approx(truth, abs=0.25)
    assert fit.ties == pytest.approx(ties, rel=0.1)
    assert fit_strengths(b, a, 1 - outcome).values == pytest.approx(fit.values)


def test_an_unbeaten_worksheet_and_a_long_chain_stay_finite():
    a = np.repeat(np.arange(300), 3)
    fit = fit_strengths(a, a + 1, np.ones(len(a)))
    assert fit.penalised and np.isfinite(fit.values).all() and fit.values.argmax() == 0
    fit = fit_strengths(a, a + 1, np.tile([1.0, 1, 0], 300))
    assert -np.diff(fit.values) == pytest.approx(np.full(300, np.log(2)), abs=2e-3)
    with pytest.raises(ValueError, match="join"):
        fit_strengths(np.array([0, 2]), np.array([1, 3]), np.ones(2))


@pytest.mark.parametrize("exact_up_to", [1000, 0])
def test_a_rater_who_repeats_every_vote_adds_no_certainty(rng, monkeypatch, exact_up_to):
    monkeypatch.setattr(strengths, "EXACT_UP_TO", exact_up_to)
    once = votes(rng, np.linspace(-1, 1, 20), 2000)
    raters = np.arange(2000) % 200
    se, errors = fit_strengths(*once).errors(raters, 4000)
    assert errors.std(axis=0) == pytest.approx(se, rel=0.06)
    assert se.mean() == pytest.approx(0.16, abs=0.015)
    repeated = fit_strengths(*(np.tile(part, 9) for part in once)).errors(np.tile(raters, 9), 1)[0]
    assert repeated.mean() == pytest.approx(se.mean(), rel=0.05)


def test_the_teacher_studys_figures():
    interval = fisher_interval(0.661, 10)
    assert (interval.low, interval.high) == pytest.approx((0.05, 0.91), abs=0.005)
    assert same_best(0.661, 10) == pytest.approx(0.40, abs=0.005)
    assert (same_best(1, 10), same_best(0, 10)) == pytest.approx((1, 0.1), abs=0.005)
    assert (expected_best(57), expected_best(10)) == pytest.approx((2.30, 1.54), abs=0.005)


def test_pearson_and_its_gradient(rng):
    x, y = rng.normal(size=(2, 9))
    counts = rng.integers(4, size=9)
    assert pearson(x, y, counts) == pytest.approx(np.corrcoef(x.repeat(counts), y.repeat(counts))[0, 1])
    slopes = [(pearson(x, y + 1e-6 * step) - pearson(x, y)) / 1e-6 for step in np.eye(9)]
    assert pearson_gradient(x, y) == pytest.approx(slopes, abs=1e-5)


def test_clusters_of_six_widen_the_error_by_the_design_effect(rng):
    clusters = np.repeat(np.arange(30), 6)
    samples = rng.normal(size=(400, 30))[:, clusters] + rng.normal(size=(400, 180))
    weights = np.array(list(cluster_weights(clusters)))
    ratio = np.mean((samples @ weights.T / 180).std(axis=1) / (samples.std(axis=1, ddof=1) / np.sqrt(180)))
    assert ratio == pytest.approx(1.83, abs=0.03)
    interval = cluster_interval(lambda weights: np.average(samples[0], weights=weights), clusters)
    assert interval.low < samples[0].mean() == pytest.approx(interval.estimate)
    assert (interval.high - interval.low) / 3.92 == pytest.approx((weights @ samples[0] / 180).std(), rel=0.1)


@pytest.mark.parametrize(("worksheets", "raters"), [(10, 30), (100, 5)])
def test_a_share_covers_new_worksheets_and_new_raters(rng, worksheets, raters):
    found = []
    for _ in range(300):
        score, rest = rng.normal(size=(2, worksheets))
        a, b, _ = votes(rng, score, 900)
        rater = rng.integers(raters, size=900)
        lead = rng.normal(1, 0.5, raters)[rater] * (score[a] - score[b]) + rest[a] - rest[b]
        right = (rng.random(900) < expit(lead)) == (score[a] > score[b])
        clusters = Clusters(np.minimum(a, b) * worksheets + np.maximum(a, b), rater, np.column_stack([a, b]))
        found.append(list(vars(share_interval(right.astype(float), clusters)).values()))
    estimate, low, high = np.transpose(found)
    assert np.mean((low < estimate.mean()) & (estimate.mean() < high)) >= 0.92
    assert np.mean(high - low) < 1.6 * 3.92 * estimate.std()


def test_certifying_95_percent_takes_59_cases_without_error():
    def certified(count, size=1):
        return certify(np.ones(count), np.ones(count), Clusters(np.arange(count) // size), 0.95)

    assert (certified(58), certified(59), certified(590, size=20)) == (None, 1, None)


def test_a_certified_threshold_keeps_its_promise_on_clustered_cases(rng):
    def cases(dialogues):
        group = np.repeat(np.arange(dialogues), 20)
        confidence = rng.exponential(1.5, len(group))
        right = rng.random(len(group)) < expit(confidence + rng.normal(size=dialogues)[group])
        return confidence, right.astype(float), Clusters(group)

    confidence, right, _ = cases(10_000)
    found = [triage(*cases(300), target=0.9) for _ in range(200)]
    broken = [right[confidence >= one.threshold].mean() < 0.9 for one in found if one.threshold]
    assert sum(broken) <= 0.07 * len(found)
    assert np.mean([one.share.estimate if one.share else 0 for one in found]) > 0.25
    assert triage(confidence[:2000], right[:2000] * 0.6, Clusters(np.arange(2000)), 0.9) == (None, None, None)


def test_fifty_labels_count_as_86(rng):
    def exact(count):
        values = rng.normal(size=(count, 2))
        return np.linalg.qr(values - values.mean(axis=0))[0].T * np.sqrt(count - 1)

    # Twenty times the reference's 50 and 1,000, where its large-sample formula holds.
    (scores, rest), others = exact(1000), exact(20_000)[0]
    worth = powered_mean(0.661 * scores + np.sqrt(1 - 0.661**2) * rest, scores, others).worth
    assert (round(1000 / worth, 3), round(worth / 20)) == (0.584, 86)


@pytest.mark.parametrize("labels", [8, 50])
def test_a_biased_judge_leaves_the_powered_interval_valid(rng, labels):
    covered = []
    for score, rest in rng.normal(size=(600, 2, 300)):
        mean = powered_mean((score + rest)[:labels], 40 + 9 * score[:labels], 40 + 9 * score[labels:]).mean
        covered.append(mean.low < 0 < mean.high)
    assert 0.93 <= np.mean(covered) <= 0.98
