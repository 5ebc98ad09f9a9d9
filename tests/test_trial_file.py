"""An adaptive trial as its users meet it: one file, and tables that come late, twice or wrong."""

import json
import re
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lessonlab.lessons import LessonError
from lessonlab.lessons.files import DATA
from lessonlab.runs.folder import RunFolder
from lessonlab.trials import Trial, simulate

GROUPS = {"x": 0.8, "y": 0.2}


@pytest.fixture
def start(tmp_path):
    return lambda worksheets=("a", "b"), name="t", **more: Trial.start(
        tmp_path / name, worksheets, **{"seed": 0} | more
    )


def roster(size, name="s", **columns):
    return pd.DataFrame({"student": [f"{name}{at}" for at in range(size)], **columns})


def marked(assigned, **scores):
    return assigned.assign(score=assigned.worksheet.map(scores))


@pytest.mark.parametrize("method", ["track", "game", "even", "commit", "eliminate"])
def test_a_sheet_with_no_scores_yet_leaves_everyone_missing_until_they_come(start, method):
    trial, twin = (start(name=name, method=method, cap=600) for name in ("t", "twin"))
    sheet = trial.assign(roster(30))
    assert (trial.record(sheet.assign(score="")).missing, trial.status().verdict) == (30, "running")
    assert twin.assign(roster(30)).equals(sheet)
    assert trial.record(marked(sheet, a=1, b=0)) == twin.record(marked(sheet, a=1, b=0))
    assert trial.status().summary == twin.status().summary


def test_a_student_keeps_their_worksheet_and_roster_order_plays_no_part(start):
    trial, other = start(), start(name="other")
    first = trial.assign(roster(40))
    again = trial.assign(pd.concat([roster(45), roster(2)]))
    assert again.worksheet[:40].equals(first.worksheet) and again.new.sum() == 5 and len(again) == 45
    assert other.assign(roster(40)[::-1]).worksheet.tolist()[::-1] == first.worksheet.tolist()
    assert start(name="seeded", seed=1).assign(roster(40)).worksheet.tolist() != first.worksheet.tolist()
    assert 10 < (first.worksheet != first.worksheet.shift()).sum() < 30


def test_pending_students_count_when_spreading_a_class(start):
    trial = start(list("abcd"))
    for name in "pqrs":
        trial.assign(roster(9, name))
    assert [row.assigned for row in trial.status().worksheets] == [9] * 4


