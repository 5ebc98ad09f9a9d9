"""Measure adaptive trials: students needed, error rates, regret, real click rates and speed."""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ...trials import Design, Trial, simulate
from ...trials.design import Floats
from ...trials.oracle import kl, oracle
from ...trials.simulation import Simulation
from ..datasets import fetch
from ..experiments.readings import upworthy
from .timing import timed

MEANS = [0.6, 0.55, 0.4, 0.35, 0.3, 0.2]
GROUPS = {"a": 0.7, "b": 0.2, "c": 0.1}
RULES = ("matched", "heuristic", "provable")
Rows = Iterator[Sequence[str]]


def drift(rng: np.random.Generator, students: int, classes: int) -> Floats:
    """Classes differ by 10 points, and the level climbs by 40 over the first 1,000 students."""
    return rng.normal(0, 0.1, classes) + 0.4 * min(students / 1000, 1) - 0.2


# Each has the means, the design's settings and the simulation's. In a near tie about half of all answers are wrong.
HARD: dict[str, tuple[list[Any], dict[str, Any], dict[str, Any]]] = {
    "Two, 0.001 apart": ([0.5, 0.501], {}, {}),
    "Two, 0.02 apart": ([0.5, 0.52], {}, {}),
    "Two rare outcomes, .02 and .0201": ([0.02, 0.0201], {}, {}),
    "Six, the top two 0.001 apart": ([0.6, 0.601, 0.4, 0.35, 0.3, 0.2], {}, {}),
    "The same, game sampler": ([0.6, 0.601, 0.4, 0.35, 0.3, 0.2], {"method": "game"}, {}),
    "Scores out of 10, 0.001 apart": ([0.5, 0.501], {"scores": (0, 1)}, {"items": 10}),
    "Scores out of 10, near the ceiling": ([0.97, 0.9701], {"scores": (0, 1)}, {"items": 10}),
    "Better than control, one tied with it": ([0.5, 0.5, 0.7], {"goal": "better"}, {}),
    **{
        f"Groups, {mode}, {goal}": (
            [[0.8, 0.4, 0.3], [0.7, 0.6, 0.599]],
            {"groups": GROUPS, "mode": mode, "goal": goal} | ({"scores": (0, 1)} if items > 1 else {}),
            {"items": items},
        )
        for mode in ("active", "proportional", "agnostic")
        for goal, items in (("best", 1), ("better", 10))
    },
    "Classes that differ and drift": ([0.5, 0.55, 0.45], {}, {"level": drift}),
    "The same, with a wrong judge": ([0.5, 0.55, 0.45], {"predicted": [0.9, 0.1, 0.5]}, {"level": drift}),
}


def run(means: ArrayLike, trials: int, settings: dict[str, Any], arms: int = 0, **world: Any) -> Simulation:
    names = [str(arm) for arm in range(arms or len(np.asarray(means)))]
    return simulate(
        Design.model_validate({"worksheets": names, "cap": 10**6, "seed": 2024} | settings), means, trials, **world
    )


def even_split_time(means: Sequence[float]) -> float:
    """The characteristic time of an even split, which its two best worksheets set."""
    top = np.sort(means)[-2:]
    return len(means) / kl(top, top.mean()).sum()


def students(trials: int) -> Rows:
    yield "Rule", "Even split", "Track-and-Stop", "Ratio", "Game sampler", "Ratio", "Wrong answers"
    for rule in RULES:
        even, *ours = (run(MEANS, trials, {"stopping": rule, "method": name}) for name in ("even", "track", "game"))
        cells = [cell for one in ours for cell in (_mean(one), f"{one.students.mean() / even.students.mean():.2f}")]
        yield rule, _mean(even), *cells, " / ".join(str(one.wrong.sum()) for one in (even, *ours))
    best, even_time = oracle(MEANS).time, even_split_time(MEANS)
    yield "characteristic time", f"{even_time:,.0f}", f"{best:,.0f}", f"{best / even_time:.2f}", "", "", ""


