import os
import random
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from lessonlab.lessons import (
    LessonError,
    add_note,
    examples,
    key_entries,
    load_lesson,
    parse,
    read_text,
    remove_block,
)

# Each worksheet, with its problems as (label, lead, text).
SHEETS = {
    "Name: ____ Date: ____\nSolve:\n1) x + 1 = 2\n2) 2x = 6\n\nAnswers\n1) 1\n2) 3\n": [
        ("1", "Solve:", "x + 1 = 2"),
        ("2", "Solve:", "2x = 6"),
    ],
    "# T\n## Worked example\nSolve 2x = 4.\n1. Halve it.\n2. x = 2\n## Practice\n1. 3x = 9\n## Answer key\n1. 3": [
        ("1", "", "3x = 9")
    ],
    "**Example:** Solve 2x = 4.\n\n1. Halve both sides.\n2. Find x.\n\nNow try these:\n\n1. 3x = 9": [
        ("1", "Now try these:", "3x = 9")
    ],
    "Add.\n\nExample: 1/2 + 1/3 = 5/6\n\n1. 1/4 + 1/3\n": [("1", "Add.", "1/4 + 1/3")],
    "Problem 1: Solve 2x = 4.\n\nSolution:\n\n1. Halve it.\n2. x = 2\n\nProblem 2: Solve 3x = 9.\n": [
        ("1", "", "Solve 2x = 4."),
        ("2", "", "Solve 3x = 9."),
    ],
    "### Problem 1\nTom has 3.\n\nHow many?\n### Problem 2: Cats\nFind x.\n\n(a) One?\n(b) Two?\n## Solutions\n1. 3": [
        ("1", "", "Tom has 3.\n\nHow many?"),
        ("2a", "Cats\nFind x.", "One?"),
        ("2b", "Cats\nFind x.", "Two?"),
    ],
    "**1.** Why?\n\nAnswer: ____\n\n**2.** Solve\n\n$$2x = 2$$\n\nSimplify each.\n\n**3**. 2/4\n": [
        ("1", "", "Why?\n\nAnswer: ____"),
        ("2", "", "Solve\n\n$$2x = 2$$"),
        ("3", "Simplify each.", "2/4"),
    ],
    "Q1. Who?\nQ2 What?\n\nQuestion 1 is the hard one.": [("1", "", "Who?"), ("2", "", "What?")],
    "What is left?\n4. Why?\n": [("4", "What is left?", "Why?")],
    "(1) Who?\n(2) What?\n---\n": [("1", "", "Who?"), ("2", "", "What?")],
    "#\xa0Ice\n\n1.\xa0Why?\n": [("1", "", "Why?")],
    "(1) Who?\n(2) What?": [("1", "", "Who?"), ("2", "", "What?")],
    "Goals:\n\n- Add fractions\n\nSolve each:\n\n- 1/2 + 1/3\n- 1/4 + 1/5\n": [
        ("1", "Solve each:", "1/2 + 1/3"),
        ("2", "Solve each:", "1/4 + 1/5"),
    ],
    "1. Which is prime?\n   A. 4\n   B. 5\n2. Simplify:\n   a. 2/4\n   b. 3/6\n3. a) x\n   b) y\n4(a) p\n(b) q": [
        ("1", "", "Which is prime?\nA. 4\nB. 5"),
        ("2a", "Simplify:", "2/4"),
        ("2b", "Simplify:", "3/6"),
        ("3a", "", "x"),
        ("3b", "", "y"),
        ("4a", "", "p"),
        ("4b", "", "q"),
    ],
    "1. Who?\n1. What?\n": [("1", "", "Who?"), ("2", "", "What?")],
    "a) Who?\nb) What?\n": [("a", "", "Who?"), ("b", "", "What?")],
    "What is 2 + 2?\nWhat is 3 + 3?\n\nIce floats.\n\nWhy?\n": [
        ("1", "", "What is 2 + 2?"),
        ("2", "", "What is 3 + 3?"),
        ("3", "Ice floats.", "Why?"),
    ],
    "A. Solve each.\n\n1. 2x = 2\n\nB. Graph each.\n\n2. y = x\n": [
        ("1", "Solve each.", "2x = 2"),
        ("2", "Graph each.", "y = x"),
    ],
    "1. Read:\n\n   > A passage.\n\n   Who?\n": [("1", "", "Read:\n\n> A passage.\n\nWho?")],
    "## 1. Introduction\n\nIce floats.\n\n## 2. Practice\n\n1. Why?\n": [("1", "", "Why?")],
    "Solve the following by the substitution method:\n\n1. y = x, y = 2\n": [
        ("1", "Solve the following by the substitution method:", "y = x, y = 2")
    ],
    "# Solutions\n\n1. Name a solvent.\n": [("1", "", "Name a solvent.")],
    "# W\n## Instructions\n1. Work in pairs.\n## Problems\n1. 2 + 2\n": [("1", "1. Work in pairs.", "2 + 2")],
    "# W\n## Instructions\nAdd.\n\n1. 2 + 3\n": [("1", "Add.", "2 + 3")],
    "Remember: be neat.\n\n1. Find the total.\n\n## More\n\n1. 2 + 2": [
        ("1", "", "Find the total."),
        ("1", "", "2 + 2"),
    ],
    "Tom is\n12. How old is\nJ. Smith?": [("1", "", "Tom is\n12. How old is\nJ. Smith?")],
    "# Notes\n\nIce floats.\n": [],
    "": [],
}
PIECES = [
    *["# Title", "## Part B", "Solve each.", "Ice floats.", "---", "> A hint.", "   > An indented hint.", "$$x = 2$$"],
    *["1. 2x = 4", "2. Why?", "10. Find x:", "   a. 3 + 4", "b) How?", "(3) When?", "**4.** Who?", "Problem 5: Add."],
    *["### Q6", "- 1/2 + 1/3", "   More words.", "| a | b |\n|---|---|\n| 1 | 2 |", "```\n1. code\n```", "![f](f.png)"],
    *["Example: 1 + 1 = 2", "## Answers", "What is left?", "7.", "3. a) Where?", "## Instructions", "<br>"],
]