def test_late_missing_and_repeated_results_count_once(start):
    trial = start(scores=(0, 20))
    trial.assign(roster(6))
    results = roster(5, score=["10", "", "absent", "15", "0"])
    assert trial.record(results) == (3, 0, 2, 0)
    before = trial.status()
    assert trial.record(pd.concat([results, results])) == (0, 0, 2, 3) and trial.status() == before
    assert (before.results, before.missing, before.pending) == (3, 2, 1)
    assert trial.record(roster(2, score=[None, 5])) == (1, 0, 0, 1)
    assert trial.record(roster(1, score=[12]), correct=True) == (0, 1, 0, 0)
    assert sum(row.mean * row.results for row in trial.status().worksheets) == pytest.approx(12 + 5 + 15)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("nobody,1,,", "'nobody' was never assigned"),
        ("s0,0,,", "'s0' already has the score 1"),
        ("s1,0,,", "'s1' has another score in an earlier row"),
        ("s2,2,,", "the score 2 is not 0 or 1"),
        ("s2,good,,", "the score 'good' is not a number"),
        ("s2,1,c,", "'s2' was assigned '[ab]', not 'c'"),
        ("s2,1,,y", "'s2' is in another group"),
        ("s2,1,,z", "the trial has no group 'z'"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_written(start, tmp_path, row, message):
    trial = start(groups=GROUPS)
    trial.assign(roster(4, group="x"))
    trial.record(roster(1, score="right"))
    before = trial.path.read_bytes()
    (tmp_path / "r.csv").write_text(f"student,score,worksheet,group\ns1,1,,\n{row}\n")
    with pytest.raises(LessonError, match=f"r.csv, row 3: {message}"):
        trial.record(tmp_path / "r.csv")
    assert trial.path.read_bytes() == before


def test_scores_keep_to_their_range(start):
    (trial := start(scores=(1, 5))).assign(roster(2))
    trial.record(roster(1, score=["100%"]))
    assert {row.mean for row in trial.status().worksheets} == {5, None}
    with pytest.raises(LessonError, match="row 3: the score 0 is outside 1 to 5"):
        trial.record(roster(2, score=[5, 0]))


def test_a_decision_stands_when_late_results_disagree(start):
    trial = start()
    early, late = trial.assign(roster(40)), trial.assign(roster(200, "late"))
    trial.record(marked(early, a=0, b=1))
    assert (trial.status().answer, trial.status().supported) == (["b"], True)
    trial.record(marked(late, a=1, b=0))
    status = trial.status()
    assert (status.verdict, status.answer, status.decided_after, status.supported) == ("decided", ["b"], 40, False)
    assert "no longer support" in " ".join(status.notes)
    after = trial.assign(roster(3, "after"))
    trial.record(marked(after, b=1))
    assert set(after.worksheet) == {"b"} and not after.in_trial.any() and trial.status().results == 240


def test_the_cap_ends_in_undecided(start):
    trial = start(cap=30, control="b")
    assigned = trial.assign(roster(40))
    assert assigned.in_trial.sum() == 30 and not assigned.in_trial[:30].all()
    assert set(assigned.worksheet[~assigned.in_trial]) == {"b"} and trial.status().verdict == "waiting"
    trial.record(assigned.assign(score=1))
    assert (trial.status().verdict, trial.status().answer) == ("undecided", None)


def test_a_tie_ends_under_the_defaults(start):
    trial = start()
    assert "undecided if its cap of 20,000" in " ".join(trial.status().notes)
    trial.record(trial.assign(roster(20_000)).assign(score=1))
    assert trial.status().verdict == "undecided"


def test_the_forecast_is_near_the_mean_of_real_trials(start):
    status = start(predicted=[0.45, 0.55]).status()
    students = simulate(status.design, [0.45, 0.55], 300, growth=0.03).students
    assert status.forecast.students == pytest.approx(students.mean(), rel=0.15)
    assert "higher --cap" in start(name="rare", predicted=[0.01, 0.012]).status().summary


def test_a_note_claims_a_proof_only_where_there_is_one(start):
    for name, more in {"right or wrong": {}, "scored": {"scores": (0, 10)}, "grouped": {"groups": GROUPS}}.items():
        assert ("not proved" in start(name=name, stopping="provable", **more).status().notes[0]) == bool(more)


def test_a_group_may_be_spelled_another_way(start):
    trial = start(groups={"1": 0.5, "Year 8": 0.5})
    trial.assign(roster(2, group=["01", "year  8"]))
    assert trial.record(roster(2, group=["1.0", "YEAR 8"], score=["y", "n"])).new == 2


def test_an_interrupt_mentions_no_model(cli, monkeypatch):
    monkeypatch.setattr(Trial, "status", lambda _: signal.default_int_handler(signal.SIGINT, None))
    assert cli("trial", "status", "t") == (130, "", "lessonlab: interrupted.\n")


@pytest.mark.parametrize(
    "settings",
    [{"method": "game"}, {"stopping": "provable"}, {"stopping": "heuristic", "groups": GROUPS}]
    + [{"method": "commit", "cap": 1000}, {"method": "eliminate", "cap": 1000}, {"predicted": [0.9, 0.1, 0.5]}]
    + [{"groups": GROUPS, "mode": mode, "goal": "better"} for mode in ("active", "agnostic", "oblivious")],
)
def test_every_kind_of_trial_reaches_the_right_answer(start, settings):
    trial, rng = start(list("abc"), **settings), np.random.default_rng(0)
    for week in range(4):
        students = roster(150, f"{week}-", group=rng.choice(list(GROUPS), 150, p=[0.8, 0.2]))
        chance = trial.assign(students).worksheet.map({"a": 0.45, "b": 0.9, "c": 0.05})
        trial.record(students.assign(score=rng.random(150) < chance))
    assert trial.status().answer == ["b"]


def test_students_who_come_one_at_a_time_still_have_matches(start):
    trial = start()
    for at in range(28):
        trial.record(marked(trial.assign(roster(1, f"{at}-")), a=0, b=1))
    assert trial.status().answer == ["b"]


def test_a_stronger_class_flatters_no_worksheet(start):
    trial = start(list("abc"), predicted=[0.1, 0.9, 0.9])
    trial.record(trial.assign(roster(600)).assign(score=0))
    trial.record(trial.assign(roster(600, "strong")).assign(score=1))
    assert [row.gain.estimate for row in trial.status().worksheets[1:]] == [0, 0]


def test_the_active_mode_chooses_groups_from_a_pool(start):
    trial, pool = start(groups=GROUPS, mode="active"), roster(200, group=["x", "y"] * 100)
    assert trial.assign(pool, take=50).group.value_counts().to_dict() == {"x": 40, "y": 10}
    assert not trial.assign(pool, take=50).new.any()


def test_a_group_seen_afterwards_comes_with_the_score(start):
    (trial := start(groups=GROUPS, mode="agnostic")).assign(roster(2))
    with pytest.raises(LessonError, match="row 3: 's1' has a score but no group"):
        trial.record(roster(2, score=1, group=["x", ""]))


def test_predictions_by_group_give_the_characteristic_time_up_front(start):
    table = pd.DataFrame({"worksheet": list("aabb"), "group": list("xyyx"), "predicted": [0.9, 0.5, 0.45, 0.98]})
    ahead = start(table, groups=GROUPS).status().forecast
    assert ahead.characteristic_time == pytest.approx(242.7, abs=0.05) and 1000 < ahead.students < 2500


def test_concurrent_records_all_land_once(start):
    (trial := start(cap=400)).assign(students := roster(400, score=1))
    with ThreadPoolExecutor(8) as pool:
        counts = list(pool.map(trial.record, [students[at : at + 100] for at in range(0, 400, 50)]))
    assert sum(count.new for count in counts) == trial.status().results == 400


def test_a_killed_record_loses_nothing(start, tmp_path):
    (trial := start()).assign(students := roster(3000, score=1))
    trial.record(students[:10])
    students.to_csv(tmp_path / "r.csv")
    before, stored = trial.status(), trial.path.read_bytes()
    # A tiny cache makes SQLite write to the file before it commits; the process then waits to be killed.
    script = """import sys
from lessonlab.trials import Trial, store
look_up = store.look_up
store.look_up = lambda db, students: (db.execute("PRAGMA cache_size = 1"), look_up(db, students))[1]
store.recount = lambda *_: print(flush=True) or input()
Trial(sys.argv[1]).record(sys.argv[2])"""
    command = [sys.executable, "-c", script, trial.path, tmp_path / "r.csv"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.kill()
    assert trial.path.read_bytes() != stored
    assert trial.status() == before and trial.record(students).new == 2990


def test_other_files_are_refused_and_left_alone(cli, start, tmp_path):
    with closing(sqlite3.connect(start().path)) as db:
        db.execute("PRAGMA user_version = 2")
    (tmp_path / "notes").write_text("my notes")
    for name, message in (("t", "format 2"), ("notes", "not a trial"), ("absent", "no such trial")):
        status, _, err = cli("trial", "status", name)
        assert status == 2 and message in err
    assert cli("trial", "start", "notes", "a", "b")[0] == 2 and (tmp_path / "notes").read_text() == "my notes"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a a", "two worksheets are named 'a'"),
        ("a b --delta 1", "delta"),
        ("a b --scores 5 5", "lowest possible score first"),
        ("a b --predicted 0.5", "one predicted score per worksheet"),
        ("a b --predicted 50 60", "must lie from 0 to 1"),
        ("a b --mode active", "needs groups"),
        ("a b --method commit", "add --cap"),
        ("a b --control c", "not among the worksheets"),
        ("a", "has no result.json"),
    ],
)
def test_a_bad_design_leaves_no_file(cli, tmp_path, arguments, message):
    status, _, err = cli("trial", "start", "t", *arguments.split())
    assert status == 2 and message in err and not (tmp_path / "t").exists()


