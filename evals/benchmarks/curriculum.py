"""lessonlab's own CPU time on a folder of worksheets. From a checkout, with PYTHONPATH=tests for the scripted model."""

import argparse
import json
import random
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import docx

from .timing import timed

LEAD = "Solve each equation for x. Show your working, and check each answer."


def fill(root: Path, count: int) -> None:
    """Half are Word files, a quarter have no post-test, and a few have false maths."""
    for number in range(count):
        draw, title = random.Random(number).randint, f"Equations {number + 1}"
        (unit := root / f"Unit {number // 10 + 1}").mkdir(parents=True, exist_ok=True)
        terms = [(draw(2, 9), draw(2, 30), draw(2, 12)) for _ in range(20)]
        problems = [(f"{a}x + {b} = {a * x + b}", x) for a, b, x in terms]
        lead = LEAD + " Remember that 7 × 8 = 54." * (number % 13 == 5)
        if number % 2:
            document = docx.Document()
            document.add_heading(title, 1)
            document.add_paragraph(lead)
            for problem, _ in problems[:8]:
                document.add_paragraph(problem, "List Number")
            document.save(str(unit / f"{title}.docx"))
        else:
            listed = "".join(f"{label}. {problem}\n" for label, (problem, _) in enumerate(problems[:8], 1))
            (unit / f"{title}.md").write_text(f"# {title}\n\n{lead}\n\n{listed}", encoding="utf-8")
        if number % 4:
            rows = "".join(f"Solve {problem}.,x = {x}\n" for problem, x in problems[8:])
            (unit / f"{title} test.csv").write_text(f"question,answer\n{rows}")


def measure(folder: Path, url: str, budget: int) -> str:
    model = ("--model", "openai/m", "--base-url", url)
    run = timed(folder, "optimize", "in", "--out", "out", "--json", "--budget", budget, *model)
    ran = sum(entry["status"] == "done" and not entry["reused"] for entry in json.loads(run.output)["files"])
    return f"{run.seconds:.1f} s ({ran} run)"


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m lessonlab.evals.benchmarks.curriculum", description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[30, 300], metavar="FILES")
    parser.add_argument("--budget", type=int, default=150)
    args = parser.parse_args(argv)
    print("| Worksheets | First run | Nothing changed | One changed |\n| --- | --- | --- | --- |")
    with import_module("scripted_server").ScriptedServer(import_module("scripted_class").script()) as server:
        for size in args.sizes:
            with TemporaryDirectory() as name:
                fill((folder := Path(name)) / "in", size)
                cells = [measure(folder, server.url, args.budget) for _ in range(2)]
                with open(folder / "in/Unit 1/Equations 1.md", "a") as file:
                    file.write("9. 2x + 1 = 99\n")
                print(f"| {size} |", " | ".join([*cells, measure(folder, server.url, args.budget)]), "|", flush=True)


if __name__ == "__main__":
    main()
