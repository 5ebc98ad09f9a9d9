"""What a teacher sets and gets: purposes, limits, keys, printed pages, versions and change-by-change review."""

import json
import random
import shutil
from pathlib import Path

import pytest
from scripted_class import role_of, script, sheet_in
from scripted_server import ScriptedServer, fault

from lessonlab.agents.solver import Solution, Solver, statement
from lessonlab.agents.student import Student
from lessonlab.lessons import Lesson, add_note, key_entries, load_lesson, parse, printing
from lessonlab.llm import Model
from lessonlab.optimize import Settings, optimize, published, replay
from lessonlab.optimize.engine import decide
from lessonlab.optimize.menu import Menu
from lessonlab.optimize.review import accept, changes
from lessonlab.runs.folder import RECORDED, RunFolder
from lessonlab.runs.key import key_text
from lessonlab.runs.result import Draft
from lessonlab.scoring.limits import Limits
from lessonlab.stats.intervals import Interval

FRACTIONS, SYSTEMS = load_lesson("fractions"), load_lesson("systems-of-equations")
SHEET = FRACTIONS.worksheet


@pytest.fixture
def run(cli, plain_print):
    def start(*args, lesson="systems-of-equations", **roles):
        with ScriptedServer(script(**roles)) as server:
            hosted = ("--model", "openai/m", "--base-url", server.url)
            status, result, errors = cli("optimize", lesson, "--out", "run", "--json", *hosted, *args)
        assert status == 0, errors
        assert len(server.requests) <= result["calls"]
        assert cli("replay", "run", "--json")[:2] == (0, result)
        return result, server.requests

    return start