def test_the_assignment_sheet_is_safe_in_a_spreadsheet_and_reads_back(cli, tmp_path):
    (tmp_path / "class.csv").write_text('student\n007\n=1+1\nZoë\n"O\'Neil, $x$"\n', encoding="utf-8")
    cli("trial", "start", "t", "$a$", "=b", "--method", "commit", "--cap", 100, "--json", "--plot", "regret.png")
    _, out, _ = cli("trial", "assign", "t", "class.csv", "--out", "sheet.csv", "--json")
    assert [row["student"] for row in out["assignments"]] == ["007", "=1+1", "Zoë", "O'Neil, $x$"]
    sheet = (tmp_path / "sheet.csv").read_text(encoding="utf-8")
    assert '"=' not in sheet and (tmp_path / "regret.png").exists()
    (tmp_path / "sheet.csv").write_text(sheet.replace('""', "1"), encoding="utf-8")
    assert cli("trial", "assign", "t", "class.csv", "--out", "sheet.csv")[0] == 2
    _, out, _ = cli("trial", "record", "t", "sheet.csv", "--json")
    assert out["recorded"]["new"] == 4 and json.dumps(out, allow_nan=False)


def test_the_walk_through_prints_what_it_says(cli, tmp_path):
    shutil.copytree(DATA / "trial", tmp_path / "data" / "trial")
    page = (Path(__file__).parent.parent / "docs" / "walkthrough.md").read_text(encoding="utf-8")
    printed = ""
    for kind, block in re.findall(r"```(sh|text)\n(.*?)```", page, re.DOTALL):
        if kind == "text":
            assert set(block.splitlines()) <= set(printed.splitlines())
            continue
        results = [cli(*shlex.split(line)[1:]) for line in block.replace("\\\n", "").splitlines()]
        assert {status for status, _, _ in results} == {0}
        printed = "".join(out for _, out, _ in results)
    assert Trial(tmp_path / "fractions.trial").status().verdict == "decided"


def test_a_run_gives_its_finalists_and_predictions(start):
    trial, result = start("fractions", scores=(0, 10)), RunFolder.find("fractions").result()
    best = next(draft for draft in result.drafts if draft.number == result.best)
    assert {path.stem: path.read_text(encoding="utf-8") for path in trial.folder.iterdir()} == {
        "original": result.original,
        "finalist-1": best.text,
    }
    original, finalist = trial.status().worksheets
    assert finalist.predicted - original.predicted == pytest.approx(10 * best.gain)
