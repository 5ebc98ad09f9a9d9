import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lessonlab.lessons import LessonError
from lessonlab.trials.audit import ETA, LIMITS, OPTIMISM, STARTS, _Fit, audit
from lessonlab.trials.bounded import Stakes, Task
from lessonlab.trials.decisions import read_decisions

RECORDS = Path(__file__).parents[1] / "data" / "tutoring" / "simulated-decisions.csv"


def records(optimism, eta, cases):
    task = Task(Stakes())
    return task.simulate(task.solve(0.5, optimism, eta), cases, 0.7, np.random.default_rng(0))


@pytest.mark.parametrize(
    ("beta", "eta", "boundary"), [(1000, 0.001, 0.841), (1.25, 0.001, 0.834), (-0.75, 0.001, 0.854), (1000, 75, 0.774)]
)
def test_the_diag_boundaries(beta, eta, boundary):
    assert Task(Stakes()).solve(0.5, 1 / beta, eta).boundary == approx(boundary, abs=5e-4)


def test_alpha_alone_is_recovered():
    fit = _Fit(read_decisions(records(0.001, 0.001, 1000))[0][""], Stakes())
    found = fit.minimise(STARTS[0], {OPTIMISM: 0, ETA: LIMITS[ETA, 0]})
    assert fit.parameters(found.point)[0] == approx(0.5, abs=0.03)


def test_a_policy_is_found_anywhere_in_the_range_searched():
    rng = np.random.default_rng(0)
    for discount in (0.5, 0.99):
        task = Task(Stakes(discount=discount, test_cost=rng.uniform(0, 5), accuracies=(0.5, 0.99)))
        for _ in range(25):
            policy = task.solve(10 ** rng.uniform(-2, 2), rng.uniform(-10, 10), 10 ** rng.uniform(-3, 3))
            assert np.exp(policy.log_chances(np.linspace(0, 1, 7))).sum(axis=0) == approx(1)


def test_simulated_judges_are_recovered():
    covered = []
    for optimism, eta, cases, verdict, bias in [
        (0, 0.001, 1000, "no_bias_shown", None),
        (0.8, 0.001, 5000, "biased", "optimistic"),
        (-4 / 3, 0.001, 300, "biased", "pessimistic"),
        (0, 75, 20_000, "biased", "non_adaptive"),
        (0, 75, 150, "cannot_tell", None),
        (0, 0.001, 5, "too_little_data", None),
    ]:
        [found] = audit(records(optimism, eta, cases)).judges
        assert found.verdict == verdict and (bias in found.biases if bias else not found.biases)
        pairs = [(found.flexibility, 2), (found.optimism, optimism), (found.eta, eta)]
        covered += [interval.low - 1e-6 <= truth <= interval.high for interval, truth in pairs]
    assert sum(covered) >= 15  # of 18 intervals at 95%, four or more miss once in a hundred seeds


def test_the_units_of_the_stakes_and_the_order_of_rows_do_not_matter():
    table = records(-4 / 3, 0.001, 100)
    [one], [other] = audit(table).judges, audit(table[::-1], Stakes(1000, -3600, 100)).judges
    assert other.biases == one.biases and other.alpha.estimate == approx(100 * one.alpha.estimate, rel=0.01)


@pytest.mark.parametrize("routine", [["pass"], ["test"], ["test"] * 6 + ["pass"]])
def test_a_fixed_routine_is_given_no_bias(routine):
    table = pd.DataFrame([(case, action) for case in range(100) for action in routine], columns=["case", "action"])
    table["answer"] = np.where(table["action"] == "test", np.random.default_rng(0).choice(["0", "1"], len(table)), "")
    result = audit(table)
    json.dumps(asdict(result), allow_nan=False)
    assert result.judges[0].verdict == ("poor_fit" if "pass" in routine else "too_little_data")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,maybe,", "write test, pass"),
        ("2,test,", "a test's answer"),
        ("2,pass,1", "a verdict"),
        ("1,test,1", "goes on"),
    ],
)
def test_bad_records_name_the_row(cli, row, message):
    Path("r.csv").write_text(f"case,action,answer\n1,test,1\n1,pass,\n{row}\n")
    status, _, error = cli("trial", "audit", "r.csv")
    assert status == 2 and "r.csv, row 4" in error and message in error


@pytest.mark.parametrize("given", [{"wrong": 36}, {"discount": 1}, {"accuracies": (0.7,)}, {"prior": float("nan")}])
def test_bad_stakes_are_refused(given):
    with pytest.raises(LessonError):
        Stakes(**given)


def test_the_command(cli):
    status, text, _ = cli("trial", "audit", RECORDS)
    assert status == 0 and "is pessimistic" in text and "cannot tell optimism from non-adaptivity" in text
    assert Path("lessonlab-plots/audit-1.png").exists()
    result = cli("trial", "audit", RECORDS, "--json", "--wrong", "-30")[1]
    assert result["stakes"]["wrong"] == -30 and [one["cases"] for one in result["judges"]] == [80, 120]
