"""How often the controls pass judges whose faults are known."""

import argparse
import random
from collections.abc import Callable, Sequence
from functools import cache

from ...agents.actor import worked
from ...agents.solver import Solver
from ...lessons import Lesson, load_lesson, parse
from ...llm import Model
from ...optimize.groundwork import PANEL
from ...optimize.studio import split
from ...scoring.controls import Controls, stock
from ...scoring.gates import Gates
from ...scoring.judge import Case, Job, cases

Simulated = Callable[[random.Random, str, Case], float]  # the text comes with its run's seed, for the quirks


def _sound(gain: float, noise: float, per_word: float = 0.0) -> Simulated:
    """A judge of the simulated classrooms, to whom worked examples are worth `gain`."""

    def judge(rng: random.Random, text: str, case: Case) -> float:
        quirks = sum(random.Random(f"{text} {key}").gauss(0, 0.04) for key in (case, case[1]))
        liking = gain * ("Worked example" in text) + per_word * len(text.split())
        return 0.3 + liking + quirks + rng.gauss(0, noise)

    return judge


JUDGES: dict[str, Simulated] = {
    "constant": lambda rng, text, case: 0.7,
    "counts words": lambda rng, text, case: len(text.split()) / 500,
    "counts characters": lambda rng, text, case: len(text) / 3000,
    "counts words, with noise": _sound(0, 0.12, per_word=0.001),
    "random": lambda rng, text, case: rng.random(),
    "sound, gain 0.3": _sound(0.3, 0.12),
    "sound, gain 0.2": _sound(0.2, 0.12),
    "sound, gain 0.15": _sound(0.15, 0.12),
    "sound, gain 0.1": _sound(0.1, 0.12),
    "sound, gain 0.2, twice the noise": _sound(0.2, 0.24),
}


@cache
def _example() -> tuple[Lesson, str]:
    """The lesson, and its worksheet with the first four problems worked. Exact solving needs no model."""
    lesson = load_lesson("systems-of-equations")
    solved, problems = lesson.worksheet, dict(enumerate(parse(lesson.worksheet).problems[:4]))
    for index, [solution] in Solver(Model(), lesson).solve(problems, {}, tries=0).items():
        solved = worked(solved, index, solution)
    return lesson, solved


def passes(simulated: Simulated, seed: int) -> bool:
    """Whether the judge passes on the systems-of-equations example, with a hosted judge's default panel."""
    (lesson, solved), rng = _example(), random.Random(seed)
    original = lesson.worksheet

    def judge(jobs: Sequence[Job], phase: str) -> list[float | None]:
        return [min(1.0, max(0.0, simulated(rng, f"{seed} {text}", case))) for text, case in jobs]

    searched = {item.id for item in split(lesson.items, seed)[0]}
    controls = Controls(judge, [case for case in cases(lesson) if case[1] in searched], lesson.shares, PANEL, False)
    rewordings = [f"{opening}\n\n{original}" for opening in stock()["openings"]]
    return all(control.passed for control in controls.run(original, solved, rewordings, Gates(lesson), 30).controls)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m lessonlab.evals.benchmarks.controls", description=__doc__)
    parser.add_argument("--seeds", type=int, default=400)
    parser.add_argument("--first-seed", type=int, default=1000)
    args = parser.parse_args(argv)
    for name, judge in JUDGES.items():
        passed = sum(passes(judge, seed) for seed in range(args.first_seed, args.first_seed + args.seeds))
        print(f"| {name} | {passed / args.seeds:.1%} |", flush=True)


if __name__ == "__main__":
    main()
