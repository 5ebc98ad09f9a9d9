"""Rosters and `lessonlab init`."""

import json
import random
from pathlib import Path

import openpyxl
import pytest
from scripted_class import DEFAULTS, role_of, script
from scripted_server import ScriptedServer

from lessonlab.agents.examiner import _masked
from lessonlab.lessons import Item, Lesson, LessonError, Persona, load_lesson
from lessonlab.lessons.roster import parts_of_class, with_roster
from lessonlab.lessons.writing import write_lesson
from lessonlab.scoring.leaks import repeats

SYSTEMS = load_lesson("systems-of-equations")
BARE = Lesson(title="t", worksheet="1. 2 + 2")


def class_of(tmp_path, table, lesson=BARE, out_of=None):
    (tmp_path / "roster.csv").write_text(table, "utf-8")
    lesson, notes = with_roster(lesson, tmp_path / "roster.csv", out_of)
    assert "zelda" not in (lesson.model_dump_json() + " ".join(notes)).lower()
    return lesson


def sizes(lesson):
    return {tuple(persona.levels.values()): persona.weight for persona in lesson.personas}


@pytest.mark.parametrize(
    "table",
    [
        "name,score\nZelda,1\nBo,10\nCy,9\nDi,absent\n",
        "Class 7B\n\nStudent ID;Last name;Pre-test (%)\n10231;Zelda;12,5\n10232;Bo;90\n10233;Cy;85\n10234;Di;\n",
        "Pupil,Score /40,Age\nZelda,8,11\nBo,40,12\nMax,33,11\nAverage,27,\n",
        "name,Score (out of 40)\nZelda,8\nBo,40\nCy,33\n",
        "name,score\nZelda,2/15\nBo,15/15\nCy,27/30\n",
        "name,score,out of\nZelda,2,15\nBo,15,15\nCy,27,30\n",
        "Student,Fractions quiz\nPoints possible,40\nZelda,8\nBo,40\nCy,33\n",
        "name,grade,level\nZelda,5,1\nBo,5,5\nCy,5,5\n",
        "name,group\nZelda,Beginning\nBo,Exceeding expectations\nCy,advanced\n",
        "name,class,grade\nZelda,A,F\nBo,B,A-\nCy,A,A\n",
        "#,name,Q1,Q2,Q3,Q4,Q5,total\n1,Zelda,1,0,,0,0,1\n2,Bo,1,1,1,1,1,5\n3,Cy,1,1,1,1,1,5\n4,Di,,,,,,\n",
        "name,1,2\nZelda,n,n\nBo,y,y\nCy,✓,✓\n",
        "name,score,percent\nZelda,3,10%\nBo,30,100%\nCy,27,90%\n",
        "name,locker,score\nZelda,44,0.1\nBo,17,1\nCy,3,0.9\n",
        "name,Quiz 9/12\nZelda,1\nBo,10\nCy,9\n",
        "name,Pre-test (2026)\nZelda,1\nBo,10\nCy,9\n",
        "score\n10\n95\n100\n",
    ],
)
def test_tables_as_teachers_keep_them_give_the_same_class(tmp_path, table):
    assert sizes(class_of(tmp_path, table)) == {(1,): 1, (5,): 2}


def test_columns_of_skills_give_levels_in_each(tmp_path):
    table = "name,Adding (/10),Word problems score /4\nZelda,10,0\nBo,9,0\nCy,4,4\nDi,4,\n"
    lesson = class_of(tmp_path, table)
    assert list(lesson.skills) == ["adding", "word problems"]
    assert sizes(lesson) == {(5, 1): 2, (2, 5): 1, (2, 2): 1}
    own = class_of(tmp_path, "name,Subtracting %,Adding %\nZelda,10,90\n", load_lesson("fractions"))
    assert own.personas[0].levels == {"adding": 5, "subtracting": 1}


