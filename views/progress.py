"""A progress bar with the time left, on standard error. Where that is no terminal, a line now and then."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

DOING = {
    "skills": "Naming the skills",
    "post-test": "Drafting a post-test",
    "answers": "Checking the answers",
    "solutions": "Working the problems",
    "rewordings": "Rewording the worksheet",
    "controls": "Testing the judge",
    "rewriting": "Writing drafts",
    "search": "Scoring drafts",
    "confirm": "Confirming the best draft",
    "key": "Completing the key",
}
LOG_EVERY = 20  # seconds


def time_left(elapsed: float, done: float, total: float) -> str:
    """The pace so far, carried forward. The first few calls say too little."""
    if done < 0.12 * total or not done or elapsed < 2:
        return "estimating the time left"
    seconds = elapsed * (total - done) / done
    return f"about {seconds / 60:.0f} min left" if seconds > 90 else f"about {seconds:.0f} s left"


@contextmanager
def progress() -> Iterator[Callable[[str, float, float], None]]:
    """Yields a function to call with what is being done, the work done and the work expected."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    bar = Progress(*columns, TextColumn("{task.fields[left]}"), console=console, transient=True, refresh_per_second=2)
    task = bar.add_task("Starting", total=None, left="")
    start = logged = time.monotonic()

    def show(phase: str, done: float, total: float) -> None:
        nonlocal logged
        doing, left = DOING.get(phase, phase), time_left(time.monotonic() - start, done, total)
        bar.update(task, description=doing, completed=done, total=total, left=left)
        if not console.is_terminal and time.monotonic() > logged + LOG_EVERY:
            logged = time.monotonic()
            console.out(f"{doing}: {done / total:.0%}, {left}")

    if not console.is_terminal:
        yield show
        return
    with bar:
        yield show