def rejection(draft, lesson=FRACTIONS, **settings):
    return Limits(lesson, Settings(**settings), lambda text: len(text) // 600 + 1)(draft, {})


@pytest.mark.parametrize("purpose", ["quiz", "inquiry"])
@pytest.mark.parametrize("keyed", [True, False])
@pytest.mark.parametrize(
    "draft",
    [
        add_note(SHEET, 1, "**Worked example.** Use fifteenths."),
        add_note(SHEET, 1, "**Hint.** It comes to eleven fifteenths."),
        SHEET.replace("1/3 + 2/5", "1/3 + 2/5 = 11/15"),
        SHEET.replace("1/3 + 2/5", "1/3 + 2/5\n   Answer: 11/15"),
        SHEET + "\n## Answers\n\n1. 3/4\n2. 11/15\n",
        SHEET + "\nUse this: 1/7 + 1/14 = 3/14.\n",
        SHEET + "\nFractions need a common denominator before they are added.\n",
    ],
)
def test_no_kind_of_change_works_a_quiz_or_a_discovery_task(purpose, keyed, draft):
    lesson = FRACTIONS if keyed else FRACTIONS.model_copy(update={"key": None})
    assert "must not" in rejection(draft, lesson, purpose=purpose, edit_problems=True)
    assert rejection(draft, lesson, edit_problems=True) is None


@pytest.mark.parametrize(
    ("draft", "quiz", "inquiry"),
    [
        (SHEET + "9. Sam has 3/4 of a pie and eats 1/8 of a pie. How much is left?\n10. 3/4 + 1/9\n", True, True),
        (SHEET + "\nCheck each answer by estimating.\n", True, True),
        (add_note(SHEET, 1, "**Hint.** Are the pieces the same size?"), False, True),
        (add_note(SHEET, 1, "**Hint.** Did you get $\\frac{11}{15}$?"), False, False),
        (SHEET + "\nCan you find 11/15 among your results?\n", False, False),
        (SHEET + "\n## Self-check\n\n1. 3/4\n2. 11/15\n", False, False),
    ],
)
def test_questions_and_new_problems_pass_unless_they_tell(draft, quiz, inquiry):
    assert [rejection(draft, purpose=purpose) is None for purpose in ("quiz", "inquiry")] == [quiz, inquiry]


@pytest.mark.parametrize(
    ("draft", "changed"),
    [
        (SHEET.replace("1/2 + 1/4", "1/2 + 1/4 + 1/8"), True),
        (SHEET.replace("Add or subtract.", "Estimate."), True),
        (SHEET.replace("1. 1/2 + 1/4", "1. 1/9 + 1/3\n1. **1/2 + 1/4**"), False),
        (SHEET.replace("1. 1/2 + 1/4", "**Example.** Halves are two quarters.\n\n1. 1/2 + 1/4\n   Draw it."), False),
    ],
)
def test_the_teachers_problems_change_only_if_allowed(draft, changed):
    assert bool(rejection(draft)) == changed
    assert rejection(draft, edit_problems=True) is None


def test_the_stem_of_a_problem_with_parts_is_never_cut_or_reworded():
    sheet = "1. A train covers 60 km in every hour. Find how far it goes in:\n\n   a. 2 hours\n\n   b. 3 hours\n"
    assert Menu(sheet, {}, {"cut", "reword"}, small=False).ranked(sheet, []) == []
    draft = sheet.replace("every hour", "every day")
    assert "1a, 1b" in rejection(draft, Lesson(title="t", worksheet=sheet), changes=["reword"])


def test_a_page_limit_is_never_below_the_originals_pages():
    assert "past the limit of 1" in rejection(SHEET + "\nGo on. " * 30, max_pages=1)
    long = FRACTIONS.model_copy(update={"worksheet": SHEET + "\nGo on. " * 30})
    assert rejection(long.worksheet + "\n\nGo.", long, max_pages=1) is None


@pytest.mark.parametrize("purpose", ["quiz", "inquiry"])
def test_a_quiz_on_the_embedded_model_ends_early_with_its_key(cli, plain_print, purpose):
    Path("quiz.md").write_text("Solve each equation.\n\n1. 2x + 1 = 7\n2. 3x = 12\n")
    status, result, _ = cli("optimize", "quiz.md", "--purpose", purpose, "--out", "run", "--json")
    assert (status, result["verdict"], result["calls"]) == (0, "no_gain_shown", 0)
    assert "would give a quiz" in result["summary"] and "worked" not in " ".join(result["suggestions"])
    assert "x = 4" in Path("run/answer-key.md").read_text("utf-8")
    assert cli("replay", "run", "--json")[1] == result


def test_an_inquiry_gets_questions_and_the_instruction_reaches_only_writers(run):
    result, requests = run("--purpose", "inquiry", "--instruction", "Use short words.", "--budget", 160)
    passed = [draft["text"] for draft in result["drafts"] if not draft["rejected"]]
    assert any("What stays the same" in text for text in passed) and not any("Answer" in text for text in passed)
    told = {role_of(body) for body in requests if "Use short words." in json.dumps(body)}
    assert {"critic", "solver", "question"} <= told <= {"critic", "solver", "question", "rewrite"}
    assert any("nothing checks that it obeyed" in caveat for caveat in result["caveats"])


def test_page_counts_are_recorded_so_that_a_replay_prints_nothing(run, cli, monkeypatch):
    monkeypatch.setattr(printing, "page_count", lambda lesson, text: 1 + text.count("Worked example") // 2)
    result, _ = run("--max-pages", 1, "--budget", 160)
    assert any("past the limit of 1" in (draft["rejected"] or "") for draft in result["drafts"])
    assert Path("run/worksheet.md").read_text("utf-8").count("Worked example") < 2
    monkeypatch.delattr(printing, "page_count")
    assert cli("replay", "run", "--json")[1] == result


def test_no_model_but_the_rewriter_sees_a_link_or_a_blind_problem(run):
    sheet = "Solve each.\n\n1. 2x = 8 ![A balance](figures/a.png)\n"
    sheet += "2. Name this polygon. ![](figures/b.png)\n3. 3x = 15\n4. 4x = 4\n"
    lesson = Lesson(title="t", worksheet=sheet, key="1. x = 4 (zebra)", figures={"a.png": "AAAA", "b.png": "AAAB"})
    with ScriptedServer(script()) as server:
        made = optimize(lesson, Settings(judge="openai/m", writer="openai/m", budget=160), "run", server.url)
        Student(Model("openai/m", server.url), lesson.model_copy(update={"items": SYSTEMS.items[:1]})).sit_test(sheet)
    asked = {
        role: json.dumps([b for b in server.requests if role_of(b) == role])
        for role in map(role_of, server.requests[::-1])
    }
    for role in ("judge", "student", "examiner", "solver", "critic"):
        assert "A balance" in asked[role] and "figures/" not in asked[role] and "polygon" not in asked[role]
    assert "zebra" not in asked["student"]
    assert parse(made.result.best_text or "").figures == ["figures/a.png", "figures/b.png"]
    assert Path("run/figures/b.png").read_bytes() == b"\0\0\1"
    assert any("figure" in caveat and "problem 2" in caveat for caveat in made.result.caveats)
    assert "2. *No answer is known: it depends on a figure" in made.folder.key(sheet)
    with pytest.raises(ValueError, match="plain file name"):
        Lesson(title="t", worksheet="w", figures={"../a.png": ""})


def test_the_key_follows_problems_that_move_and_drops_those_that_change():
    draft = SHEET.replace("1. 1/2 + 1/4\n2. 1/3 + 2/5\n3. 5/6 - 1/3", "1. 1/9 + 1/3\n2. 1/2 + 1/4\n3. 5/6 - 1/2")
    solutions = {statement(parse(draft).problems[0]): Solution(steps=["Use ninths."], answer="4/9", basis="agreement")}
    key = key_text(FRACTIONS, draft, solutions)
    entries = key_entries(key, parse(draft))
    assert entries[0].startswith("4/9") and "Model-written" in entries[0]
    assert [entries[1], entries[2], entries[3]] == ["3/4", "*No answer is known.*", "1/12"]
    assert "> 2. 11/15" in key and "as you gave it" not in key_text(FRACTIONS, SHEET, {})
    assert "Use tenths" in key_text(FRACTIONS.model_copy(update={"key": "Use tenths throughout."}), SHEET, {})


def test_a_new_problem_is_solved_for_the_unconfirmed_drafts_key(run):
    def rewrite(message):
        return f"<worksheet>\n{sheet_in(message).rstrip()}\n9. What is 600 + 70?\n</worksheet>"

    def solver(message):
        return "Steps: 600 + 70 = 670\nAnswer: 670" if "600" in message else "I would guess."

    result, _ = run("--changes", "variety", "--budget", 160, rewrite=rewrite, solver=solver)
    assert result["verdict"] == "no_gain_shown" and result["calls"] <= 160
    key = Path("run/unconfirmed-draft-key.pdf").read_text("utf-8")
    assert key.startswith("Unconfirmed") and "9. 670" in key and "Model-written" in key
    assert "670" not in Path("run/answer-key.pdf").read_text("utf-8")


def test_an_edited_problem_gets_a_fresh_answer_and_not_the_old_one(run):
    def rewrite(message):
        return f"<worksheet>\n{sheet_in(message).replace('1/2 + 1/4', '1/2 + 1/8')}</worksheet>"

    def solver(message):
        return "Steps: 4/8 + 1/8 = 5/8\nAnswer: 5/8" if "1/2 + 1/8" in message else "Steps: 1 + 1 = 2\nAnswer: 3/4"

    args = ("--edit-problems", "--changes", "variety", "--budget", 140)
    result, requests = run(*args, lesson="fractions", rewrite=rewrite, solver=solver)
    assert result["best"] and "You may edit" in json.dumps(requests)
    assert "\n1. 5/8" in Path("run/unconfirmed-draft-key.md").read_text("utf-8")
    assert "\n1. 3/4" in Path("run/answer-key.md").read_text("utf-8")


def test_report_prints_an_older_run_and_keeps_the_teachers_edits(cli):
    shutil.copytree(RECORDED / "fractions", "run")
    Path("run/answer-key.docx").write_text("mine")
    status, out, errors = cli("report", "run")
    assert (status, errors, Path("run/answer-key.docx").read_text()) == (0, "", "mine")
    assert "answer-key.md, .docx, .pdf" in out
    assert [Path("run", name).read_bytes()[:2] for name in ("worksheet.pdf", "worksheet.docx")] == [b"%P", b"PK"]
    assert "Name:" in Path("run/worksheet-to-print.md").read_text("utf-8")
    assert "8. 11/18 of the book" in Path("run/answer-key.md").read_text("utf-8")


def test_a_printing_failure_loses_no_run(run, cli, monkeypatch):
    monkeypatch.setattr(printing, "student_page", lambda *args: 1 / 0)
    run("--budget", 20)
    assert Path("run/answer-key.pdf").exists() and "worksheet.pdf could not be printed" in cli("report", "run")[2]


def test_a_resumed_run_spares_a_teachers_file(cli, plain_print):
    shutil.copytree(RECORDED / "fractions", "run", ignore=shutil.ignore_patterns("result.json"))
    Path("run/worksheet.md").write_text("mine")
    assert "left as it is" in cli("optimize", "fractions", "--out", "run")[2]
    Path("run/worksheet.md").rename("mine.md")
    assert optimize(FRACTIONS, out="run").result == replay("run").result == RunFolder.find("fractions").result()
    assert Path("mine.md").read_text() == "mine"


def test_a_format_1_run_opens_whole_and_a_newer_format_is_refused(cli, plain_print, caplog):
    shutil.copytree(Path(__file__).parent / "stored/format-1", "run")
    before = {file: file.read_bytes() for file in Path("run").iterdir()}
    stored = json.loads(before[Path("run/result.json")])
    for command in (("replay", "run"), ("report", "run"), ("optimize", "apostrophes", "--out", "run")):
        assert cli(*command, "--json")[:2] == (0, stored)
    assert "This is its stored result" in caplog.text and Path("run/answer-key.pdf").exists()
    assert {file: file.read_bytes() for file in before} == before
    Path("run/run.json").write_text(json.dumps(json.loads(before[Path("run/run.json")]) | {"format": 3}))
    assert "Upgrade" in cli("replay", "run")[2]


def test_an_unfinished_format_1_run_resumes_with_todays_steps(cli, plain_print):
    shutil.copytree(RECORDED / "fractions", "run", ignore=shutil.ignore_patterns("result.json"))
    plan = json.loads(Path("run/run.json").read_bytes())
    Path("run/run.json").write_text(json.dumps(plan | {"format": 1}))
    assert optimize(FRACTIONS, out="run").result == RunFolder.find("fractions").result()
    assert json.loads(Path("run/run.json").read_bytes()) == plan


def test_versions_share_a_post_test_and_a_budget_and_resume(cli, plain_print):
    Path("sheet.md").write_text(SYSTEMS.worksheet, "utf-8")
    answer, allowed = script(), [250]

    def flaky(body):
        allowed[0] -= 1
        return answer(body) if allowed[0] > 0 else fault(401)

    with ScriptedServer(flaky) as server:
        command = ("optimize", "sheet.md", "--differentiate", "--budget", 560, "--out", "run", "--json")
        command += ("--model", "openai/m", "--base-url", server.url)
        assert cli(*command)[0] == 2
        first = RunFolder("run/core").effort()
        allowed[0] = 10_000
        status, result, _ = cli(*command)
    versions = result["versions"]
    assert (status, result["verdict"], list(versions)) == (0, "improved", ["support", "core", "challenge"])
    assert sum(own["calls"] for own in versions.values()) < result["calls"] <= 560
    assert [[one["name"] for one in own["personas"]] for own in versions.values()] == [
        ["novice"],
        ["typical"],
        ["strong"],
    ]
    assert (
        len({(*own["held_out_items"], *RunFolder(f"run/{n}").plan().lesson.items) for n, own in versions.items()}) == 1
    )
    won = [own["gain"]["estimate"] / 3 for own in versions.values() if own["verdict"] == "improved"]
    assert result["gain"]["estimate"] == pytest.approx(sum(won), abs=1e-5) and result["gain"]["low"] > 0
    whole = RunFolder("run/core").effort()
    assert first and whole and whole.tokens_in > first.tokens_in > 0
    assert Path("run/worksheet.md").read_bytes() == Path("run/core/worksheet.md").read_bytes()
    assert "support/report.html" in Path("run/report.html").read_text("utf-8") and Path("run/core/report.html").exists()
    assert Path("run/support/answer-key.pdf").read_text("utf-8").startswith("The support version")
    assert cli("replay", "run", "--json")[1] == cli("report", "run", "--json")[1] == result


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--purpose quiz --changes example", "allows none"),
        ("--purpose quiz --protocol he-yueya-2024", "no gates"),
        ("--differentiate --budget 20", "--budget"),
        ("--differentiate --roster alike.csv", "one level"),
        ("--out-of 20", "--roster"),
        (f"--instruction {'a' * 501}", "--instruction should have at most 500"),
    ],
)
def test_options_that_cannot_hold_are_refused_before_any_call(cli, args, cause):
    Path("alike.csv").write_text("name,level\nA,3\nB,3\n")
    status, _, errors = cli("optimize", "fractions", *args.split())
    assert (status, errors.count("\n")) == (2, 1) and cause in errors and not Path("lessonlab-runs").exists()


