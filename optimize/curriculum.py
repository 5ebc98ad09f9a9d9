"""`optimize` for every worksheet in a folder, each in a run folder of its own."""

import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic
from typing import Any

from ..llm import Estimate, Model, Servers, Spending
from ..runs import RunError
from ..runs.queue import QueueFolder, Summary
from ..runs.settings import Settings
from .curriculum_shift import FILE_CAP, Shift, fill, side_by_side
from .curriculum_survey import plain, survey
from .estimates import estimate
from .loop import WIDTH
from .meter import Watcher
from .replaying import replay

SAVE_EVERY = 20  # seconds


@dataclass(frozen=True)
class Curriculum:
    """`stop` is the fault that would have failed every other file too, or the total cap."""

    folder: QueueFolder
    summary: Summary
    stop: Exception | None


def optimize_folder(
    folder: str | Path,
    settings: Settings | None = None,
    out: str | Path | None = None,
    base_url: Servers = None,
    concurrency: int = 8,
    watcher: Watcher | None = None,
    spending: Spending | None = None,
    max_cost_per_file: float | None = None,
    manifest: str | Path | None = None,
    saved: Callable[[QueueFolder, Summary], None] | None = None,
    **shared: Any,
) -> Curriculum:
    """Run what changed, failed or was interrupted since the last time. `settings` apply to each file.

    `shared` are arguments of `prepare`, such as `grade`. `saved` is called whenever the summary has been written.
    """
    root, settings, spending = Path(folder), settings or Settings(), spending or Spending()
    queue = QueueFolder(out) if out else QueueFolder.of(root)
    for name in (settings.judge, settings.writer):
        if not Model(name, concurrency=concurrency).embedded:
            spending.within(max_cost_per_file, FILE_CAP).price(name)
    found = survey(root, queue, settings, base_url, manifest, shared, watcher)
    slots = _slots(settings, concurrency, len(found.plans))

    def save(stopped: str | None) -> Summary:
        queue.save(summary := found.summary(stopped))
        if saved:
            saved(queue, summary)
        return summary

    with queue.locked():
        stop, stopped, last = None, "The run was interrupted, or is still going.", monotonic()
        try:
            if found.plans:
                save(stopped)
            with spending.kept_in(queue.ledger) as total:
                shift = Shift(found, queue, base_url, total, max_cost_per_file, watcher)
                with closing(side_by_side(list(found.plans), shift.work, slots, shift.halt)) as outcomes:
                    for name, error in outcomes:
                        if stop := shift.note(name, error):
                            break
                        if monotonic() > last + SAVE_EVERY:
                            _, last = save(stopped), monotonic()
            stopped = stop and plain(stop, root)
        finally:
            summary = save(stopped)
        if not stop:  # The cap counts a job with its resumptions, but not the jobs before it.
            queue.ledger.unlink(missing_ok=True)
    return Curriculum(queue, summary, stop)


def estimate_folder(
    folder: str | Path,
    settings: Settings | None = None,
    out: str | Path | None = None,
    base_url: Servers = None,
    concurrency: int = 8,
    watcher: Watcher | None = None,
    spending: Spending | None = None,
    max_cost_per_file: float | None = None,
    manifest: str | Path | None = None,
    **shared: Any,
) -> tuple[Estimate, Summary]:
    """What `optimize_folder` has left to do, and what reading the files found. Nothing is asked or written."""
    root, settings = Path(folder), settings or Settings()
    queue = QueueFolder(out) if out else QueueFolder.of(root)
    found = survey(root, queue, settings, base_url, manifest, shared, watcher)
    slots, total = _slots(settings, concurrency, len(found.plans)), Estimate()
    each = (spending or Spending()).within(max_cost_per_file, FILE_CAP)
    for place, (name, plan) in enumerate(found.plans.items()):
        if watcher:
            watcher("Estimating", place, len(found.plans))
        if not queue.run(found.entries[name].run or "").finished():
            own = estimate(plan.lesson, plan.settings, slots[place % len(slots)], each)
            total += own * min(1, max_cost_per_file / own.cost) if own.cost and max_cost_per_file is not None else own
    return replace(total, seconds=total.seconds / max(1, len(slots))), found.summary()


def replay_folder(path: str | Path) -> Curriculum:
    """Check every finished worksheet's result against its recording, and the summary against those."""
    queue = QueueFolder(path)
    summary = queue.summary()
    for entry in summary.files:
        if entry.status == "done":
            fill(again := entry.model_copy(), replay(queue.run(entry.run or "").path).folder)
            if again != entry:
                raise RunError(f"{path}: the summary differs from the run of {entry.file}. It was edited; restore it.")
    return Curriculum(queue, summary, None)


def _slots(settings: Settings, concurrency: int, files: int) -> list[int]:
    """The calls in flight for each file under way. A file writes WIDTH drafts at a time, so more would often idle."""
    embedded = any(Model(name).embedded for name in (settings.judge, settings.writer))
    lanes = min(files, 1 if embedded else math.ceil(concurrency / WIDTH))
    return [len(range(lane, concurrency, lanes)) for lane in range(lanes)]