def summary(markdown):
    return [(problem.label, problem.lead, problem.text) for problem in parse(markdown).problems]


def outside(name):
    path = Path(os.environ.get("LESSONLAB_DATA", "absent")) / "worksheets" / name
    if not path.exists():
        pytest.skip("LESSONLAB_DATA does not hold the public worksheets")
    return read_text(path)


def check_blocks_and_edits(markdown):
    sheet, lines = parse(markdown), markdown.split("\n")
    covered = [line for block in sheet.blocks for line in range(block.start, block.end)]
    assert covered == sorted(set(covered))
    assert {number for number, line in enumerate(lines) if line.strip()} <= set(covered)
    for index, problem in enumerate(sheet.problems):
        edited = add_note(markdown, index, "Hint.\n1. Is it 2?")
        assert summary(edited) == summary(markdown)
        expected = [other.notes for other in sheet.problems]
        expected[index] = [*problem.notes, "Hint.\n1. Is it 2?"]
        assert [other.notes for other in parse(edited).problems] == expected
        note = [block for block in parse(edited).blocks if block.problem == index][-1]
        assert remove_block(edited, note).split() == markdown.split()


@pytest.mark.parametrize("markdown", SHEETS)
def test_problems(markdown):
    assert summary(markdown) == SHEETS[markdown]
    assert summary(markdown.replace("\n", "\r\n")) == SHEETS[markdown]
    check_blocks_and_edits(markdown)


def random_sheet(rng):
    return "".join(rng.choice(PIECES) + rng.choice(["\n", "\n\n", "\n\n"]) for _ in range(rng.randint(1, 7)))


def test_edits_keep_the_problems_of_any_sheet():
    rng = random.Random(0)
    for _ in range(300):
        check_blocks_and_edits(random_sheet(rng))


@pytest.mark.parametrize("name", examples())
def test_removing_an_addition_restores_the_example(name):
    markdown = load_lesson(name).worksheet
    for edited in (add_note(markdown, index, "New.") for index in range(8)):
        (block,) = [block for block in parse(edited).blocks if block.text == "New."]
        assert remove_block(edited, block) == markdown


