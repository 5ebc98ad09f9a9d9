from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scripted_class import script
from scripted_server import ScriptedServer

from lessonlab.lessons import LessonError, load_lesson
from lessonlab.trials.hints import compare_rules, rank_hints

TABLE = Path(__file__).parents[1] / "data" / "tutoring" / "simulated-hints.csv"


def counts(*rows):
    return pd.DataFrame(rows, columns=["step", "hint", "shown", "correct"])


def test_reference_figures():
    rng, shares = np.random.default_rng(0), 1 / np.arange(1, 11)
    values = rng.random((20_000, 10))
    curves = compare_rules(values, values, np.ones(10), shares / shares.sum(), 20, rng)
    expected = {"busiest": 0.655, "random": 0.718, "eli": 0.811, "eli_by_visits": 0.836}
    assert {rule: curve[-1] for rule, curve in curves.items()} == approx(expected, abs=0.003)


def test_the_ranking_prefers_poor_well_tested_steps_with_few_hints():
    table = counts(
        ("untested", "a", 900, 90),
        ("untested", "b", 0, None),
        ("busy", "a", 90_000, 63_000),
        *[("many", hint, 300, 90) for hint in "abc"],
        ("poor", "a", 300, 90),
        ("bare", "", 300, 90),
    )
    steps = rank_hints(table).steps
    assert [step.step for step in steps] == ["bare", "poor", "many", "busy", "untested"]
    assert steps[1].eli == approx((1 - 0.3466) / 3, abs=1e-3) and steps[-1].eli == 0
    assert rank_hints(table, by_visits=True).steps[0].step == "busy"


def test_a_log_ranks_as_its_counts_do():
    table = pd.read_csv(TABLE)
    log = table.loc[table.index.repeat(table["shown"])]
    log["correct"] = np.where(log.groupby(level=0).cumcount() < log["correct"], "Correct", "0")
    assert rank_hints(log.drop(columns="shown").sample(frac=1, random_state=0)) == rank_hints(TABLE)


def test_steps_of_different_problems_stay_apart():
    table = counts(("x", "a", 50, 5), ("x", "a", 50, 45)).assign(problem_id=["p", "q"])
    assert [step.step for step in rank_hints(table).steps] == ["p / x", "q / x"]


@pytest.mark.parametrize("row", [(10, 11), (10, 0.4), (-1, 0), (10, None), (10, "some")])
def test_bad_counts_name_the_row(row):
    with pytest.raises(LessonError, match="row 3"):
        rank_hints(counts(("x", "a", 5, 1), ("y", "a", *row)))


def test_the_command(cli):
    status, text, _ = cli("trial", "hints", TABLE)
    assert status == 0 and "next hint for step 8" in text and Path("lessonlab-plots/hints-1.png").exists()
    status, _, error = cli("trial", "hints", TABLE, "--draft", "--model", "openai/m")
    assert status == 2 and "--lesson" in error


def drafted(cli, table, notes, *args):
    notes = iter(notes)
    with ScriptedServer(script(note=lambda message: next(notes))) as server:
        model = ("--model", "openai/m", "--base-url", server.url)
        return cli("trial", "hints", table, "--draft", 1, "--json", *model, *args)[1]["drafts"][0]


def test_drafts_go_through_the_gates(cli):
    notes = ["Recall that 6 × 3 = 19.", "The sum is 11/18.", load_lesson("fractions").items[-1].question]
    draft = drafted(cli, TABLE, notes, "--lesson", "fractions")
    assert draft["step"] == "8" and draft["hint"] is None
    for reason, cue in zip(draft["rejected"], ["false maths", "answer away", "post-test"], strict=True):
        assert cue in reason


def test_a_draft_from_the_tables_own_question(cli):
    counts(("s", "Try again.", 90, 9)).assign(question="What is 15% of 80?", answer="12").to_csv("t.csv", index=False)
    draft = drafted(cli, "t.csv", ["It is 12.", "Try again.", "Find a tenth first."])
    assert (draft["hint"], len(draft["rejected"]), draft["answer_checked"]) == ("Find a tenth first.", 2, True)
