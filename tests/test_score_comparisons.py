import random
from pathlib import Path

import pytest
from scipy import stats
from scripted_class import script
from scripted_server import ScriptedServer

from lessonlab.lessons import Item, Lesson
from lessonlab.scoring.comparisons import compare
from lessonlab.scoring.judge import Judgment, cases


def lesson(questions):
    items = [Item(id=str(n), question=question) for n, question in enumerate(questions)]
    return Lesson(title="T", worksheet="", items=items)


LESSON = lesson([f"Question {n}" for n in range(10)])


def judged(scores, lesson=LESSON):
    """`scores` holds each worksheet's score on each item, which every persona shares."""
    return {
        name: [Judgment("score", name, persona, item, 0, row[int(item)], "") for persona, item in cases(lesson)]
        for name, row in scores.items()
    }


def test_the_interval_is_the_paired_t_over_items_widened_for_every_pair():
    rng = random.Random(0)
    scores = {name: [round(rng.random(), 2) for _ in range(10)] for name in "abc"}
    for names, level in (("ab", 0.95), ("abc", 1 - 0.05 / 3)):
        first = compare(judged({name: scores[name] for name in names}), LESSON, 0)[0]
        expected = stats.ttest_rel(scores["a"], scores["b"]).confidence_interval(level)
        assert (first.low, first.high) == pytest.approx(expected, abs=1e-4)


def test_equal_worksheets_are_seldom_told_apart():
    rng = random.Random(0)
    runs = [{name: [rng.gauss(0.5, 0.1) for _ in range(10)] for name in "abcd"} for _ in range(300)]
    assert sum(any(pair.better for pair in compare(judged(run), LESSON, 0)) for run in runs) <= 0.07 * len(runs)


def test_a_steady_lead_must_clear_the_wording_margin():
    pairs = compare(judged({"a": [0.5] * 10, "b": [0.52] * 10, "c": [0.6] * 10}), LESSON, 0.03)
    assert [pair.better for pair in pairs] == [None, "c", "c"] and pairs[0].high < 0


def test_a_failed_judgment_drops_its_pair_and_a_copied_question_counts_once():
    [pair] = compare(judged({"a": [None] + [0.5] * 9, "b": [0.0] + [0.4] * 9}), LESSON, 0)
    assert (pair.estimate, pair.low, pair.high) == (0.1, 0.1, 0.1)
    copies = lesson(["The same"] * 10)
    [pair] = compare(judged({"a": [0.9] * 10, "b": [0.1] * 10}, copies), copies, 0)
    assert (pair.low, pair.high, pair.better) == (-1, 1, None)


def test_the_command_says_which_worksheets_can_be_told_apart(cli):
    sheet = "1. Solve x + y = 10 and x - y = 4.\n"
    for name, text in {"a": sheet, "b": sheet + "Go on.", "c": sheet + "\nWorked example.\n" * 3}.items():
        Path(f"{name}.md").write_text(text)
    with ScriptedServer(script()) as server:
        command = ["score", "a.md", "b.md", "c.md", "--lesson", "fractions", "--model", "m", "--base-url", server.url]
        status, out, _ = cli(*command, "--json")
        said = cli(*command)[1]
        assert not any(pair["better"] for pair in cli(*command, "--margin", "50", "--json")[1]["comparisons"])
        assert cli(*command, "--margin", "nan")[0] == 2
    assert status == 0 and [pair["better"] for pair in out["comparisons"]] == [None, "c.md", "c.md"]
    assert all(one["low"] < one["score"] < one["high"] for one in out["worksheets"])
    assert said.count("cannot be told apart") == 1 and "c.md scores above a.md: " in said