def judge(trials: int) -> Rows:
    yield "Predictions", "Students", "Wrong answers", "Wrong when the top two are 0.001 apart"
    for name, predicted in {"none": None, "right": MEANS, "reversed": MEANS[::-1]}.items():
        clear = run(MEANS, trials, {"predicted": predicted})
        tied = run([0.6, 0.599, *MEANS[2:]], trials, {"predicted": predicted, "cap": 20_000}, growth=0.01)
        yield name, _mean(clear), f"{clear.wrong.mean():.1%}", f"{tied.wrong.mean():.1%}"


def errors(trials: int) -> Rows:
    yield "Case", *RULES
    for name, (means, settings, world) in HARD.items():
        runs = (
            run(means, trials, settings | {"stopping": rule, "cap": 20_000}, growth=0.01, **world) for rule in RULES
        )
        yield name, *(f"{one.wrong.mean():.1%} ({one.decided.mean():.0%})" for one in runs)


def regret(trials: int) -> Rows:
    yield "Students", "commit", "eliminate", "Even split"
    for cap in (1000, 10_000, 100_000):
        methods = {"commit": 2, "eliminate": 32}  # Class sizes that end each stage exactly.
        runs = (
            run([0.6, 0.5], trials, {"method": name, "cap": cap}, class_size=size) for name, size in methods.items()
        )
        yield f"{cap:,}", *(f"{one.regret[-1]:,.0f}" for one in runs), f"{cap * 0.05:,.0f}"


def clicks(tests: int) -> Rows:
    """One trial for each Upworthy test, with its headlines' observed click rates as the truth."""
    rates = upworthy(fetch("upworthy"), 2 * tests, 0)[1].groupby("study")["mean"].agg(list)
    yield "Method", f"Decided, of {len(rates):,}", "Wrong", "Mean visitors", "Where all three decide"
    runs = {
        method: [
            run(same.tolist(), len(same), {"method": method}, len(same.iloc[0]), class_size=1000, growth=0.03)
            for _, same in rates.groupby(rates.map(len))
        ]
        for method in ("even", "track", "game")
    }
    found = {
        method: [np.concatenate([getattr(one, field) for one in some]) for field in ("decided", "wrong", "students")]
        for method, some in runs.items()
    }
    common = np.all([decided for decided, _, _ in found.values()], axis=0)
    for method, (decided, wrong, used) in found.items():
        yield method, f"{decided.sum():,}", str(wrong.sum()), f"{used.mean():,.0f}", f"{used[common].mean():,.0f}"


def speed(thousands: int) -> Rows:
    """Whole commands, on 10 worksheets and 5 groups."""
    yield "Command", "CPU seconds", "Peak memory, MB"
    rng, groups = np.random.default_rng(0), list("abcde")
    with tempfile.TemporaryDirectory() as folder:
        shares = dict.fromkeys(groups, 1.0)
        trial = Trial.start(Path(folder, "trial"), list("ABCDEFGHIJ"), groups=shares, cap=10**8, seed=0)
        for batch, size in enumerate((30, 30, 1000 * thousands, 30)):
            columns = {"group": rng.choice(groups, size), "score": rng.integers(0, 2, size)}
            table = Path(folder, "class.csv")
            pd.DataFrame({"student": [f"{batch}-{at}" for at in range(size)], **columns}).to_csv(table, index=False)
            for verb in ("assign", "record"):
                run = timed(folder, "trial", verb, trial.path, table)
                yield f"{verb} {size:,}", f"{run.seconds:.2f}", f"{run.megabytes:,.0f}"


def _mean(runs: Simulation) -> str:
    return f"{runs.students.mean():,.0f} ± {runs.students.std() / np.sqrt(len(runs.students)):,.0f}"


def main(argv: Sequence[str] | None = None) -> None:
    tables = {table.__name__: table for table in (students, judge, errors, regret, clicks, speed)}
    parser = argparse.ArgumentParser(prog="python -m lessonlab.evals.benchmarks.trials", description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("--trials", type=int, default=1000, help="trials for each figure; it scales clicks and speed")
    args = parser.parse_args(argv)
    header = next(rows := tables[args.table](args.trials))
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(row), "|")


if __name__ == "__main__":
    main()
