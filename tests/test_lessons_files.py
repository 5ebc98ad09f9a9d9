import csv
import datetime
import random
import subprocess
import sys

import openpyxl
import pytest
from pydantic import ValidationError

from lessonlab.lessons import Item, Lesson, LessonError, Persona, load_lesson, read_items, read_text, write_items

CLEAN = [Item(id="1", question="Half of 1, exactly?", answer="0.50"), Item(id="2", question="Café?", answer="no")]


@pytest.fixture
def write(tmp_path):
    (tmp_path / "w.md").write_text("# Ice\n\n1. Why?\n")

    def write(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


def refusal(call, path):
    with pytest.raises(LessonError) as error:
        call(path)
    assert "\n" not in str(error.value)
    assert str(path.parent) in str(error.value)
    return str(error.value).replace(str(path.parent), "")


def test_import_is_light():
    code = "import sys, lessonlab.lessons; print({'sympy', 'pandas', 'openpyxl', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_bare_worksheet_gets_the_defaults(write):
    lesson = load_lesson(write("ice.TXT", b"\xef\xbb\xbf1. Why?\r\n2. How?\r"))
    assert (lesson.title, lesson.worksheet, lesson.items) == ("ice", "1. Why?\n2. How?\n", [])
    assert len(lesson.skills) == 1
    assert lesson.shares == pytest.approx({"novice": 1 / 3, "typical": 1 / 3, "strong": 1 / 3})
    assert lesson == Lesson(title="ice", worksheet=lesson.worksheet)


def test_a_persona_is_frozen_and_knows_its_levels():
    persona = Persona(name="p", levels={"a": 1, "b": 4})
    assert (persona.level("b"), persona.level(None)) == (4, 2.5)
    with pytest.raises(ValidationError):
        persona.weight = 2


@pytest.mark.parametrize("answer", ["0.50", "no", "1:30", "007", "null", "1e3", "2024-01-02", "{1, 2}", "[0, 1]", "="])
def test_yaml_keeps_answers_as_typed(write, answer):
    path = write("lesson.yaml", f"worksheet: w.md\nkey:\nitems:\n- question: Q\n  answer: {answer}\n")
    assert load_lesson(path.parent).items == [Item(id="1", question="Q", answer=answer)]


def test_a_table_replaces_the_items_and_supplies_skills(write):
    table = write("t.csv", "question,skill,status\nA,Adding,drafted\nB,adding,\nC,sharing,\n")
    lesson = load_lesson(write("l.yml", "worksheet: w.md\nitems: [{question: Old}]"), table)
    assert [(item.question, item.skill) for item in lesson.items] == [
        ("A", "Adding"),
        ("B", "Adding"),
        ("C", "sharing"),
    ]
    assert (lesson.title, lesson.drafted, lesson.personas[0].levels) == ("Ice", True, {"Adding": 1, "sharing": 1})


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ("grade: 5\ngrade: 6", "line 3: the key 'grade' appears twice"),
        ("objectve: x", "unknown key; use objective"),
        ("title: a: b", "line 2: not valid YAML"),
        ("key: gone.md", "gone.md: no such file"),
        ("key: [a]", "one file's name"),
        ("test: t.csv\nitems: []", "keep one post-test"),
        ("skills: [a, a]", "listed twice"),
        ("personas: []", "personas: missing or empty"),
        ("personas: [{name: a, levels: 1}, {name: a, levels: 2}]", "two personas are named 'a'"),
        ("personas: [{name: a, levels: 6}]", "less than or equal to 5"),
        ("personas: [{name: a, levels: 1, weight: 0}]", "weight: should be greater than 0"),
        ("personas: [{name: a, levels: 1, weight: nan}]", "weight"),
        ("skills: [a, b]\npersonas: [{name: p, levels: {a: 1}}]", "each of the lesson's skills (a, b)"),
        ("skills: [a]\nitems: [{question: Q, skill: b}]", "item 1 has the skill 'b'"),
        ("items: [{id: x, question: Q}, {id: x, question: R}]", "two items have the id 'x'"),
        ("items: [{answer: 3}]", "items, entry 1, question: missing"),
        ("items: [Q]", "'key: value' lines"),
        ("objective: &a [*a]", "nested"),
        pytest.param("objective: " + "[" * 600, "nested", id="deep"),
    ],
)
def test_a_malformed_lesson(write, extra, message):
    assert message in refusal(load_lesson, write("lesson.yaml", f"worksheet: w.md\n{extra}\n"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.md", " \n", "empty"),
        ("a.yaml", "", "names no worksheet"),
        ("a.odt", "PK", ".odt files are not supported"),
        ("a.md", "é".encode("cp1252"), "not UTF-8"),
        ("a.md", "1. Why?".encode("utf-16-le"), "not UTF-8"),
        pytest.param("a.md", "x" * 1_000_001, "limit", id="large"),
        pytest.param("a.md", "> " * 99, "nested", id="deep"),
    ],
)
def test_a_bad_file(write, name, content, message):
    assert message in refusal(load_lesson, write(name, content))


