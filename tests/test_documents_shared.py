"""The facts in the public worksheets' SOURCE.md."""

import base64
import io
import os
import re
from functools import cache
from pathlib import Path

import pytest
from PIL import Image

from lessonlab.lessons import for_model, key_entries, load_lesson, parse, whole_problems

FOLDER = Path(os.environ.get("LESSONLAB_DATA", "")) / "worksheets"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="LESSONLAB_DATA does not hold the public worksheets")


@cache
def read(name):
    lesson = load_lesson(FOLDER / name)
    return lesson, whole_problems(lesson.worksheet)


def parts(problem):
    return [part.text for part in problem.parts]


def rows(text):
    lines = [line.strip() for line in text.split("\n") if line.strip().startswith("|") and "---" not in line]
    return [[cell.strip() for cell in line[1:-1].split("|")] for line in lines]


def equations(text):
    return re.findall(r"(?<!\\)\$[^$]+\$", text)


@pytest.mark.parametrize(
    ("name", "count"),
    {
        "im-lesson5-practice.docx": 6,
        "im-lesson10-practice.docx": 7,
        "im-lesson11-cooldown.docx": 3,
        "im-lesson12-practice.docx": 7,
        "density.tex": 6,
        "ohms-law.tex": 6,
        "pendulum-spring.tex": 2,
        "ohms-law.pdf": 6,
        "pendulum-spring.pdf": 2,
        "kinematics.pdf": 6,
        "set-operations.md": 21,
    }.items(),
)
def test_problems_are_numbered_as_on_the_page_and_hold_no_furniture(name, count):
    lesson, problems = read(name)
    assert [problem.label for problem in problems] == [str(number + 1) for number in range(count)]
    for problem in problems:
        assert not problem.blind
        assert not re.search(r"from Unit|CC BY|Name:|Period:|ICP|Honors", problem.lead + problem.text, re.I)
    if name.endswith(".docx"):
        logo = list(lesson.figures)[-1]
        assert logo in lesson.worksheet and "CC BY" in lesson.worksheet
        assert logo not in problems[-1].text


def test_lesson_5():
    lesson, problems = read("im-lesson5-practice.docx")
    assert len(equations(lesson.worksheet)) == 13 and not rows(lesson.worksheet)
    assert "$6:4$ and $18:8$" in problems[1].text
    assert [part.label for part in problems[0].parts] == ["1a", "1b", "1c"]
    assert parts(problems[0])[2] == "$2:7$ and $10,000:35,000$"
    assert "![A discrete diagram" in problems[3].text and "![Number line" in problems[5].text
    assert "white paint, 9 squares" in for_model(lesson.worksheet)


def test_lesson_10():
    _, problems = read("im-lesson10-practice.docx")
    amounts = ["3", r"$\frac{1}{2}$", r"$\frac{1}{4}$", r"$\frac{3}{4}$", r"$3\frac{3}{4}$"]
    assert [text.split()[0] for text in parts(problems[5])] == amounts
    assert r"\$11.00" in problems[3].text and r"\$13" in problems[3].text and not equations(problems[3].text)


def test_lesson_11():
    _, problems = read("im-lesson11-cooldown.docx")
    table = [["flour (cups)", "vanilla (teaspoons)"], ["5", "2"], ["15", "6"], [r"$2\frac{1}{2}$", "1"], ["", ""]]
    assert [rows(problem.lead) for problem in problems] == [table] * 3


def test_lesson_12():
    lesson, problems = read("im-lesson12-practice.docx")
    assert (lesson.worksheet.count("| --- | --- |"), len(equations(lesson.worksheet))) == (3, 8)
    assert rows(problems[1].text) == [["time in minutes", "number of pages"], ["20", "5"], ["", "1"], ["", "11"]]
    assert r"20 miles in $\frac{1}{2}$ hour" in problems[4].text
    assert r"30 miles in $\frac{3}{4}$ hour" in problems[4].text
    assert [part.label for part in problems[2].parts] == ["3a", "3b"]


def test_density():
    lesson, problems = read("density.tex")
    assert all("D=" in problem.lead and "D=" not in problem.text for problem in problems)
    entries = key_entries(lesson.key, parse(lesson.worksheet))
    assert (lesson.title, lesson.worksheet.count(r"D=\frac{m}{V}")) == ("Density Math Practice", 2)
    assert len(entries) == 6 and "2.07" in entries[0] and "2.07" not in lesson.worksheet


@pytest.mark.parametrize("name", ["ohms-law.tex", "ohms-law.pdf"])
def test_ohms_law(name):
    lesson, problems = read(name)
    assert "110 Volt" in problems[0].text and "25 ohms" in problems[0].text
    assert "9 V; 100 Ω; 50 Ω; 10 Ω" in problems[3].text.replace("\u2126", "Ω")
    assert not re.search("Name:|ICP", lesson.worksheet)
    if name.endswith(".pdf"):
        workspace = [["Knowns/Unknowns", "Plug & Chug", "Answer w/ Units"], ["", "", ""]]
        assert [rows(problem.text) for problem in problems] == [workspace] * 6
    assert len(lesson.figures if name.endswith(".pdf") else lesson.warnings) == 3


def test_a_figure_shows_no_fragment_of_the_heading_beside_it():
    picture = Image.open(io.BytesIO(base64.b64decode(read("ohms-law.pdf")[0].figures["figure-2.png"]))).convert("L")
    width, height = picture.size
    assert picture.crop((0.85 * width, 0.8 * height, width, height)).getextrema() == (255, 255)
    assert picture.crop((0.85 * width, 0.5 * height, width, 0.8 * height)).getextrema()[0] < 50


def test_pendulum_source():
    lesson, problems = read("pendulum-spring.tex")
    assert parse(lesson.worksheet).title is None
    assert r"x(t) = (0.8)\cos(34.56\cdot t)" in problems[0].text and len(problems[1].parts) == 3
    assert "298.6" not in lesson.worksheet and re.fullmatch(r"1\. .*298\.6.*\n\n2\. .*0\.59.*\n", lesson.key)


def test_pendulum_pdf():
    lesson, problems = read("pendulum-spring.pdf")
    assert "Task #1" in lesson.worksheet and "Task #2" in lesson.worksheet and lesson.key is None
    assert [part.label for part in problems[1].parts] == ["2a", "2b", "2c"]
    assert parts(problems[1])[1].endswith("through equilibrium.")


def test_kinematics():
    _, problems = read("kinematics.pdf")
    assert "3 m/s²" in problems[0].text and problems[4].text == "Derive The Big Chalupa:"


def test_markdown_files():
    lesson, problems = read("set-operations.md")
    assert problems[13].text == "(A ∪ B) ∩ C" and "$100k" in problems[19].text
    assert [len(problem.parts) for problem in problems[18:]] == [4, 4, 0]
    assert lesson.worksheet == (FOLDER / "set-operations.md").read_text(encoding="utf-8")
    _, problems = read("induction.md")
    assert [problem.label for problem in problems] == list("1234512345")
    assert r"1 + 2 + 4 + 8 + \cdots + 2^n = 2^{n+1} - 1" in problems[0].lead
    lesson, problems = read("predicates.md")
    assert not parse(lesson.worksheet).numbered and ["Bonus" in problem.text for problem in problems] == [True]
    assert [row[1:] for row in rows(lesson.worksheet)[1:]] == [["", ""]] * 3
