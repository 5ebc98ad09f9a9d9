"""Every command's CPU time on small inputs and on ten times as much. From a checkout, with PYTHONPATH=tests."""

import argparse
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import yaml

from ...lessons.files import DATA
from .timing import timed

# The small input, and the command. Each may use what those before it made.
COMMANDS = [
    ("30 solutions", "check worked.md"),
    ("10 problems", "init sheet.md MODEL"),
    ("16 items", "score sheet.md worked.md --test test.csv MODEL"),
    ("16 items", "simulate sheet.md --test test.csv MODEL"),
    ("10 problems, 16 items", "optimize sheet.md --test test.csv --dry-run MODEL"),
    ("The same", "optimize sheet.md --test test.csv --out run MODEL"),
    ("That run", "replay run"),
    ("That run", "report run --out report.html"),
    ("1,000 votes on 50", "eval human votes.csv --scores scores.csv"),
    ("The same", "eval calibrate votes.csv --scores scores.csv --out mine.json"),
    ("10 ratings of 50", "eval mean ratings.csv --scores scores.csv"),
    ("4 conditions", "eval rct study.yaml MODEL"),
    ("5 groups", "trial allocate groups.csv --total 9000"),
    ("3 worksheets", "trial start my.trial worksheets.csv"),
    ("300 students", "trial assign my.trial class.csv --out sheet.csv"),
    ("The same", "trial record my.trial class.csv"),
    ("The same", "trial status my.trial"),
    ("2,000 answers", "trial practice practice.csv"),
    ("50 steps", "trial hints hints.csv"),
    ("1,250 decisions", "trial audit decisions.csv"),
]


def write_lessons(folder: Path, times: int, rng: np.random.Generator) -> None:
    terms = [(a, b, x, a * x + b) for a, b, x in rng.integers(2, 99, (56 * times, 3))]
    problems = "".join(f"{n}. {a}x + {b} = {c}\n" for n, (a, b, _, c) in enumerate(terms[: 10 * times], 1))
    (folder / "sheet.md").write_text(f"# Equations\n\nSolve each equation, and check your answer.\n\n{problems}")
    items = [(f"Solve {a}x + {b} = {c}.", f"x = {x}") for a, b, x, c in terms[10 * times : 26 * times]]
    pd.DataFrame(items, columns=["question", "answer"]).to_csv(folder / "test.csv", index=False)
    solved = (f"Solve {a}x + {b} = {c}. Then {a}x = {c - b}, so x = {x}.\n\n" for a, b, x, c in terms[26 * times :])
    (folder / "worked.md").write_text("".join(solved))
    names = [f"message {n}" for n in range(4 * times)]
    study = {
        "population": "A student.",
        "conditions": {name: f"This is {name}." for name in names},
        "question": "How sure are you, from 1 to 7?",
        "scale": [1, 7],
        "results": {name: {"mean": rng.uniform(3, 5), "sd": 1.5, "n": 200} for name in names},
    }
    (folder / "study.yaml").write_text(yaml.safe_dump(study))


def tables(times: int, rng: np.random.Generator) -> dict[str, pd.DataFrame]:
    sheets, votes, steps = 50 * times, 1000 * times, 50 * times
    worth, a = rng.normal(size=sheets), rng.integers(0, sheets, votes)
    b = (a + rng.integers(1, sheets, votes)) % sheets
    winner = np.where(worth[a] - worth[b] > rng.logistic(size=votes), "a", "b")
    texts = ["Add the tens, because they count most. " * size for size in rng.integers(5, 50, sheets)]
    columns = {
        "votes": {"rater": rng.integers(0, 20 * times, votes), "a": a, "b": b, "winner": winner},
        "scores": {"worksheet": range(sheets), "score": rng.normal(0.5 + worth / 20, 0.05), "text": texts},
        "ratings": {"worksheet": range(10 * times), "rating": worth[: 10 * times]},
        "groups": {"group": range(5 * times), "share": 1, "variance": rng.uniform(0.1, 0.5, 5 * times)},
        "worksheets": {"worksheet": [f"sheet {n}" for n in range(3 * times)]},
        "class": {"student": range(300 * times), "score": rng.integers(0, 2, 300 * times)},
        "hints": {
            "step": np.repeat(range(steps), 2),
            "hint": range(2 * steps),
            "shown": 100,
            "correct": rng.integers(10, 90, 2 * steps),
        },
    }
    made = {name: pd.DataFrame(values) for name, values in columns.items()}
    for name, column in (("practice", "skill"), ("decisions", "judge")):
        log = pd.read_csv(DATA / "tutoring" / f"simulated-{name}.csv", dtype=str)
        made[name] = pd.concat(log.assign(**{column: log[column] + f" {copy}"}) for copy in range(times))
    return made


def measure(times: int, url: str, keep: Path | None) -> list[float]:
    with TemporaryDirectory() as scratch:
        (folder := (keep or Path(scratch)) / f"{times}-times").mkdir(parents=True)
        write_lessons(folder, times, rng := np.random.default_rng(times))
        for name, table in tables(times, rng).items():
            table.to_csv(folder / f"{name}.csv", index=False)
        model = f"--model openai/m --base-url {url} --price 1,1"
        return [timed(folder, *command.replace("MODEL", model).split()).seconds for _, command in COMMANDS]


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m lessonlab.evals.benchmarks.commands", description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the inputs and outputs in this new folder")
    keep = parser.parse_args(argv).keep
    with import_module("scripted_server").ScriptedServer(import_module("scripted_class").script()) as server:
        columns = [measure(times, server.url, keep and keep.resolve()) for times in (1, 10)]
    print("| Command | Small input | Seconds | Ten times as much |\n| --- | --- | --- | --- |")
    for (size, command), small, large in zip(COMMANDS, *columns, strict=True):
        name = " ".join(word for word in command.split() if word.isalpha() and word.islower() and word != "run")
        print(f"| `{name}{' --dry-run' * ('--dry-run' in command)}` | {size} | {small:.1f} | {large:.1f} |")


if __name__ == "__main__":
    main()