@pytest.mark.parametrize("name", ["fractions", "apostrophes", "systems-of-equations"])
def test_any_changes_can_be_accepted_without_the_others(name):
    result, rng = RunFolder.find(name).result(), random.Random(0)
    offered = changes(result)
    assert len(offered) > 1 and all(one.why and one.problem and one.problem in one.name for one in offered)
    assert (accept(result, []), accept(result, [one.number for one in offered])) == (result.original, result.best_text)
    for _ in range(5):
        chosen = rng.sample(offered, rng.randrange(len(offered)))
        problems = parse(accept(result, [one.number for one in chosen])).problems
        assert [one.text for one in problems] == [one.text for one in parse(result.original).problems]
        assert {one.label for one in problems if one.notes} == {one.problem for one in chosen}


def test_a_new_problem_and_the_renumbering_after_it_are_one_change():
    original, text = "1. a\n\nNow:\n\n2. b\n\nEnd.\n\nBye.", "1. a\n2. new\n\nNow:\n\n3. b\n\nEnd.\n\nSee you."
    draft = Draft(number=1, parent=0, change="Vary", why="Transfer.", text=text)
    result = (
        RunFolder.find("fractions").result().model_copy(update={"original": original, "drafts": [draft], "best": 1})
    )
    assert [(one.before, one.after) for one in changes(result)] == [("2. b", "2. new\n3. b"), ("Bye.", "See you.")]
    assert accept(result, [1]) == text.replace("See you", "Bye")


