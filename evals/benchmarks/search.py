"""Compare the search with GEPA and fixed repeats on simulated classrooms, or measure the wording margin."""

import argparse
import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, stdev

from ...optimize import Engine, Propose, search
from ...stats.margin import wording_margin
from . import peers
from .classrooms import NULL, WORLDS, Classroom, World

TRIED = 10


def compare(world: World, budget: int, seeds: range, peer_budget: int, peer_seeds: range) -> list[str]:
    """Our true gain, the peers', each one's false wins, and how often our interval covers the truth."""
    ours: list[tuple[float, bool]] = []
    covered: list[bool] = []
    visible: list[bool] = []
    for seed in seeds:
        room = Classroom(world, seed)
        result = search(room.start, room.propose, room.judge, room.cases, budget, peers.REWRITE_COST, seed)
        ours.append(_outcome(room, result.best))
        if result.gain and result.frozen:
            covered.append(result.gain.low <= room.true_gain(result.frozen) <= result.gain.high)
            visible.append(result.gain.low <= room.visible_gain(result.frozen) <= result.gain.high)
    runs = [ours]
    for peer in (peers.gepa, peers.fixed_repeats):
        rooms = {seed: Classroom(world, seed) for seed in peer_seeds}
        runs.append([_outcome(room, peer(room, peer_budget, seed)) for seed, room in rooms.items()])
    gains = [_mean([gain for gain, _ in outcomes]) for outcomes in runs]
    false_wins = " / ".join(_rate([false for _, false in outcomes]) for outcomes in runs)
    return [*gains, false_wins, f"{_rate(covered)} ({_rate(visible)})"]


def margin_wins(world: World, rewordings: int, cases: int, seeds: range) -> str:
    """How often the best of `TRIED` rewrites is declared improved, with the margin and without it."""
    wins: list[tuple[bool, bool]] = []
    for seed in seeds:
        room = Classroom(world, seed)
        items = world.items // 2
        sample = [(index % world.personas, index % items) for index in range(cases)]
        texts = [room.start, *(room.reword(room.start) for _ in range(rewordings))]
        margin = wording_margin([[room.judge(text, case) for case in sample] for text in texts], TRIED)
        held_out = range(items, world.items)
        engine = Engine(room.start, room.cases, seed=seed, held_out=held_out, width=TRIED, max_rewrites=TRIED)
        while step := engine.ask():
            if isinstance(step, Propose):
                engine.tell_drafts([room.propose(parent) for parent in step.parents])
            else:
                engine.tell_scores([room.judge(text, case) for text, case in step.jobs])
        result = engine.result()
        won = result.verdict == "improved"
        wins.append((won and result.gain is not None and result.gain.low > margin, won))
    return f"{_rate([strict for strict, _ in wins])} ({_rate([plain for _, plain in wins])})"


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m lessonlab.evals.benchmarks.search", description=__doc__)
    parser.add_argument("--worlds", nargs="+", choices=WORLDS, default=list(WORLDS), metavar="WORLD")
    parser.add_argument("--budget", type=int, default=600)
    parser.add_argument("--peer-budget", type=int, default=1200)
    parser.add_argument("--seeds", type=int, default=400, help="runs of ours in each world")
    parser.add_argument("--peer-seeds", type=int, default=100, help="runs of each peer; 0 leaves them out")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--margin", action="store_true", help="measure the wording margin instead")
    args = parser.parse_args(argv)
    seeds, peer_seeds = (range(args.first_seed, args.first_seed + count) for count in (args.seeds, args.peer_seeds))

    if args.margin:
        worlds = {f"none, wording sd {sd}": replace(NULL, wording=sd) for sd in (0, 0.03, 0.06, 0.15)}
        worlds["none, wording sd 0.06, no noise"] = replace(NULL, wording=0.06, noise=0)
        worlds |= {str(gain): World(lambda rng, gain=gain: gain) for gain in (0.12, 0.2, 0.3)}
        _header("True gain", "3 rewordings, 8 cases", "4 rewordings, 24 cases")
        for name, world in worlds.items():
            _row(name, margin_wins(world, 3, 8, seeds), margin_wins(world, 4, 24, seeds))
        return
    others = (f"{peer} at {args.peer_budget}" for peer in ("GEPA", "Fixed repeats"))
    _header("World", f"Ours at {args.budget}", *others, "False wins: ours / GEPA / fixed", "Coverage (clipped)")
    for name in args.worlds:
        _row(name, *compare(WORLDS[name], args.budget, seeds, args.peer_budget, peer_seeds))


def _outcome(room: Classroom, best: str) -> tuple[float, bool]:
    """The true gain of what was handed back, and whether it is a false win."""
    return room.true_gain(best), best != room.start and room.true_gain(best) <= 0


def _mean(values: list[float]) -> str:
    return f"{fmean(values):.3f} ± {stdev(values) / math.sqrt(len(values)):.3f}" if len(values) > 1 else "-"


def _rate(values: list[bool]) -> str:
    return f"{fmean(values):.1%}" if values else "-"


def _header(*cells: str) -> None:
    _row(*cells)
    _row(*["---"] * len(cells))


def _row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
