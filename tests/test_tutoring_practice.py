from dataclasses import astuple
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lessonlab.evals.benchmarks.practice import evaluations, random_skill
from lessonlab.lessons import LessonError
from lessonlab.trials.bayesopt import THRESHOLDS, ThresholdSearch, expected_improvement
from lessonlab.trials.practice import diagnose, practice
from lessonlab.trials.stopping_rules import Rules
from lessonlab.trials.thresholds import next_thresholds
from lessonlab.trials.tracing import Tracing, TracingFit

DATA = Path(__file__).parents[1] / "data" / "tutoring"
REFERENCE = Tracing(prior=0.2, learn=0.2, guess=0.2, slip=0.1)


def answers(model, students, problems=10, seed=0):
    return [row.tobytes() for row in model.simulate(students, problems, np.random.default_rng(seed))]


def log(students=40):
    rows = [(n, "add", k + 1, c) for n, row in enumerate(answers(REFERENCE, students, 12)) for k, c in enumerate(row)]
    return pd.DataFrame(rows, columns=["student", "skill", "order", "correct"])


def test_reference_figures():
    assert REFERENCE.update(0.2, True) == approx(0.6235, abs=5e-5)
    rules = Rules(REFERENCE)
    assert rules(0.95).problems == approx(6.57, abs=0.005)
    assert (rules(0.95).post_test, rules(0.95).reward) == approx((0.853, 0.722), abs=6e-4)
    assert rules.reward(np.linspace(0, 1, 10_001)).max() - rules(0.95).reward < 0.001
    useless = Rules(REFERENCE, learner=Tracing(0.2, 0, 0.2, 0.1))
    assert (useless(0.95).reward, useless(0).reward) == approx((0.141, 0.340), abs=6e-4)
    assert expected_improvement(0.05, 0.1) == approx(0.0698, abs=5e-5)


def test_long_practice_matches_simulated_students():
    model = Tracing(0.1, 0.05, 0.3, 0.15)
    correct = model.simulate(40_000, 40, np.random.default_rng(0))
    belief, going, problems = np.full(len(correct), model.prior), True, 0
    for column in correct.T:
        going = going & (belief < 0.95)
        problems, belief = problems + going.mean(), model.update(belief, column)
    assert Rules(model, most_problems=40)(0.95).problems == approx(problems, abs=0.3)


def test_the_likelihood_is_the_forward_algorithms():
    rng = np.random.default_rng(1)
    sequences = [bytes(rng.integers(0, 2, length).tolist()) for length in [1, 1, 1, 2, 2, 7, 3000]]
    model, expected = random_skill(rng), 0
    for sequence in sequences:
        logs, right = np.log([1 - model.prior, model.prior]), np.array([model.guess, 1 - model.slip])
        for correct in sequence:
            unknown, known = logs + np.log(right if correct else 1 - right)
            logs = np.array([unknown + np.log(1 - model.learn), np.logaddexp(known, unknown + np.log(model.learn))])
        expected += np.logaddexp(*logs)
    cost, _ = TracingFit(sequences)._cost(np.arcsin(np.sqrt(astuple(model))))
    assert cost * len(sequences) == approx(-2 * expected)


@pytest.mark.parametrize("seed", range(3))
def test_parameters_are_recovered_when_practice_stops_at_three_right(seed):
    model = random_skill(np.random.default_rng(seed))
    stopped = [b"".join(row.partition(b"\1\1\1")[:2]) for row in answers(model, 8000, 25, seed)]
    assert astuple(TracingFit(stopped).model) == approx(astuple(model), abs=0.04)


@pytest.mark.parametrize(
    ("sequences", "verdict"),
    [
        (answers(REFERENCE, 100), "teaches"),
        (answers(Tracing(0.2, 0.02, 0.2, 0.1), 500, 30), "teaches"),
        (answers(Tracing(0.3, 0, 0.2, 0.1), 200), "teaches_nothing"),
        (answers(Tracing(0, 0, 0.45, 0.1), 300), "teaches_nothing"),
        ([bytes(10)] * 50, "teaches_nothing"),
        (answers(Tracing(0.95, 0, 0.2, 0.1), 1000), "already_known"),
        ([b"\1" * 5] * 50, "already_known"),
        (answers(Tracing(0.3, 0, 0.2, 0.1), 25, 2), "too_little_data"),
        (answers(Tracing(0.3, 0, 0.2, 0.1), 500, 1), "too_little_data"),
        ([bytes(5000)] * 3, "too_little_data"),
        (answers(REFERENCE, 100) + [bytes(5000)] * 5, "teaches"),
    ],
    ids=range(11),
)
def test_verdicts(sequences, verdict):
    assert diagnose(sequences)[0] == verdict


def test_skills_that_teach_are_not_flagged_and_intervals_cover():
    rng = np.random.default_rng(2)
    models = [random_skill(rng, learn=(0.05, 0.3)) for _ in range(40)]
    found = [diagnose(answers(model, 50, 8, seed)) for seed, model in enumerate(models)]
    assert "teaches_nothing" not in [verdict for verdict, _, _ in found]
    assert sum(learn.low <= model.learn <= learn.high for model, (_, _, learn) in zip(models, found, strict=True)) >= 34


