"""The client's own cost on loopback, beside DSPy's: CPU a call, throughput, a cache of a million, and start-up."""

import argparse
import os
import resource
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from ...llm import Model
from ...llm.cache import Cache
from .loopback import server

Ask = Callable[[list[str]], object]

ROUNDS = 5
LATENCY, IN_FLIGHT = 0.2, 64

_LOOK_UP = """
import sys, time
from lessonlab.llm.cache import Cache
cache, size = Cache(sys.argv[1]), int(sys.argv[2])
start = time.process_time()
assert cache.get(f"{0:024x}")
opened = time.process_time()
assert all(cache.get(f"{n * 7919 % size:024x}") for n in range(20_000))
peak = next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(f"opens in {1000 * (opened - start):.0f} ms of CPU, {50 * (time.process_time() - opened):.0f} µs a look-up,",
      f"peak memory {int(peak) / 1024:.0f} MB")
"""


def prompts(label: object, count: int) -> list[str]:
    """About as long as the judge's."""
    return [f"{label} {number} " + "word " * 400 for number in range(count)]


def clients(url: str, folder: Path, in_flight: int) -> dict[str, Ask]:
    """Each with its own empty cache, after one call that loads its packages."""
    os.environ |= {"DSPY_CACHEDIR": str(folder / "dspy"), "LITELLM_LOCAL_MODEL_COST_MAP": "True"}
    try:
        import dspy  # pyright: ignore[reportMissingImports]
    except ImportError:
        sys.exit("DSPy is not installed. In lessonlab's folder, run: pip install '.[bench]'")
    dspy.configure_cache(disk_cache_dir=str(folder / "dspy"))
    peer = dspy.LM("openai/m", model_type="chat", api_base=url, api_key="none")

    def ask_peer(batch: list[str]) -> object:
        if in_flight == 1:
            return list(map(peer, batch))
        with ThreadPoolExecutor(in_flight) as threads:
            return list(threads.map(peer, batch))

    found = {"lessonlab": Model("openai/m", url, folder / "ours", in_flight).ask_many, "DSPy": ask_peer}
    for ask in found.values():
        ask(prompts(url, 1))
    return found


def cpu(folder: Path, calls: int = 300) -> None:
    """The clients take turns, so that both meet the same machine. DSPy's cached replies come from its memory."""
    for in_flight in (1, 8):
        with server() as url:
            asks = clients(url, folder, in_flight)
            spent: dict[tuple[str, str], list[float]] = {}
            for number in range(ROUNDS):
                batch = prompts((in_flight, number), calls)
                for kind in ("live", "cached"):
                    for name, ask in asks.items():
                        spent.setdefault((kind, name), []).append(_timed(time.process_time, partial(ask, batch)))
        for (kind, name), seconds in spent.items():
            print(f"{kind}, {in_flight} in flight, {name}: {1000 * median(seconds) / calls:.3f} ms of CPU a call")


def throughput(folder: Path, calls: int = 30 * IN_FLIGHT) -> None:
    with server(LATENCY) as url:
        for name, ask in clients(url, folder, IN_FLIGHT).items():
            seconds = _timed(time.perf_counter, partial(ask, prompts("throughput", calls)))
            print(
                f"{name}: {calls / seconds:.0f} calls a second, {calls * LATENCY / IN_FLIGHT / seconds:.1%} of possible"
            )


def cache(folder: Path) -> None:
    """Linux only, for its measure of peak memory."""
    for size in (1000, 1_000_000):
        (store := Cache(folder / f"{size}.sqlite")).get("")
        with closing(sqlite3.connect(store.path)) as connection, connection:
            reply = '{"text": "' + "word " * 40 + '"}'
            connection.executemany("INSERT INTO replies VALUES (?, ?)", ((f"{n:024x}", reply) for n in range(size)))
        print(f"{size:,} replies, {store.path.stat().st_size / 1e6:.0f} MB: ", end="", flush=True)
        del store
        subprocess.run([sys.executable, "-c", _LOOK_UP, folder / f"{size}.sqlite", str(size)], check=True)


def start(_: Path) -> None:
    def children() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    command = [Path(sys.executable).with_name("lessonlab"), "--help"]
    run = partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)
    wall, used = (median(_timed(clock, run) for _ in range(ROUNDS)) for clock in (time.perf_counter, children))
    print(f"lessonlab --help: {wall:.3f} s, {used:.3f} s of CPU")


def _timed(clock: Callable[[], float], work: Callable[[], object]) -> float:
    before = clock()
    work()
    return clock() - before


def main(argv: Sequence[str] | None = None) -> None:
    parts = {part.__name__: part for part in (cpu, throughput, cache, start)}
    parser = argparse.ArgumentParser(prog="python -m lessonlab.evals.benchmarks.hosted", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    for name in parser.parse_args(argv).only:
        with TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
