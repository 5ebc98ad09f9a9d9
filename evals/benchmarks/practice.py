"""Benchmarks for `trial practice` and `trial audit`, on simulated students and judges whose truth is known."""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from ...trials.audit import audit
from ...trials.bayesopt import OPENING, ThresholdSearch
from ...trials.bounded import Stakes, Task
from ...trials.practice import diagnose
from ...trials.stopping_rules import Rules
from ...trials.tracing import Tracing
from .timing import timed

Generator = np.random.Generator
Range = tuple[float, float]
FINE, NEAR, GIVE_UP = np.linspace(0, 1, 10_001), 0.01, 200
AGENTS = {"neutral": (0, 0.001), "optimistic": (0.8, 0.001), "pessimistic": (-4 / 3, 0.001), "non_adaptive": (0, 75)}


def random_skill(rng: Generator, prior: Range = (0.05, 0.6), learn: Range = (0.03, 0.4)) -> Tracing:
    return Tracing(rng.uniform(*prior), rng.uniform(*learn), rng.uniform(0.05, 0.35), rng.uniform(0.02, 0.2))


def evaluations(rules: Rules, first: Sequence[float], choose: Callable[[ThresholdSearch], float]) -> int:
    """How many thresholds are tried until one comes within 0.01 of the best reward."""
    search, enough = ThresholdSearch(noisy=False), rules.reward(FINE).max() - NEAR
    for count in range(GIVE_UP):
        threshold = first[count] if count < len(first) else choose(search)
        if (reward := float(rules.reward(threshold))) >= enough:
            return count + 1
        search.tell(threshold, reward)
    return GIVE_UP


def search(runs: int, rng: Generator) -> None:
    """Exact rewards."""
    counts = []
    for _ in range(runs):
        rules, blind = Rules(random_skill(rng), rng.uniform(0.005, 0.04)), rng.random(len(OPENING)).tolist()
        counts.append(
            {
                "ours": evaluations(rules, (), ThresholdSearch.ask),
                "random": evaluations(rules, blind, lambda _: rng.random()),
                "ours, from a random opening": evaluations(rules, blind, ThresholdSearch.ask),
                "random, from our opening": evaluations(rules, OPENING, lambda _: rng.random()),
            }
        )
    print(pd.DataFrame(counts).agg(["mean", "sem", "median", "max"]).T.round(2))


def classes(runs: int, rng: Generator) -> None:
    """Noisy rewards: 20 classes, and what the threshold that is then chosen falls short of the best."""
    losses = []
    for size in np.repeat([30, 300], runs):
        rules, loss = Rules(random_skill(rng), rng.uniform(0.005, 0.04)), {"students": size}
        for name in ("ours", "random"):
            found = ThresholdSearch()
            for _ in range(20):
                rule = rules(found.ask() if name == "ours" else rng.random())
                found.tell(rule.threshold, rule.reward + rng.binomial(size, rule.post_test) / size - rule.post_test)
            best = found.best() if name == "ours" else max(found.told, key=lambda told: told[1])[0]
            loss[name] = rules.reward(FINE).max() - rules.reward(best)
        losses.append(loss | {"always 0.95": rules.reward(FINE).max() - rules.reward(0.95)})
    print(pd.DataFrame(losses).groupby("students").agg(["mean", "sem"]).round(4))


def flags(runs: int, rng: Generator) -> None:
    """Verdicts, and how often the interval holds the true learning rate. Each student has 3 to 12 problems."""
    kinds = {
        "teaches (5-40%)": {"learn": (0.05, 0.4)},
        "barely teaches (3%)": {"learn": (0.03, 0.03)},
        "teaches nothing": {"learn": (0, 0)},
        "known (90-99%)": {"prior": (0.9, 0.99), "learn": (0, 0.3)},
    }
    for kind, ranges in kinds.items():
        for students in (30, 300):
            seen = Counter()
            for _ in range(runs):
                skill = random_skill(rng, **ranges)
                verdict, _, learn = diagnose(
                    [row[: rng.integers(3, 13)].tobytes() for row in skill.simulate(students, 12, rng)]
                )
                seen.update([verdict] + ["covered"] * (learn.low <= skill.learn <= learn.high))
            print(f"{kind}, {students} students:", {name: f"{seen[name] / runs:.1%}" for name in sorted(seen)})


def judges(runs: int, rng: Generator) -> None:
    """The four DIAG agents: their readings, and how often each interval holds the truth."""
    task = Task(Stakes())
    for name, (optimism, eta) in AGENTS.items():
        for cases in (100, 1000):
            seen, policy = Counter(), task.solve(0.5, optimism, eta)
            for _ in range(runs):
                [found] = audit(task.simulate(policy, cases, 0.7, rng)).judges
                seen[" and ".join(found.biases) or found.verdict] += 1
                for parameter, truth in {"alpha": 0.5, "optimism": optimism, "eta": eta}.items():
                    interval = getattr(found, parameter)
                    seen[f"{parameter} covered"] += interval.low - 1e-6 <= truth <= interval.high
            print(f"{name}, {cases} cases, {runs} runs:", dict(sorted(seen.items())), flush=True)


def speed(skills: int, rng: Generator) -> None:
    """The whole command on a million shuffled rows with timestamps; one student has 20,000 of them."""
    parts = []
    for skill in range(skills):
        model, size = random_skill(rng), 1_000_000 // skills
        lengths = np.r_[[20_000] * (skill == 0), np.ceil(rng.lognormal(2.5, 1, size))].astype(int)
        lengths = lengths[: np.searchsorted(np.cumsum(lengths), size) + 1]
        correct = np.concatenate([model.simulate(1, length, rng)[0] for length in lengths]).astype(int)
        parts.append(
            pd.DataFrame({"student": np.repeat(range(len(lengths)), lengths), "skill": skill, "correct": correct})
        )
    log = pd.concat(parts)
    log["time"] = pd.date_range("2026-01-05", periods=len(log), freq="s")
    with TemporaryDirectory() as scratch:
        log.sample(frac=1, random_state=0).to_csv(path := Path(scratch) / "log.csv", index=False)
        run = timed(scratch, "trial", "practice", path, "--json")
    print(f"{len(log):,} rows, {skills} skills: {run.seconds:.0f} s of CPU, {run.megabytes / 1000:.2f} GB")


def main(argv: Sequence[str] | None = None) -> None:
    parts = {part.__name__: part for part in (search, classes, flags, judges, speed)}
    parser = argparse.ArgumentParser(prog="python -m lessonlab.evals.benchmarks.practice", description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("count", type=int, help="runs of each kind; for speed, the number of skills")
    parser.add_argument("--seed", type=int, default=1000, help="seeds under 1000 were used for tuning")
    args = parser.parse_args(argv)
    parts[args.part](args.count, np.random.default_rng(args.seed))


if __name__ == "__main__":
    main()