@pytest.mark.parametrize("layout", [None, "%Y-%m-%dT%H:%M:%SZ", "%Y/%m/%d %H:%M", "%d.%m.%Y %H:%M", "%m/%d/%Y %H:%M"])
def test_row_order_and_column_names_change_nothing(layout):
    other = (
        log().sample(frac=1, random_state=0).set_axis(["Anon Student Id", "KC (Default)", "time", "Outcome"], axis=1)
    )
    other["Outcome"] = other["Outcome"].map({1: "CORRECT", 0: "hint"})
    if layout:
        other["time"] = (pd.Timestamp("2026-01-01") + pd.to_timedelta(5 * other["time"], "D")).dt.strftime(layout)
    assert practice(other) == practice(log())


def test_marks_may_carry_a_spreadsheets_decimals():
    assert practice(log().replace({"correct": {1: "1.00", 0: "0,0"}})) == practice(log())


def test_ties_fall_to_the_next_column_or_are_reported():
    dated = log().assign(date="2026-01-05").rename(columns={"order": "attempt"})
    assert practice(dated.sample(frac=1, random_state=0)) == practice(log())
    assert "440 rows share" in practice(dated.drop(columns="attempt")).notes[0]
    assert "table's order" in practice(log().drop(columns="order")).notes[0]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,s,1,1\na,s,2,0.5", "row 3: correct is '0.5'"),
        ("a,s,1,1\na,s,,0", "row 3: the time is empty"),
        ("a,s,1,1\na,s,soon,0", "row 3: the time 'soon'"),
        ("a,s,2026-01-05,1\na,s,soon,0", "row 3: the time 'soon'"),
        ("a,s,01/02/2026,1\na,s,02/01/2026,0", "day or its month first"),
        ("a,,1,1", "row 2"),
    ],
)
def test_bad_logs_name_the_row(cli, rows, message):
    Path("log.csv").write_text(f"student,skill,time,correct\n{rows}\n")
    status, _, error = cli("trial", "practice", "log.csv")
    assert status == 2 and "log.csv" in error and message in error


def test_the_command(cli):
    status, result, _ = cli("trial", "practice", DATA / "simulated-practice.csv", "--json")
    verdicts = [skill["verdict"] for skill in result["skills"]]
    assert (status, verdicts) == (0, ["teaches", "already_known", "teaches_nothing", "too_little_data"])
    assert result["flagged"] == ["reading histograms"] and result["skills"][3]["rule"] is None
    for skill in result["skills"][:3]:
        assert skill["rule"]["reward"] > Rules(Tracing(**skill["model"])).reward(THRESHOLDS).max() - 0.005
    _, text, _ = cli("trial", "practice", DATA / "simulated-practice.csv")
    assert "lessonlab optimize" in text and Path("lessonlab-plots/practice-1.png").exists()
    assert cli("trial", "practice", DATA / "simulated-practice.csv", "--cost", "nan")[0] == 2


def test_the_search_takes_under_half_the_evaluations_of_random_search():
    rng = np.random.default_rng(3)
    skills = [Rules(random_skill(rng)) for _ in range(60)]
    ours = sum(evaluations(rules, (), ThresholdSearch.ask) for rules in skills)
    assert ours < sum(evaluations(rules, (), lambda _: rng.random()) for rules in skills) / 2


@pytest.mark.parametrize("peak", [0.15, 0.4, 0.75])
def test_a_noisy_peak_far_from_the_opening_is_found(peak):
    rng, search = np.random.default_rng(4), ThresholdSearch()
    for _ in range(20):
        search.tell(threshold := search.ask(), 500 - 100 * (threshold - peak) ** 2 + rng.normal(0, 0.5))
    assert search.best() == approx(peak, abs=0.1)


def test_one_lucky_student_does_not_outweigh_a_class():
    search = ThresholdSearch()
    for told in [(0.9, 0.7, 100), (0.9, 0.74, 100), (0.9, 0.66, 100), (0.6, 0.5, 100), (0.55, 0.5, 100), (0.58, 1, 1)]:
        search.tell(*told)
    assert search.best() == 0.9
    with pytest.raises(LessonError, match="finite reward"):
        search.tell(0.5, float("nan"))


def test_a_table_is_the_searchs_whole_state(cli):
    table, search, rules = Path("tried.csv"), ThresholdSearch(), Rules(REFERENCE)
    table.write_text("threshold,reward\n")
    for _ in range(7):
        [found] = cli("trial", "practice", "--tried", table, "--json")[1]["skills"]
        assert found["next"] == search.ask()
        search.tell(found["next"], reward := rules(found["next"]).reward)
        table.write_text(f"{table.read_text()}{found['next']},{reward}\n")
    assert rules(found["best"]).reward > 0.712
    assert next_thresholds(pd.read_csv(table)[::-1])[0].next == search.ask()
    assert "Try a threshold" in cli("trial", "practice", "--tried", table, "--plot", "plot.svg")[1]


def test_skills_are_searched_apart_and_flat_or_missing_rewards_are_fine():
    tried = pd.DataFrame({"skill": [*"aaaaab"], "threshold": [0, 0.2, 0.9, 1, 1, 0.9], "reward": [1] * 5 + [None]})
    flat, waiting = next_thresholds(tried)
    assert flat.reward.estimate == approx(1) and (waiting.next, waiting.best) == (0.9, None)
    with pytest.raises(LessonError, match="row 2: the threshold is 95"):
        next_thresholds(tried.assign(threshold=95))