@pytest.mark.parametrize(
    ("loss", "margin", "harmed"),
    [(0.005, 0.02, False), (0.01, 0.02, False), (0.011, 0.02, True), (0.005, 0.004, True), (0.001, 0, True)],
)
def test_a_persona_may_lose_only_what_rewording_could_and_at_most_a_point(loss, margin, harmed):
    personas = {"strong": Interval(-loss, -loss, -loss)}
    found = decide("old", "new", Interval(0.2, 0.1, 0.3), personas, 0, margin, "", [])
    assert (found.harmed, found.best) == ((["strong"], "old") if harmed else ([], "new"))


@pytest.mark.parametrize("size", [1, 3])
def test_the_published_protocol_affords_every_step_with_an_odd_number_of_items(run, size):
    Path("sheet.md").write_text(SYSTEMS.worksheet, "utf-8")
    items = "".join(f"  - question: What is {n} + 9?\n" for n in range(size))
    Path("lesson.yaml").write_text(f"worksheet: sheet.md\npersonas: [{{name: one, levels: 1}}]\nitems:\n{items}")
    result, _ = run("--protocol", "he-yueya-2024", lesson="lesson.yaml")
    assert result["stopped"] == "all 19 steps were taken"
    assert result["calls"] == result["budget"] == published.full_cost(load_lesson("lesson.yaml"))