def test_missing_and_empty_files(write, tmp_path):
    assert "systems-of-equations" in refusal(load_lesson, tmp_path / "gone")
    assert "no lesson.yaml" in refusal(load_lesson, tmp_path)
    assert "folder" in refusal(read_text, tmp_path)
    assert read_text(write("a.md", "")) == ""


@pytest.mark.parametrize(
    "table",
    [
        'question,answer\n"Half of 1, exactly?",0.50\nCafé?,no\n',
        "\ufeffANSWER;Question \r\n0.50;Half of 1, exactly?\r\n;\r\nno;Café?",
        "Questions\n\nquestions\tanswers\tmarks\nHalf of 1, exactly?\t0.50\t2\n\nCafé?\tno\t1\n",
        'Quiz 3,,,\n,question,answer,\n, "Half of 1, exactly?", 0.50,\n,question,answer,\n,Café?,no,\n',
    ],
)
def test_tables_as_people_save_them(write, table):
    assert read_items(write("t.csv", table)) == (CLEAN, False)


def test_one_column_keeps_its_commas(write):
    assert [item.question for item in read_items(write("t.csv", 'question\na, b; c\n"d, e"')).items] == [
        "a, b; c",
        "d, e",
    ]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("", "no column is named 'question'"),
        ("question,answer\n", "no questions"),
        ("question,answer\nA, B,3\n", "row 2: more cells"),
        ("question,answer\n,3\n", "row 2: the question is empty"),
        ('question,answer\n"A,3\nB,4\n', "row 2: unexpected end"),
        ("question,Correct answer\nA,3\n", "is the column 'correct answer' the answer?"),
        ("question,answer,Answer\nA,3,4\n", "two columns"),
        ("id,question\n1,A\n1,B\n", "the id '1'"),
        ("question,status\nA,maybe\n", "drafted or reviewed"),
        ("question,answer\nA,04-Mar\n", "'04-Mar'"),
    ],
)
def test_an_ambiguous_table(write, table, message):
    assert message in refusal(read_items, write("t.csv", table))


def workbook(path, value, form):
    book = openpyxl.Workbook()
    for row in [["Quiz", datetime.date(2020, 1, 1)], [], ["Question", "Answer"], ["Q", value]]:
        book.active.append(row)
    book.active["B4"].number_format = form
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.5, "0.00", "0.50"),
        (7, "000", "007"),
        (0.25, "0%", "25%"),
        (-1.75, "# ?/?", "-1 3/4"),
        (1200, '"$"#,##0.00', "$1,200.00"),
        ("3/4", "@", "3/4"),
    ],
)
def test_a_workbook_reads_as_shown(tmp_path, value, form, shown):
    assert read_items(workbook(tmp_path / "t.xlsx", value, form)).items == [Item(id="1", question="Q", answer=shown)]


def test_a_workbook_that_lost_an_answer(tmp_path, write):
    path = tmp_path / "t.xlsx"
    assert "row 4: the answer is the date" in refusal(read_items, workbook(path, datetime.date(2020, 3, 4), "d-mmm"))
    assert "formula" in refusal(read_items, workbook(path, "=1+1", "General"))
    assert "not a readable" in refusal(read_items, write("t.xlsx", "question\nA"))


def test_written_items_read_back_and_hold_no_formula(tmp_path):
    rng = random.Random(0)
    atoms = [*"='\"-+@,;\t\n é", "3/4", "007", "x", "true", "04-Mar", "question", "#NAME?"]

    def text():
        return "".join(rng.choices(atoms, k=rng.randint(1, 4))).strip() or "Q"

    items = [Item(id=f"0{n}", question=text(), answer=text(), solution=rng.choice([text(), None])) for n in range(500)]
    write_items(tmp_path / "t.csv", items, drafted=True)
    assert read_items(tmp_path / "t.csv") == (items, True)
    with open(tmp_path / "t.csv", encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@")) or cell in ("3/4", "007")]


@pytest.mark.parametrize("status", ["", "Reviewed"])
def test_reviewing_a_draft_which_is_never_overwritten(tmp_path, write, status):
    path = tmp_path / "t.csv"
    write_items(path, CLEAN, drafted=True)
    write("t.csv", read_text(path).replace("drafted", status, 1))
    assert read_items(path).drafted
    write("t.csv", read_text(path).replace("drafted", status))
    assert "already exists" in refusal(lambda path: write_items(path, CLEAN[:1], drafted=True), path)
    assert read_items(path) == (CLEAN, False)
