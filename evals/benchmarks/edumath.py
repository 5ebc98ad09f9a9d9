"""Measure the maths check on EDUMATH's worked solutions: as teachers passed them, and with one result altered."""

import argparse
import csv
import os
import random
import re
from decimal import Decimal
from pathlib import Path

from ...lessons.maths import check

# Results are found without the checker's parser, so that what it cannot read counts as a miss.
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_RESULT = re.compile(rf"= *\$?({_NUMBER})(?![\d.,]?\d)(?!(?:/\d+)? *[-+*×÷x/] *[\d$(])")


def passed(folder: Path, half: str) -> dict[int, str]:
    """The solutions that teachers passed on every criterion, by row number."""
    with (folder / "edumath" / "annotations_copy.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))[half == "odd" :: 2]
    return {int(row[""]): row["solution"] for row in rows if row["good"] == "1"}


def alter(solution: str, seed: int) -> str | None:
    """Move one number that follows an equals sign by 1 to 3 in one of its digits; None if there is no such number."""
    if not (results := list(_RESULT.finditer(solution))):
        return None
    rng = random.Random(seed)
    result = rng.choice(results)
    value = Decimal(result[1].replace(",", ""))
    places = len(result[1].partition(".")[2])
    shift = rng.randint(1, 3) * Decimal(10) ** rng.randint(-places, max(value.adjusted(), -places))
    value += -shift if value > shift and rng.random() < 0.5 else shift
    written = f"{value:,f}" if "," in result[1] else f"{value:f}"
    return solution[: result.start(1)] + written + solution[result.end(1) :]


def measure(solutions: dict[int, str]) -> dict[str, tuple[list[int], int]]:
    """For each figure, the rows that count towards it and how many were tried."""
    before = {row: check(solution) for row, solution in solutions.items()}
    after = {row: check(text) for row, solution in solutions.items() if (text := alter(solution, row))}
    caught = [row for row, found in after.items() if set(found.errors) - set(before[row].errors)]
    return {
        "passed, with an error": ([row for row, found in before.items() if found.errors], len(before)),
        "passed, with an unverified claim": ([row for row, found in before.items() if found.unverified], len(before)),
        "passed, with no result to alter": ([row for row in before if row not in after], len(before)),
        "altered, with a new error": (caught, len(after)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", choices=["odd", "even"], default="odd", help="develop on even rows, report odd ones")
    half = parser.parse_args().rows
    try:
        solutions = passed(Path(os.environ["LESSONLAB_DATA"]), half)
    except (KeyError, OSError):
        parser.error("set LESSONLAB_DATA to a folder that holds edumath/annotations_copy.csv")
    figures = measure(solutions)
    for name, (rows, total) in figures.items():
        print(f"{name}: {len(rows)} of {total} ({len(rows) / total:.1%})")
    print("rows passed, with an error:", *figures["passed, with an error"][0])


if __name__ == "__main__":
    main()