def test_the_same_note_under_two_problems_is_credited_to_each_ones_draft():
    first = add_note(SHEET, 7, "**Hint.** Find a common denominator.")
    texts = {"Hint at 8": first, "Hint at 4": add_note(first, 3, "**Hint.** Find a common denominator.")}
    drafts = [Draft(number=n + 1, parent=n, change=name, why="", text=texts[name]) for n, name in enumerate(texts)]
    result = RunFolder.find("fractions").result().model_copy(update={"original": SHEET, "drafts": drafts, "best": 2})
    assert [(one.problem, one.name) for one in changes(result)] == [("4", "Hint at 4"), ("8", "Hint at 8")]


@pytest.mark.parametrize(("key", "helped"), [({}, set()), ({0: "10", 1: "10"}, set()), ({0: "15", 1: "15"}, {0, 1})])
def test_two_tries_that_agree_do_not_vouch_for_a_problem_with_a_figure(key, helped):
    sheet = "1. Find R. ![Labels: 1.5 V; 5 Ω](figures/a.png)\n\n2. Find R in the circuit above.\n\n3. Find 3 × 5.\n"
    problems = dict(enumerate(parse(sheet).problems))
    with ScriptedServer(script(solver=lambda message: "Steps: 1.5 ÷ 0.1 = 15\nAnswer: 15")) as server:
        found = Solver(Model("openai/m", server.url), Lesson(title="t", worksheet=sheet)).solve(problems, key, 2)
    offered = Menu(sheet, found, {"example", "hint", "misconception"}, small=False).ranked(sheet, [])
    assert set(found) == {index for change in offered for index, _ in change.problems} == helped | {2}


def test_a_later_part_is_not_worked_before_the_part_whose_answer_it_would_show():
    sheet = "1. Four pizzas take 10 oz.\n\n   a. One pizza?\n\n   b. Six pizzas?\n\n   c. Nine?\n\n   d. Ten?\n"
    found = {index: [Solution(steps=["10 ÷ 4 = 2.5"], answer="2.5", basis="key")] for index in (0, 1)}
    menu = Menu(sheet, found, {"example"}, small=True)
    assert [change.name for change in menu.ranked(sheet, [])] == ["Add a worked example to problem 1a"]
    worked = add_note(sheet, 0, "**Worked example.** 10 ÷ 4 = 2.5")
    assert [change.name for change in menu.ranked(worked, [])] == ["Add a worked example to problem 1b"]