def test_a_workbook_is_read_like_a_csv(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Name", "Result"), ("Zelda", 0.1), ("Bo", 0.9), ("Cy", "abs")]:
        book.worksheets[0].append(row)
    book.save(tmp_path / "roster.xlsx")
    assert sizes(with_roster(BARE, tmp_path / "roster.xlsx")[0]) == {(1,): 1, (5,): 1}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Zelda,7\nBo,9\n", "no header"),
        ("name\nZelda\n", "no column holds marks"),
        ("name,score\n", "no column holds marks"),
        ("name,score\nZelda,31\nBo,12\n", "--out-of"),
        ("name,score /10\nZelda,11\n", "row 2"),
        ("name,score\nBo,9\nCy,8\n7,Zelda\n", "row 4"),
        ("name,score\nBo,9\nCy,8\nZelda,-3\n", "row 4"),
        ("name,pretest,test\nZelda,9,3\n", "keep one"),
        ("name,Zelda,Bo\nscore,9,3\n", "each student a row"),
    ],
)
def test_a_bad_table_is_refused_without_quoting_it(tmp_path, table, cause):
    with pytest.raises(LessonError, match=cause) as refusal:
        class_of(tmp_path, table)
    assert "zelda" not in str(refusal.value).lower()


@pytest.mark.parametrize(
    "table",
    [
        "skill,Zelda,Bo\nadding,9,3\ntaking,8,2\nhalving,9,1\n",
        "Zelda,Bo\n9,3\n8,2\n9,1\n",
        "name,Zelda,Bo\nadding,9,3\n",
    ],
)
def test_students_in_columns_never_become_skills(tmp_path, table):
    assert class_of(tmp_path, table).skills == BARE.skills


@pytest.mark.parametrize("seed", range(5))
def test_any_class_becomes_a_few_personas_whatever_its_order(tmp_path, seed):
    rng = random.Random(seed)
    rows = [f"Zelda {n},{rng.randint(0, 40)},{rng.randint(0, 40)}\n" for n in range(rng.randint(8, 200))]
    lesson = class_of(tmp_path, "name,a,b\n" + "".join(rows), out_of=40)
    assert len(lesson.personas) <= 4 and sum(sizes(lesson).values()) == len(rows)
    assert lesson == class_of(tmp_path, "name,a,b\n" + "".join(reversed(rows)), out_of=40)


@pytest.mark.parametrize(
    ("weights", "parts"),
    [
        ({1: 1, 2: 1, 3: 5, 5: 3}, {"support": [1, 2], "core": [3], "challenge": [5]}),
        ({4: 1, 2: 3}, {"core": [2], "challenge": [4]}),
        ({4: 3, 2: 1}, {"support": [2], "core": [4]}),
    ],
)
def test_a_class_is_cut_into_even_parts_by_level(weights, parts):
    personas = [Persona(name=str(n), weight=weight, levels={"this topic": n}) for n, weight in weights.items()]
    found = parts_of_class(BARE.model_copy(update={"personas": personas}))
    assert {name: [int(persona.name) for persona in part] for name, part in found.items()} == parts


@pytest.mark.parametrize("seed", range(10))
def test_a_written_lesson_reads_back_the_same(tmp_path, seed):
    rng = random.Random(seed)
    pieces = [
        "0.50",
        "no",
        ": ",
        " #",
        "\n",
        "{1, 2}",
        "[",
        "- ",
        "'",
        '"',
        "\\frac",
        "é",
        "\t",
        "  ",
        "\x85",
        "---",
        "*",
    ]

    def text():
        return "".join(rng.choices(pieces, k=rng.randrange(5))) + rng.choice(["0.50", "{1}", "null", "x"])

    items = [Item(id=str(n), question=text(), answer=text(), solution=text()) for n in range(1, 9)]
    lesson = Lesson(title=text(), worksheet="1. 2 + 2\n", grade="5", standard=text(), items=items, drafted=True)
    (tmp_path / "my sheet.md").write_text(lesson.worksheet)
    checks = dict.fromkeys((item.id for item in items), "Checked.")
    write_lesson(tmp_path / "new" / "lesson.yaml", lesson, {"worksheet": tmp_path / "my sheet.md"}, checks, ["A note."])
    assert load_lesson(tmp_path / "new") == lesson


@pytest.fixture
def hosted(cli, plain_print):
    """Run a command on sheet.md against the scripted class, with some roles replaced."""
    Path("sheet.md").write_text(SYSTEMS.worksheet, "utf-8")

    def run(command, *args, **roles):
        with ScriptedServer(script(**roles)) as server:
            return *cli(command, "sheet.md", "--model", "openai/m", "--base-url", server.url, *args), server.requests

    return run