def test_a_note_renders_inside_its_problem_line_by_line():
    html = MarkdownIt().render(add_note("9. Who?\n10. Why?\n11. How?\n", 1, "One\nTwo"))
    assert "<li>Why?\n<blockquote>\n<p>One<br />\nTwo</p>\n</blockquote>\n</li>" in html


def test_a_stale_block_is_refused():
    with pytest.raises(ValueError, match="parse the worksheet again"):
        remove_block("1. Who?\n", parse("1. Why?\n").blocks[0])


def test_blocks_title_and_figures():
    sheet = parse("# **Ice**\n\nTips:\n\n- Be neat\n- Rest\n\n1. Why? ![x](é.png) <img src='b.png'>\n   > Think.\n")
    assert (sheet.title, sheet.figures) == ("Ice", ["é.png", "b.png"])
    assert [(block.kind, block.start, block.end, block.problem) for block in sheet.blocks] == [
        ("heading", 0, 1, None),
        ("text", 2, 3, None),
        ("text", 4, 6, None),
        ("problem", 7, 8, 0),
        ("text", 8, 9, 0),
    ]


@pytest.mark.parametrize(
    ("markdown", "warning"),
    [("Hello.", "No problems"), ("1. a   2. b", "several problems"), ("1.\n2. b", "no text")],
)
def test_warnings(markdown, warning):
    (only,) = parse(markdown).warnings
    assert warning in only


def test_deep_nesting_is_refused():
    with pytest.raises(LessonError, match="nested"):
        parse("> " * 500 + "Why?")


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("set-operations.md", [*map(str, range(1, 19)), *(n + part for n in ("19", "20") for part in "abcd"), "21"]),
        ("induction.md", list("1234512345")),
        ("predicates.md", ["1"]),
    ],
)
def test_outside_worksheets(name, labels):
    markdown = outside(name)
    assert [problem.label for problem in parse(markdown).problems] == labels
    check_blocks_and_edits(markdown)


def test_outside_problems_stand_alone():
    problems = {problem.label: problem for problem in parse(outside("set-operations.md")).problems}
    assert problems["14"].text == "(A ∪ B) ∩ C"
    assert "B = {4, 5, 6, 7}" in problems["14"].lead
    assert "25 are taking Math" in problems["19b"].lead
    assert problems["21"].lead == ""


THREE = "1. Who?\n2. Why?\n3. How?\n"
PARTS = "1. Who?\n2. Say:\n   a) Why?\n   b) How?\n"
RESTARTS = "## A\n1. Who?\n## B\n1. Why?\n2. How?\n"


@pytest.mark.parametrize(
    ("markdown", "key", "expected"),
    [
        (THREE, "# Answer key\n\n1. p\n2. q\n3. r\n", {0: "p", 1: "q", 2: "r"}),
        (THREE, "**1.** p\n\n**3.** r\n", {0: "p", 2: "r"}),
        (THREE, "1. p   2. q\t3. r", {0: "p", 1: "q", 2: "r"}),
        (THREE, "1. p 2. q 3. r", {}),
        (THREE, "| # | Answer |\n|--|--|\n| 1 | p |\n| 2 | q |", {0: "p", 1: "q"}),
        (THREE, "1. p\n   1. First\n   2. Then\n2. q", {0: "p\n1. First\n2. Then", 1: "q"}),
        (THREE, "1. p\n2. q\n3. r\n4. s", {}),
        (THREE, "p, q and r", {}),
        (PARTS, "1. p\n2. a) q b) r", {0: "p", 1: "q", 2: "r"}),
        (PARTS, "1. (a, b) is it\n2a. q\n2b. r", {0: "(a, b) is it", 1: "q", 2: "r"}),
        (PARTS, "1. p\n2. q and r", {0: "p"}),
        (PARTS, "1. p\n2. q\n3. r", {}),
        (RESTARTS, "## A\n1. p\n## B\n1. q\n2. r", {0: "p", 1: "q", 2: "r"}),
        (RESTARTS, "1. p\n2. q\n3. r", {}),
        (RESTARTS, "1. p\n2. q", {}),
        ("- Who?\n- Why?", "1. p\n2. q", {0: "p", 1: "q"}),
        ("- Who?\n- Why?", "1. p", {}),
    ],
)
def test_key_entries(markdown, key, expected):
    assert key_entries(key, parse(markdown)) == expected
