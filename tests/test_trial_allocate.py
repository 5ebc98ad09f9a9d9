import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar
from scipy.stats import norm

from lessonlab.trials import allocate
from lessonlab.trials.allocation import WORST

VACCINE = "group,share,variance\nunder 65,0.83,0.01391\nover 65,0.17,0.04876\n"


def groups(share, variance):
    return pd.DataFrame({"group": [f"g{at}" for at in range(len(share))], "share": share, "variance": variance})


def sizes(split):
    return [row.n for row in split.groups]


def test_the_worst_case_constant():
    found = minimize_scalar(lambda t: -t * norm.cdf(-t), bounds=(0, 3))
    assert (round(found.x, 4), round(-found.fun, 7)) == (0.7518, WORST)


@pytest.mark.parametrize(
    ("rule", "n", "regret", "worst"),
    [
        ("minimax", [6100, 3218], 4.60, 9.36),
        ("proportional", [7734, 1584], 4.94, 13.34),
        ("egalitarian", [2068, 7250], 6.23, 6.23),
        ("neyman", [6736, 2582], 4.64, 10.45),
    ],
)
def test_the_vaccine_trial(cli, tmp_path, rule, n, regret, worst):
    (tmp_path / "g.csv").write_text(VACCINE)
    status, out, _ = cli("trial", "allocate", "g.csv", "--total", 9320, "--rule", rule, "--json")
    assert status == 0
    assert [(row["group"], row["n"]) for row in out["groups"]] == [("under 65", n[0]), ("over 65", n[1])]
    assert (round(out["regret"] * 1e4, 2), round(out["worst_group_regret"] * 1e4, 2)) == (regret, worst)
    assert out["rules"][0]["groups"][0]["n"] == 6100


def test_percentages_and_a_row_of_totals(tmp_path):
    (tmp_path / "g.csv").write_text("GROUP;Share (%);Variance\nu;83;0,01391\no;17;0,04876\nTotal;100;\n")
    assert sizes(allocate(tmp_path / "g.csv", 9320)) == [6100, 3218]


def test_equal_variances_give_the_shortcut():
    assert sizes(allocate(groups([0.83, 0.17], [1, 1]), 9320)) == [6916, 2402]


def test_rounding_loses_no_exact_pair():
    assert sizes(allocate(groups([0.29, 0.71], [1, 1]), 200, rule="proportional")) == [58, 142]


def test_every_group_with_a_share_is_tried():
    found = allocate(groups([900, 1e-4, 0, 100], [1, 1, 1, 0]), 40)
    assert sizes(found) == [36, 2, 0, 2]
    assert found.groups[2].regret is None and "add up to 1000" in found.notes[0]


@pytest.mark.parametrize("seed", range(5))
def test_the_inverse_finds_the_least_total_and_each_rule_wins_by_its_own_measure(seed):
    rng = np.random.default_rng(seed)
    table = groups(rng.dirichlet(np.ones(4)), rng.uniform(0.05, 0.5, 4))
    rule, measure = ("egalitarian", "worst_group_regret") if seed % 2 else ("minimax", "regret")
    found = allocate(table, regret=0.003, rule=rule)
    assert getattr(found, measure) <= 0.003 < getattr(allocate(table, found.total - 1, rule=rule), measure)
    assert getattr(found, measure) <= min(getattr(split, measure) for split in found.rules) * 1.001
    assert all(split.enrolled <= found.total and not any(n % 2 for n in sizes(split)) for split in found.rules)


@pytest.mark.parametrize(
    ("rows", "size", "message"),
    [
        ("a,0.5,1\nb,-0.5,1", "--total=100", "row 3: the share is -0.5"),
        ("a,0.5,1\nb,0.5,-1", "--total=100", "row 3: the variance is -1"),
        ("a,0.5,1\na,0.5,1", "--total=100", "row 3: the group 'a' is listed twice"),
        ("a,0,1", "--total=100", "every share is 0"),
        ("a,1,0", "--total=100", "every variance is 0"),
        ("a,0.5,1\nb,0.5,1", "--total=3", "from 4 to"),
        ("a,1,1", "--regret=0", "ask for a larger one"),
        ("a,1,1", "--regret=nan", "ask for a larger one"),
    ],
)
def test_bad_input(cli, tmp_path, rows, size, message):
    (tmp_path / "g.csv").write_text(f"group,share,variance\n{rows}\n")
    status, _, err = cli("trial", "allocate", "g.csv", size)
    assert status == 2 and "g.csv" in err and message in err
