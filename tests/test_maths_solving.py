import random
from fractions import Fraction

import pytest

from lessonlab.lessons.maths import check, corrupt, finish, numbers, same_answer


def random_problem(seed):
    rng = random.Random(seed)
    p, q = rng.choice(["xy", "ab", "ac", "mn", "st", "lw", "dq", "gh"])
    x, y = (Fraction(rng.randint(-12, 20), rng.choice([1, 1, 1, 2])) for _ in range(2))
    a, b, c, d = (rng.choice([-7, -3, -2, -1, 1, 1, 2, 3, 5, 12, Fraction(1, 2), Fraction(1, 4)]) for _ in range(4))
    if a * d == b * c or a == c or a + b * c == 0:
        return random_problem(seed + 10_000)
    write = (lambda v: f"{float(v):g}") if seed % 2 else (lambda v: str(v) if v.denominator == 1 else f"({v})")

    def side(*terms):
        parts = [{1: "", -1: "-"}.get(k, write(k)) + name if name else write(k) for k, name in terms]
        return " + ".join(parts).replace("+ -", "- ")

    first = f"{side((a, p), (b, q))} = {write(a * x + b * y)}"
    text, values = rng.choice(
        [
            (f"{first}\n{side((c, p), (d, q))} = {write(c * x + d * y)}", {p: x, q: y}),
            (f"{q} = {side((c, p), (y - c * x, ''))} and {first}", {p: x, q: y}),
            (f"{side((a, p), (b, ''))} = {side((c, p), ((a - c) * x + b, ''))}", {p: x}),
            (f"3({side((1, p), (b, ''))}) = {write(3 * (x + b))}", {p: x}),
        ]
    )
    return f"Solve {text}.", values


@pytest.mark.parametrize("start", range(0, 200, 50))
def test_finished_solutions_are_right_pass_the_check_and_fail_it_once_corrupted(start):
    for seed in range(start, start + 50):
        problem, values = random_problem(seed)
        solved = finish(problem)
        assert solved and {name: Fraction(value) for name, value in solved.values.items()} == values, problem
        text = "\n".join([problem, "", *(f"{i}. {step}" for i, step in enumerate(solved.steps, 1))])
        found = check(text)
        assert (found.errors, found.unverified) == ([], []), text
        if seed % 5 == 0:
            wrong = corrupt(text, seed)
            assert wrong and wrong.startswith(problem) and check(wrong).errors, text


def test_steps_read_like_a_teachers():
    solved = finish("Let x be the number.\nx/3 + 2 = 6\nSo x = 7.")
    assert solved and solved.last_line == 2
    assert solved.steps == [
        "Multiply both sides by 3: x + 6 = 18.",
        "Subtract 6 from both sides: x = 12.",
        "Check: 12/3 + 2 = 6.",
    ]


@pytest.mark.parametrize("text", ["", "3 + 4 = 7", "x + y = 3", "x + y = 1\nx + y = 2", "x² = 4", "x = 9^9^9^9"])
def test_finish_needs_a_linear_problem_with_one_solution(text):
    assert finish(text) is None


def test_corrupt_needs_a_result():
    assert corrupt("Solve 2x + 3 = 11.") is None


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("x = 3, y = 4", ["(3, 4)", "(3,4)", "y=4 and x=3", "x = 3 y = 4", "3, 4"], ["(4, 3)", "x = 3", "x=4, y=3"]),
        ("(3, 400)", ["x = 3, y = 400", "(3,400)"], ["(400, 3)", "3"]),
        ("3/4", ["0.75", "6/8", "75%", r"$\frac{3}{4}$", "¾"], ["4/3", "1/2 + 1/4", "0.7", "1/0", "9^9^9^9"]),
        ("1 1/2 cups", ["3/2", "1.5 cups", "1½", "1 and 1/2"], ["1/2 cup", "11/2", "1.5 kg"]),
        ("$12", ["12", "12 dollars", "$12.00", "twelve", "3 × 4 = 12"], ["$13", "-12", "12 or 13", "not 12", "", "?"]),
        ("12", ["She has 3 bags of 4, so she has 12 apples.", "3 + 9. Answer: 12"], ["12 + 1, so 13", "I don't know"]),
        ("3 adults and 4 children", ["4 child tickets, 3 adult tickets", "3 and 4"], ["4 adults, 3 children"]),
        ("3 R2", ["3 remainder 2", "3 r 2"], ["3 R1", "3"]),
        ("3/4", ["three quarters", "Three-fourths", "3 quarters", "six eighths"], ["three", "a quarter", "half"]),
        ("2.5", ["two and a half", "five halves"], ["two", "a half", "minus two and a half"]),
        ("125", ["one hundred and twenty-five", "a hundred twenty five"], ["twenty-five", "one hundred"]),
        ("75 cents", ["three quarters", "seventy-five cents"], ["two quarters"]),
        ("3 quarters", ["three quarters", "three"], ["four quarters"]),
        ("3", ["3 third graders", "three fifth-grade classes"], ["three fifths"]),
        ("1/3", ["0.33", "0.333"], ["0.3"]),
        ("1.2 m", ["120 cm"], ["1.2 cm"]),
        ("x > 3", ["3 < x"], ["x < 3", "x ≥ 3"]),
        ("2(x + 3)", ["2x + 6"], ["2x + 3"]),
    ],
)
def test_same_answer(key, right, wrong):
    assert [answer for answer in right + wrong if same_answer(answer, key)] == right


@pytest.mark.parametrize("key", ["photosynthesis", "No solution", "Yes, because 3 > 2"])
def test_a_key_in_words_is_left_to_another_grader(key):
    assert same_answer("3", key) is None


def test_numbers():
    assert numbers("1,200 - 5 is not -2.5, 1 1/2 or 25%") == [1200, 5, Fraction(-5, 2), Fraction(3, 2), 25]
