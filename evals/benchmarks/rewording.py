"""With a writer that only rewords, how often does the real judge give `improved`? It should almost never."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ...lessons import Item, Lesson
from ...optimize import Settings, optimize

# One worked example carries the whole score, so its wording matters as much as wording can.
WORKSHEET = """\
# Speed

Example: a bus goes 120 km in 3 hours. Speed is distance per hour, so divide: 120 ÷ 3 = 40 km/h.

Find each speed.

1. 90 km in 2 hours
2. 200 km in 5 hours
"""
KEY = """\
1. 45 km/h. Divide the distance by the time: 90 ÷ 2 = 45.
2. 40 km/h. Divide the distance by the time: 200 ÷ 5 = 40.
"""
TRIPS = [(30, 2), (45, 4), (12, 3), (70, 5), (8, 6), (55, 2), (16, 4), (95, 3), (24, 5), (60, 7), (35, 6), (18, 8)]


def lesson() -> Lesson:
    items = [
        Item(
            id=str(number),
            question=f"Find the speed: {speed * hours} km in {hours} hours.",
            answer=f"{speed} km/h",
            solution=f"Divide the distance by the time: {speed * hours} ÷ {hours} = {speed}.",
        )
        for number, (speed, hours) in enumerate(TRIPS, 1)
    ]
    return Lesson(title="Speed", worksheet=WORKSHEET, key=KEY, items=items)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m lessonlab.evals.benchmarks.rewording", description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--model", default="local")
    args = parser.parse_args(argv)
    verdicts = []
    for seed in range(args.first_seed, args.first_seed + args.seeds):
        settings = Settings(judge=args.model, writer=args.model, seed=seed, budget=300, changes=["reword"])
        with TemporaryDirectory() as scratch:
            result = optimize(lesson(), settings, Path(scratch) / "run").result
        verdicts.append(result.verdict)
        scored = sum(bool(draft.judgments) for draft in result.drafts)
        print(
            f"seed {seed}: {result.verdict}, {scored} drafts scored, margin {result.margin}, {result.gain}", flush=True
        )
    print(f"improved in {verdicts.count('improved')} of {len(verdicts)} runs")


if __name__ == "__main__":
    main()
