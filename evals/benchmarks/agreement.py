"""How often `eval human`'s intervals cover the truth in simulated studies, and what 100,000 votes cost."""

import resource
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from ..human.agreement import compare

STUDIES = 200


def study(seed: int, worksheets: int, raters: int, each: int, r: float = 0.66) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Votes and scores. Raters have tastes of their own, and differ in how much they side with the judge."""
    rng = np.random.default_rng(seed)
    score, rest = rng.standard_normal((2, worksheets))
    liking = r * score + np.sqrt(1 - r * r) * rest + rng.normal(0, 0.5, (raters, 1)) * score
    liking += rng.normal(0, 0.7, liking.shape)
    rater = np.repeat(np.arange(raters), each)
    a = rng.integers(worksheets, size=len(rater))
    b = (a + rng.integers(1, worksheets, len(rater))) % worksheets
    winner = np.where(rng.random(len(a)) < expit(liking[rater, a] - liking[rater, b]), "a", "b")
    votes = pd.DataFrame({"rater": rater, "a": a, "b": b, "winner": np.where(rng.random(len(a)) < 0.1, "tie", winner)})
    lengths = rng.integers(200, 2000, worksheets)
    return votes, pd.DataFrame({"worksheet": range(worksheets), "score": score, "length": lengths})


def main() -> None:
    for worksheets in (10, 5000):
        with tempfile.TemporaryDirectory() as folder:
            paths = Path(folder, "votes.csv"), Path(folder, "scores.csv")
            for table, path in zip(study(0, worksheets, 500, 200), paths, strict=True):
                table.to_csv(path, index=False)
            start = time.process_time()
            compare(*paths)
        seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        print(f"100,000 votes, {worksheets} worksheets: {seconds:.1f} s of CPU, peak {peak:.0f} MB")
    for design in ((10, 56, 20), (10, 5, 45), (100, 6, 300)):
        found = pd.DataFrame(compare(*study(seed, *design), targets=[0.9]).to_dict() for seed in range(STUDIES))
        truths = found.loc[:, ["accuracy", "r", "rater_agreement"]].median()
        covered = {
            name: float(((found[f"{name}_low"] <= truth) & (truth <= found[f"{name}_high"])).mean())
            for name, truth in truths.items()
        }
        print("{} worksheets, {} raters, {} votes each:".format(*design), covered)


if __name__ == "__main__":
    main()
