"""`optimize` on a folder: what counts as a worksheet, the manifest, reruns, faults, caps and the review queue."""

import csv
import json
import os
import random
import re
import threading
import time
from pathlib import Path
from urllib.parse import unquote

import pytest
from scripted_class import role_of, script
from scripted_server import ScriptedServer, fault

from lessonlab.lessons import Lesson, loading
from lessonlab.lessons.printing import student_page
from lessonlab.llm import ModelError
from lessonlab.optimize import Settings, curriculum_shift
from lessonlab.optimize.curriculum import optimize_folder
from lessonlab.optimize.curriculum_files import Shelf
from lessonlab.runs.queue import Entry, QueueFolder, Summary
from lessonlab.runs.result import Gain


def sheet(n):
    return f"# Sums {n}\n\nSolve.\n\n" + "".join(f"{k}. 2x + {k} = {2 * n + k}\n" for k in range(1, 7))


def put(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def lesson(name, n):
    """A worksheet with its key and post-test beside it."""
    stem = os.path.splitext(name)[0]
    put(name, sheet(n))
    put(f"{stem}-key.md", "".join(f"{k}. x = {n}\n" for k in range(1, 7)))
    put(f"{stem}-test.csv", "question,answer\n" + "".join(f"3x + {k + 50} = {3 * n + k + 50},{n}\n" for k in range(12)))


def by_file(summary):
    return {entry["file"]: entry for entry in summary["files"]}


def everything(folder):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


@pytest.fixture
def server():
    with ScriptedServer(script()) as server:
        yield server


@pytest.fixture
def run(cli, server, plain_print):
    def start(*args, out="out", budget=10):
        server.requests.clear()
        hosted = ("--model", "openai/m", "--base-url", server.url, "--budget", budget)
        return cli("optimize", "in", *(("--out", out) if out else ()), "--json", *hosted, *args)

    return start


def test_a_real_folder_is_sorted_into_worksheets_keys_and_tests(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = """Ratios.docx|~$Ratios.docx|Ratios - Answer Key.pdf|ratios_post-test.xlsx|Ratios post-test.docx|.DS_Store
        |.git/a.md|__MACOSX/a.docx|README.md|old.doc|marks.csv|photo.png|dichotomous-key.md|key signatures.md
        |solutions.md|lost answer key.md|a.md|A.md|a.txt|a-key.md|one/sums.md|one/key.md|one/test.csv|two/x.tex
        |two/Answer Keys/x.tex|own/page.md|own/answers.md|own/q.csv|run/run.json|run/worksheet.md|out/b.md
        |Unit 1 test.docx|Unit 1 test key.docx|Solutions/salt.md|Solutions/salt key.md|Ratios post-test key.docx"""
    for name in names.split("|"):
        put(f"in/{name.strip()}", "x")
    put("in/own/lesson.yaml", "worksheet: page.md\nkey: answers.md\ntest: q.csv\n")
    put("in/config.yaml", "theme: dark\n")
    os.symlink("..", "in/one/loop")
    os.symlink("self.md", "in/self.md")
    os.mkfifo("in/pipe.md")
    shelf = Shelf(Path("in"), Path("in/out"))
    found = {shelf.name(one.path): {k: v.name for k, v in one.beside.items()} for one in shelf.sources()}
    assert found == {
        "Ratios.docx": {"key": "Ratios - Answer Key.pdf", "test": "ratios_post-test.xlsx"},
        "one/sums.md": {"key": "key.md", "test": "test.csv"},
        "Unit 1 test.docx": {"key": "Unit 1 test key.docx"},
        "Solutions/salt.md": {"key": "salt key.md"},
        "two/x.tex": {"key": "x.tex"},
    } | {
        name: {}
        for name in (
            "dichotomous-key.md",
            "key signatures.md",
            "solutions.md",
            "a.md",
            "A.md",
            "a.txt",
            "own/lesson.yaml",
        )
    }
    assert set(map(shelf.name, shelf.skipped)) == {
        *("Ratios post-test.docx", "README.md", "old.doc", "marks.csv", "lost answer key.md", "a-key.md"),
        *("one/loop", "self.md", "pipe.md", "Ratios post-test key.docx"),
    }


def test_the_queue_puts_faults_first_and_survives_bad_files(run, cli):
    lesson("in/unit 1/good #1½.md", 100)
    lesson("in/wrong.md", 200)
    put("in/wrong.md", sheet(200) + "\nRemember that 7 × 8 = 54.\n")
    put("in/=cmd<b>.docx", b"not a Word file")
    put("in/empty.md", "")
    status, summary, _ = run(budget=250)
    assert status == 1
    assert list(by_file(summary)) == ["wrong.md", "=cmd<b>.docx", "empty.md", "unit 1/good #1½.md"]
    wrong, _, empty, good = summary["files"]
    assert "7 × 8 = 54" in wrong["faults"][0] and wrong["status"] == "done" and "empty" in empty["error"]
    assert (good["verdict"], good["key"], good["post_test_drafted"]) == ("improved", "unit 1/good #1½-key.md", False)
    assert (summary["tested"], summary["wins_by_chance"]) == (2, 0.1) and good["calls"] <= 250

    with open("out/queue.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["review"] for row in rows] == ["fault", "failed", "failed", "improved"]
    assert rows[1]["file"] == "'=cmd<b>.docx" and float(rows[3]["gain"]) == good["gain"]["estimate"]
    assert cli("replay", "out", "--json")[:2] == (0, summary)
    Path("out", good["run"], "report.html").unlink()
    assert cli("report", "out", "--json", "--out", "copy.html")[:2] == (0, summary)
    for page in (Path("out/report.html"), Path("copy.html")):
        links = re.findall(r'href="([^"#]+)"', page.read_text())
        assert len(links) == 3 and all((page.parent / unquote(link)).is_file() for link in links)
        assert "cmd<b>" not in page.read_text()
    text = cli("report", "out")[1]
    assert text.startswith("Faults in your originals (1)") and "up to 0.1 by chance" in text


def test_a_rerun_does_only_what_changed_and_destroys_nothing(run, server, monkeypatch):
    for n, name in enumerate("abcd", 100):
        lesson(f"in/{name}.md", n)
    first = by_file(run(out="in/results")[1])
    put(f"in/results/{first['a.md']['run']}/worksheet.md", "my own edits")
    put("in/results/queue.csv", "my own notes")
    kept = {file: data for file, data in everything("in/results").items() if file.name != "queue.json"}
    del kept[Path("in/results/report.html")]

    with monkeypatch.context() as patch:
        patch.setattr(loading, "read_document", None)
        os.utime("in/a.md")
        status, again, _ = run(out="in/results")
    assert status == 0 and not server.requests and all(entry["reused"] for entry in again["files"])

    put("in/a.md", sheet(7))
    put("in/b-key.md", "1. 101 + 21 = 123\n")
    put("in/c-test.csv", "question\n1 + 1\n2 + 2\n")
    changed = by_file(summary := run(out="in/results")[1])
    assert [name for name in changed if changed[name]["reused"]] == ["d.md"]
    assert changed["a.md"]["earlier"] == [first["a.md"]["run"]] and "in the key" in changed["b.md"]["faults"][0]
    assert summary["table"] == "queue-2.csv" and kept.items() <= everything("in/results").items()

    put("in/a.md", sheet(100))
    assert by_file(run(out="in/results")[1])["a.md"]["run"] == first["a.md"]["run"] and not server.requests
    assert not any(entry["reused"] for entry in run("--seed", 1, out="in/results")[1]["files"])


def test_the_default_output_is_found_again_and_another_is_refused(run, cli):
    lesson("in/a.md", 100)
    assert [run(out=None)[1]["files"][0]["reused"] for _ in range(2)] == [False, True]
    (out,) = Path("lessonlab-runs").iterdir()
    lesson("other/b.md", 101)
    for args, cause in ((("other", "--out", out), "results of 'in'"), (("in", "--out", "in"), "other files")):
        status, _, errors = cli("optimize", *args)
        assert status == 2 and cause in errors
    assert "not a folder of worksheets" in cli("optimize", out)[2]
    put(out / "queue.json", json.dumps({"format": 99}))
    assert "Upgrade" in run(out=None)[2]


def test_a_folder_with_a_lesson_is_that_lesson_unless_all_is_asked_for(run):
    lesson("in/a.md", 100)
    lesson("in/b.md", 101)
    put("in/lesson.yaml", "worksheet: a.md\nkey: a-key.md\ntest: a-test.csv\n")
    _, result, errors = run(out="one")
    assert result["title"] == "Sums 100" and "--all" in errors
    assert by_file(run("--all")[1]).keys() == {"lesson.yaml", "b.md"}
    put("in/a.md", sheet(5))
    assert {name: one["reused"] for name, one in by_file(run("--all")[1]).items()} == {
        "lesson.yaml": False,
        "b.md": True,
    }


def test_a_pdf_copy_and_prose_are_left_out_but_another_form_is_not(run, monkeypatch):
    for name, number in (("same", 100), ("other", 101)):
        put(f"in/{name}.docx", student_page(Lesson(title="t", worksheet=""), sheet(100), "docx"))
        put(f"in/{name}.pdf", student_page(Lesson(title="t", worksheet=""), sheet(number), "pdf"))
    put("in/syllabus.md", "# This term\n\nWeek one covers ratios.\n")
    put(os.fsdecode(b"in/caf\xe9.md"), sheet(3))
    status, summary, _ = run()
    assert status == 0 and by_file(summary).keys() == {"same.docx", "other.docx", "other.pdf", "caf\\udce9.md"}
    assert {one["file"]: one["why"][:13] for one in summary["skipped"]} == {
        "same.pdf": "a PDF copy of",
        "syllabus.md": "no problems w",
    }
    monkeypatch.setattr(loading, "read_document", None)
    assert run()[:2] == (0, summary | {"files": [entry | {"reused": True} for entry in summary["files"]]})


def test_the_manifest_sets_each_file_up(run):
    lesson("in/u/a.md", 100)
    put("in/answers.md", sheet(101))
    put("in/c.md", sheet(102))
    put("in/k1.md", "1. 122\n")
    header = "File;Grade;Post-test;Answer key;Purpose;Budget;Notes\n"
    put("in/Manifest.csv", header + "u\\a.md;6;;;Quiz;;mine\nanswers.md;;u/a-test.csv;k1.md;;12;\n")
    files = by_file(run("--grade", 4)[1])
    plans = {name: QueueFolder("out").run(entry["run"]).plan() for name, entry in files.items()}
    assert {name: (p.lesson.grade, p.settings.purpose, p.settings.budget) for name, p in plans.items()} == {
        "u/a.md": ("6", "quiz", 10),
        "answers.md": ("4", "practice", 12),
        "c.md": ("4", "practice", 10),
    }
    assert plans["answers.md"].lesson.key.strip() == "1. 122" and len(plans["answers.md"].lesson.items) == 12
    put("in/Manifest.csv", header + "answers.md;;u/a-test.csv;k1.md;;12;\nu/a.md;7;;;quiz;;\n")
    assert [name for name, entry in by_file(run("--grade", 4)[1]).items() if not entry["reused"]] == ["u/a.md"]


def test_every_mistake_in_a_manifest_is_named_before_any_call(run, server):
    for n, name in enumerate(("ratios", "b", "c", "d")):
        lesson(f"in/{name}.md", n)
    put("outside.md", sheet(9))
    rows = ["ratio.md,,,", "b.md,exam,,", "b.md,,,", "c.md,,gone.csv,", "d.md,,,3", ",quiz,,", "../outside.md,,,"]
    put("plan.csv", "\n".join(["file,purpose,test,budget", *rows]))
    status, _, errors = run("--manifest", "plan.csv")
    causes = ["is it 'ratios.md'", "'quiz'", "row 3 too", "gone.csv", "budget", "not named", "not a worksheet"]
    assert all(re.search(f"row {row}: [^;]*{cause}", errors) for row, cause in enumerate(causes, 2)), errors
    assert status == 2 and errors.count("\n") == 1 and not server.requests and not Path("out").exists()
    put("plan.csv", "file,purpse\nb.md,quiz\n")
    assert "'purpse' the purpose" in run("--manifest", "plan.csv")[2]


@pytest.mark.parametrize("refusal", [fault(401, "bad key"), fault(429, "no more", "insufficient_quota")])
def test_a_fault_of_every_file_stops_at_once_and_resumes_to_the_same_result(run, server, monkeypatch, refusal):
    for n in range(8):
        put(f"in/{n}.md", sheet(100 + n))
    clean = run(out="clean")[1]
    needed, answer = len(server.requests), server.script
    monkeypatch.setenv("LESSONLAB_CACHE", "another cache")
    server.script = lambda body: refusal if len(server.requests) > needed // 2 else answer(body)
    status, stopped, errors = run()
    assert status == 2 and stopped["stopped"] in errors and len(server.requests) <= needed // 2 + 16
    assert {entry["status"] for entry in stopped["files"]} == {"done", "waiting"}
    server.script = answer
    status, resumed, _ = run()
    assert status == 0 and len(server.requests) <= needed - needed // 2 + 16
    assert [entry | {"reused": False} for entry in resumed["files"]] == clean["files"]


@pytest.mark.parametrize("spoilt", [fault(400, "maximum context length exceeded"), "Nonsense."])
def test_a_file_that_the_model_fails_on_is_tried_again(run, server, spoilt):
    put("in/a.md", sheet(3885))
    put("in/b.md", sheet(100))
    answer = server.script
    server.script = lambda body: spoilt if "777" in str(body) and role_of(body) == "examiner" else answer(body)
    status, summary, _ = run()
    assert (status, [entry["status"] for entry in summary["files"]]) == (1, ["failed", "done"])
    server.script = answer
    status, summary, _ = run()
    assert status == 0 and {name: one["reused"] for name, one in by_file(summary).items()} == {
        "a.md": False,
        "b.md": True,
    }


def test_failures_in_a_row_stop_the_run_but_never_block_the_rest(run, server):
    for n in range(7):
        put(f"in/{n}.md", sheet(3885 if n < 6 else 100))
    answer = server.script
    server.script = lambda body: fault(400, "refused") if "777" in str(body) else answer(body)
    status, _, errors = run("--concurrency", 1)
    assert status == 2 and "5 worksheets in a row" in errors
    status, summary, _ = run("--concurrency", 1)
    assert status == 1 and by_file(summary)["6.md"]["status"] == "done"


def test_files_share_the_concurrency_and_their_order_changes_nothing(run, server, monkeypatch):
    for n in range(4):
        lesson(f"in/{n}.md", 100 + n)
    alone = run("--concurrency", 1, out="alone", budget=110)[1]
    monkeypatch.setenv("LESSONLAB_CACHE", "another cache")
    answer, flying, seen, lock, draw = server.script, [], [], threading.Lock(), random.Random(0).random

    def slowly(body):
        with lock:
            flying.append(sheet := "".join(re.findall(r"Sums \d+", str(body))[:1]))
            seen.append(list(flying))
        time.sleep(0.01 * draw())
        with lock:
            flying.remove(sheet)
        return answer(body)

    server.script = slowly
    assert run("--concurrency", 5, budget=110)[1] == alone
    assert max(map(len, seen)) <= 5 and any(len(set(sheets) - {""}) > 1 for sheets in seen)


def test_ctrl_c_leaves_a_queue_that_resumes(cli, server, plain_print):
    for n in range(4):
        put(f"in/{n}.md", sheet(100 + n))

    def interrupt(phase, done, total):
        if phase.startswith("2 of"):
            raise KeyboardInterrupt

    given = ("in", Settings(judge="openai/m", writer="openai/m", budget=10), "out", server.url, 1)
    with pytest.raises(KeyboardInterrupt):
        optimize_folder(*given, watcher=interrupt)
    assert "Still to run (2)" in cli("report", "out")[1]
    assert [entry.reused for entry in optimize_folder(*given).summary.files] == [True, True, False, False]


def test_a_fault_in_our_own_code_fails_only_its_file(run, monkeypatch):
    put("in/a.md", sheet(3885))
    put("in/b.md", sheet(100))
    real = curriculum_shift.carry_out
    monkeypatch.setattr(
        curriculum_shift, "carry_out", lambda p, *a: 1 / 0 if "777" in p.lesson.worksheet else real(p, *a)
    )
    files = by_file(run()[1])
    assert files["a.md"]["error"].startswith("ZeroDivisionError") and files["b.md"]["status"] == "done"


def test_the_total_cap_stops_the_run_and_shortens_no_search(run, server, monkeypatch):
    for n in range(2):
        lesson(f"in/{n}.md", 100 + n)
    priced = ("--price", "0,100")
    assert "no known price" in run("--max-cost-per-file", 1)[2]
    clean = run(*priced, out="clean", budget=250)[1]
    monkeypatch.setenv("LESSONLAB_CACHE", "another cache")
    cap, paid = 0.8 * clean["cost"], 0
    for _ in range(2):
        status, summary, errors = run(*priced, "--max-cost", cap, budget=250)
        paid += len(server.requests) * 5 * 100 / 1e6
        assert status == 2 and "spending cap" in errors and paid <= cap
    status, summary, _ = run(*priced, "--max-cost", 100, budget=250)
    assert status == 0 and [one["gain"] for one in summary["files"]] == [one["gain"] for one in clean["files"]]


def test_a_cap_per_file_stops_only_that_file(run):
    for n in range(6):
        put(f"in/{n}.md", sheet(100 + n))
    status, summary, _ = run("--price", "1,1", "--max-cost-per-file", 0)
    assert status == 1 and all("cap per file" in entry["error"] for entry in summary["files"])
    assert run("--price", "1,1", "--max-cost-per-file", 5)[0] == 0


def test_a_dry_run_adds_up_what_is_left_and_writes_nothing(run, server):
    lesson("in/a.md", 100)
    one = run("--dry-run", budget=100)[1]
    lesson("in/b.md", 101)
    assert run("--dry-run", budget=100)[1]["calls"] == 2 * one["calls"] > 0
    assert not server.requests and not Path("out").exists()
    run()
    assert run("--dry-run")[1]["calls"] == 0


def test_the_embedded_model_takes_one_file_at_a_time(cli, monkeypatch):
    threads = []

    def no_model(*_):
        threads.append(threading.current_thread())
        raise ModelError("the embedded model is not installed")

    monkeypatch.setattr(curriculum_shift, "carry_out", no_model)
    for n in range(3):
        put(f"in/{n}.md", sheet(100 + n))
    status, text, errors = cli("optimize", "in")
    assert (status, threads) == (2, [threading.main_thread()]) and "Still to run (3)" in text and "installed" in errors


def test_chance_wins_count_confirmations_and_the_surest_win_is_first():
    draw = random.Random(0)
    gains = [Gain(estimate=low + 0.1, low=low, high=low + 0.2) for low in (draw.uniform(-0.1, 0.1) for _ in range(40))]
    files = [
        Entry(
            file=str(n),
            status="done",
            gain=gain,
            margin=0.01,
            verdict="improved" if gain.low > 0.01 else "no_gain_shown",
        )
        for n, gain in enumerate(gains)
    ] + [Entry(file="unfit", status="done", verdict="judge_unfit")]
    summary = Summary(title="t", files=sorted(files, key=lambda entry: entry.place), skipped=[])
    assert (summary.tested, summary.wins_by_chance) == (40, 2)
    assert [one.gain.low for one in summary.files[: summary.wins]] == sorted(g.low for g in gains if g.low > 0.01)[::-1]
