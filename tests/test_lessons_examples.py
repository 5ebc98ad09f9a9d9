"""The bundled answers, worked out again here without the product's maths check."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from lessonlab.lessons import Lesson, examples, key_entries, load_lesson, parse

# A phrase from each story, the story as two equations, and the unknowns that it asks for.
STORIES = {
    "two numbers is 25": ("x + y = 25 and x - y = 7", "xy"),
    "school play": ("x + y = 20 and 8x + 3y = 115", "xy"),
    "Two pens": ("2x + y = 7 and x + y = 5", "xy"),
    "two numbers is 31": ("x + y = 31 and x - y = 5", "x"),
    "farm": ("x + y = 15 and 2x + 4y = 42", "y"),
    "tacos": ("3x + y = 14 and x + y = 6", "x"),
    "Mia": ("x = y + 4 and x + y = 30", "y"),
    "jar": ("x + y = 18 and 5x + 10y = 140", "y"),
    "rope": ("x + y = 36 and x = 3y", "x"),
    "baskets": ("x + y = 17 and 2x + 3y = 39", "y"),
    "vans": ("2x + 3y = 106 and 2x + y = 46", "y"),
}


def answered(name):
    """Every (question, answer) of the worksheet and the post-test."""
    lesson = load_lesson(name)
    sheet = parse(lesson.worksheet)
    pairs = [(sheet.problems[index].text, answer) for index, answer in key_entries(lesson.key, sheet).items()]
    return pairs + [(item.question, item.answer) for item in lesson.items]


def linear(equation):
    """The coefficients of left minus right, by letter; the constant is under ''."""
    terms = Counter()
    for side, direction in zip(equation.split("="), (1, -1), strict=True):
        for sign, number, letter in re.findall(r"([+-]?)(?=\w)([\d/]*)([a-z]?)", side.replace(" ", "")):
            terms[letter] += direction * Fraction(sign + (number or "1"))
    return terms


def test_the_examples():
    assert examples() == ["apostrophes", "fractions", "systems-of-equations"]


@pytest.mark.parametrize("name", examples())
def test_an_example_is_complete(name):
    lesson = load_lesson(name)
    sheet = parse(lesson.worksheet)
    assert Lesson.model_validate_json(lesson.model_dump_json()) == lesson
    assert (len(sheet.problems), len(key_entries(lesson.key, sheet)), len(lesson.personas)) == (8, 8, 3)
    assert all(problem.lead and not problem.notes for problem in sheet.problems)
    assert lesson.objective and lesson.not_yet_taught and not sheet.warnings
    assert Counter(item.skill for item in lesson.items) == dict.fromkeys(lesson.skills, 8)
    assert all(item.answer and item.solution for item in lesson.items)
    assert not [p.text for p in sheet.problems for item in lesson.items if p.text in item.question]


@pytest.mark.parametrize("name", ["fractions", "systems-of-equations"])
def test_no_item_reuses_the_numbers_of_another_problem(name):
    numbers = [tuple(sorted(re.findall(r"\d+(?:/\d+)?", question))) for question, _ in answered(name)]
    assert len(set(numbers)) == 24


@pytest.mark.parametrize(("question", "answer"), answered("systems-of-equations"))
def test_a_systems_answer(question, answer):
    bare = (question.removeprefix("Solve the system: ").rstrip("."), "xy")
    system, asked = next((story for phrase, story in STORIES.items() if phrase in question), bare)
    assert set(re.findall(r"\d+", question)) <= set(re.findall(r"\d+", system))
    p, q = map(linear, system.split(" and "))
    determinant = p["x"] * q["y"] - p["y"] * q["x"]
    solved = {
        "x": (p["y"] * q[""] - p[""] * q["y"]) / determinant,
        "y": (p[""] * q["x"] - p["x"] * q[""]) / determinant,
    }
    assert [int(number) for number in re.findall(r"-?\d+", answer)] == [solved[letter] for letter in asked]


@pytest.mark.parametrize(("question", "answer"), answered("fractions"))
def test_a_fractions_answer(question, answer):
    a, b = map(Fraction, re.findall(r"\d+/\d+", question))
    assert a.denominator != b.denominator
    assert answer.split()[0] == str(a - b if re.search(r" - |left|farther", question) else a + b)


def test_every_step_of_a_fractions_solution():
    for item in load_lesson("fractions").items:
        steps = item.solution.split("Then ")[1].rstrip(".").split(" = ")
        assert {linear(f"{step} = {item.answer}")[""] for step in steps} == {0}
        assert (" - " in steps[0]) == (item.skill == "subtracting")