def test_init_drafts_a_lesson_that_loads_and_never_replaces_one(hosted):
    def examiner(message):
        return "Question: Try x+y=10 and x-y=4.\nAnswer: 7, 3" if "y = 2x" in message else DEFAULTS["examiner"](message)

    status, out, _, requests = hosted("init", "--grade", 8, "--standard", "8.EE.C.8", "--json", examiner=examiner)
    lesson = load_lesson(out["path"])
    assert (status, out["path"], lesson.grade, lesson.drafted) == (0, "lesson.yaml", "8", True)
    assert {item.skill for item in lesson.items} == set(lesson.skills) == {"solving", "modelling"}
    assert all(item.answer and "x+y" not in item.question for item in lesson.items)
    assert Path("lesson.yaml").read_text("utf-8").count(". Checked: the maths") == len(lesson.items)
    assert all("grade 8" in (asked := body["messages"][0]["content"]) and "8.EE.C.8" in asked for body in requests)

    written = Path("lesson.yaml").read_bytes()
    status, _, errors, requests = hosted("init")
    assert (status, requests, Path("lesson.yaml").read_bytes()) == (2, [], written) and "--out" in errors


@pytest.mark.parametrize(
    ("second", "comment", "answer"),
    [
        ("Steps: 3 + 4 = 7\nAnswer: 7 pens", "Checked", "7"),
        ("Steps: 3 × 4 = 12\nAnswer: 12", "NO ANSWER", None),
        ("Hm.", "Partly", "7"),
    ],
)
def test_a_word_problems_answer_needs_a_second_solution(hosted, second, comment, answer):
    def examiner(message):
        name = "Ann" + "e" * (len(message) % 3)
        return f"Question: {name} has 3 pens and buys 4. How many now?\nSolution: 3 + 4 = 7\nAnswer: 7"

    _, out, _, _ = hosted("init", "--json", examiner=examiner, solver=lambda _: second, skills=lambda _: "No idea.")
    assert {check[: len(comment)] for check in out["checks"].values()} == {comment}
    assert {item.answer for item in load_lesson("lesson.yaml").items} == {answer}


def test_no_name_or_id_reaches_a_model_or_a_file(hosted, tmp_path):
    rows = "".join(f"Zelda Quux{n},98765{n},zelda{n}@school.test,{n},{10 - n // 2},Zelda is shy\n" for n in range(11))
    Path("roster.csv").write_text(f"Name,Student number,Email,Solving,Modelling,Notes\n{rows}")
    seen = [hosted("init", "--roster", "roster.csv"), hosted("optimize", "--roster", "roster.csv", "--budget", 120)]
    assert [status for status, *_ in seen] == [0, 0] and "judge" in map(role_of, seen[1][3])
    assert sum(persona.weight for persona in load_lesson("lesson.yaml").personas) == 11
    files = [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file() and file.name != "roster.csv"]
    assert any((tmp_path / "cache").iterdir())
    for data in [json.dumps(seen).encode(), *files]:
        assert not any(secret in data.lower() for secret in (b"zelda", b"quux", b"987650", b"9876510"))


@pytest.mark.parametrize(
    ("question", "repeated"),
    [
        ("If Kiran reads 5 pages in 20 minutes, how many minutes will it take him to read 11 pages?", True),
        ("Kiran reads 5 pages in 20 minutes. How many minutes does one page take?", True),
        ("Kiran reads 5 pages in 20 minutes. How long will 11 pages take, with 2 breaks?", True),
        ("Kiran reads 5 pages in 15 minutes. How long will it take him to read 7 pages?", False),
        ("A baker packs 20 rolls into 5 boxes. Find the rolls per box.", False),
    ],
)
def test_a_question_with_a_problems_numbers_and_words_repeats_it(question, repeated):
    problem = "Kiran reads 5 pages in 20 minutes. How long will it take him to read 11 pages? Consider using the table."
    assert repeats(question, problem) == repeated


def test_a_small_examiner_sees_only_the_shapes_of_a_word_problems_numbers():
    story = "A tank of H2O has a floor of 2.5 m^2 and it is filled to 3/4 of its height of 1,200 mm."
    assert _masked(story) == "A tank of H2O has a floor of #.# m^2 and it is filled to #/# of its height of #,### mm."
    assert _masked("Solve 2x + 3 = 7.") == "Solve 2x + 3 = 7."
