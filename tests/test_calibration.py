import itertools
import json
import random

import numpy as np
import pandas as pd
import pytest

from lessonlab.evals.human import mrbench, tutoring
from lessonlab.evals.human.calibration import calibrate
from lessonlab.scoring.calibration import Calibration, Term
from lessonlab.scoring.tutor_replies import QUESTIONS, WORDS

SHORT = {"length": Term(weight=-0.1, mean=4, low=3, high=5)}


def study(seed, liking, count=12):
    """Worksheets of several lengths, and raters who follow the judge and, by `liking`, the length."""
    rng = random.Random(seed)
    sizes = rng.sample(range(2, 60), count)
    sheets = pd.DataFrame(
        {"worksheet": [f"w{size}" for size in sizes], "score": [rng.uniform(0.4, 0.6) for _ in sizes]}
    )
    sheets["text"] = ["Add the two fractions. " * size for size in sizes]
    worth = dict(zip(sheets["worksheet"], 15 * sheets["score"] + liking * np.log(sizes), strict=True))
    votes = [
        (f"r{rater}", a, b, "a" if rng.random() < 1 / (1 + np.exp(worth[b] - worth[a])) else "b")
        for rater in range(8)
        for a, b in itertools.combinations(worth, 2)
    ]
    return pd.DataFrame(votes, columns=["rater", "a", "b", "winner"]), sheets


@pytest.mark.parametrize("seed", range(3))
def test_a_taste_that_the_judge_lacks_is_learnt_and_none_is_invented(seed):
    fitted, found = calibrate(*study(seed, -1.5))
    assert fitted.applied(0.5, "Add the two fractions. " * 3) > fitted.applied(0.5, "Add the two fractions. " * 50)
    assert found.intervals["r"].estimate > found.intervals["uncalibrated_r"].estimate + 0.1
    unchanged, _ = calibrate(*study(seed, 0))
    assert all(abs(unchanged.applied(0.5, "Add the two fractions. " * size) - 0.5) < 0.03 for size in (3, 50))


def test_a_trait_counts_only_within_the_range_that_people_saw():
    fitted = Calibration(subject="worksheets", judge="local", terms=SHORT)
    assert [fitted.applied(0.5, "word " * size) for size in (0, 5, 500, 5000)] == [0.6, 0.6, 0.4, 0.4]
    assert (fitted.applied(None, "word"), fitted.applied(0.95, "word")) == (None, 1)


def test_the_command_reads_worksheets_by_file_name_and_replaces_nothing(cli, tmp_path):
    votes, sheets = study(0, -1.5)
    for name, text in zip(sheets["worksheet"], sheets["text"], strict=True):
        (tmp_path / f"{name}.md").write_text(text)
    votes.assign(a=votes["a"] + ".md", b=votes["b"] + ".md").to_csv("votes.csv", index=False)
    sheets.assign(worksheet=sheets["worksheet"] + ".md").drop(columns="text").to_csv("scores.csv", index=False)
    status, found, _ = cli("eval", "calibrate", "votes.csv", "--scores", "scores.csv", "--json")
    saved = (tmp_path / "calibration.json").read_text()
    assert status == 0 and found["accuracy"] > found["uncalibrated_accuracy"]
    assert json.loads(saved)["terms"]["length"]["weight"] < 0
    status, _, error = cli("eval", "calibrate", "votes.csv", "--scores", "scores.csv", "--judge", "openai/m")
    assert status == 2 and "exists" in error and (tmp_path / "calibration.json").read_text() == saved


@pytest.mark.parametrize("command", ["score", "optimize"])
@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"subject": "tutor replies"}, "fitted on tutor replies"),
        ({"judge": "openai/other"}, "fitted to openai/other"),
        ({"format": 2, "terms": []}, "newer"),
        ({"terms": {"colour": SHORT["length"].model_dump()}}, "colour"),
        ({"terms": 3}, "not a calibration"),
    ],
)
def test_a_calibration_of_something_else_is_refused(cli, tmp_path, command, fields, cause):
    plain = Calibration(subject="worksheets", judge="local", terms=SHORT).model_dump()
    (tmp_path / "c.json").write_text(json.dumps(plain | fields))
    status, _, error = cli(command, "fractions", "--calibration", "c.json")
    assert status == 2 and cause in error and not (tmp_path / "lessonlab-runs").exists()


def test_no_label_of_a_pairs_dialogue_or_tutors_reaches_its_margin(data):
    data("mrbench")
    replies = mrbench.replies().query("dialogue < 10 and tutor in ['GPT4', 'Phi3', 'Expert', 'Sonnet']")
    replies = replies.reset_index(drop=True)
    pairs = mrbench.pairs(replies)
    answers = np.random.default_rng(0).normal(size=(len(replies), len(QUESTIONS), len(WORDS)))
    two = replies.loc[pairs.loc[0, ["winner", "loser"]]]
    hidden = replies["tutor"].isin(two["tutor"]) | replies["dialogue"].isin(two["dialogue"])
    before, _ = tutoring.held_out(replies, pairs, answers)
    after, _ = tutoring.held_out(replies.assign(total=replies["total"].mask(hidden, 100)), pairs, answers)
    assert before[0] == pytest.approx(after[0]) and not np.allclose(before, after)


def test_mrbench_from_its_recorded_answers(cli, data):
    data("mrbench")
    status, found, _ = cli("eval", "calibrate", "mrbench", "--json")
    assert status == 0 and found["pairs"] == 6163
    figures = [found[name] for name in ("accuracy", "r", "uncalibrated_accuracy", "uncalibrated_r")]
    assert figures == pytest.approx([0.748, 0.569, 0.703, 0.502], abs=0.002)
    status, _, error = cli("score", "fractions", "--calibration", "calibration.json")
    assert status == 2 and "tutor replies" in error
