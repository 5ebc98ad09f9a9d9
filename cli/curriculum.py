"""`optimize`, `replay` and `report` for a folder of worksheets."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import spending
from .output import say, say_json
from .setup import lesson_options

if TYPE_CHECKING:
    from ..runs.folder import RunFolder
    from ..runs.queue import Entry, QueueFolder, Summary
    from ..runs.result import Result
    from ..runs.settings import Settings

    ReportPage = Callable[[RunFolder, Result], str]

SHOWN = 12  # files of each group; the page and the table have them all


def add_options(command: ArgumentParser) -> None:
    group = command.add_argument_group("a folder of worksheets, for which --budget and --minutes are per file")
    group.add_argument("--manifest", metavar="TABLE", help="each file's grade, test, key, purpose and budget")
    group.add_argument("--max-cost-per-file", type=spending.amount, metavar="DOLLARS", help="--max-cost is the total")
    group.add_argument("--all", action="store_true", help="run every worksheet, though the folder has a lesson.yaml")


def wanted(args: Namespace) -> bool:
    """A folder with a lesson.yaml is that lesson, and one with no worksheets leaves its name to a bundled example."""
    from ..lessons import LessonError, examples
    from ..optimize.curriculum_files import Shelf, is_output
    from ..optimize.curriculum_manifest import find_manifest

    root, asked = Path(args.lesson), args.all or args.manifest or args.max_cost_per_file is not None
    if not os.path.isdir(args.lesson):
        if asked:
            raise LessonError(f"{args.lesson}: not a folder; --manifest, --max-cost-per-file and --all need one.")
        return False
    if asked or find_manifest(root):
        return True
    if (root / "lesson.yaml").exists():
        with suppress(LessonError):  # A folder too large to list still has its lesson.
            if (others := len(Shelf(root).sources()) - 1) > 0:
                say(f"Only lesson.yaml is run. --all adds the folder's other worksheets ({others}).", error=True)
        return False
    return args.lesson not in examples() or not is_output(root) and bool(Shelf(root).sources())


def optimize(args: Namespace, settings: Settings, page: ReportPage) -> int:
    from ..optimize.curriculum import estimate_folder, optimize_folder
    from ..runs import RunError
    from ..views.progress import progress

    if args.differentiate:
        raise RunError("--differentiate takes one worksheet; name it instead of its folder.")
    names = ("out", "base_url", "concurrency", "max_cost_per_file", "manifest")
    given: dict[str, Any] = {name: getattr(args, name) for name in names} | lesson_options(args)
    given["spending"] = spending.given(args)
    if args.dry_run:
        with progress() as watcher:
            estimate, summary = estimate_folder(args.lesson, settings, watcher=watcher, **given)
        for line in _lines(summary, ("fault", "failed", "skipped")):
            say(line, error=args.json)
        say(f"To run: {_waiting(summary)}.", error=args.json)
        spending.say_estimate(args, estimate)
        return 0
    announced = False

    def saved(queue: QueueFolder, summary: Summary) -> None:
        nonlocal announced
        _publish(queue, summary, page)
        if _waiting(summary) and not announced:
            for line in _lines(summary, ("failed",)):
                say(line, error=True)
            say(f"To run: {_waiting(summary)}. {queue.path / 'report.html'} fills as they end.", error=True)
        announced = True

    with progress() as watcher:
        run = optimize_folder(args.lesson, settings, watcher=watcher, saved=saved, **given)
    _show(args, run.folder, run.summary)
    if run.stop:
        raise run.stop
    return int(any(entry.status == "failed" for entry in run.summary.files))


def is_queue(folder: str) -> bool:
    from ..runs.queue import QueueFolder

    return QueueFolder(folder).exists()


def replay(args: Namespace) -> None:
    from ..optimize.curriculum import replay_folder

    run = replay_folder(args.folder)
    _show(args, run.folder, run.summary)


def report(args: Namespace, page: ReportPage) -> None:
    from ..runs import RunError
    from ..runs.handouts import print_missing
    from ..runs.queue import QueueFolder
    from ..views.queue import render_queue

    queue = QueueFolder(args.folder)
    summary = queue.summary()
    if args.out:
        text = render_queue(summary, Path(os.path.relpath(queue.path, Path(args.out).parent)).as_posix())
        with open(args.out, "x", encoding="utf-8") as file:
            file.write(text)
    if not (queue.path / summary.table).exists():
        queue.save(summary)
    _publish(queue, summary, page)
    for entry in summary.files:
        with suppress(RunError):  # An unfinished or damaged run has nothing to print.
            for failure in print_missing(queue.run(entry.run)) if entry.run else []:
                say(failure, error=True)
    _show(args, queue, summary)


def _waiting(summary: Summary) -> int:
    return sum(entry.status == "waiting" for entry in summary.files)


def _publish(queue: QueueFolder, summary: Summary, page: ReportPage) -> None:
    """Write the queue's page, and the reports that it links to."""
    from ..runs import RunError
    from ..views.queue import render_queue

    for entry in summary.files:
        for run in map(queue.run, entry.earlier + ([entry.run] if entry.run and entry.verdict else [])):
            try:
                if not (run.path / "report.html").exists():
                    run.write("report.html", page(run, run.result()))
            except RunError as error:
                say(f"{entry.file} has no report: {error}", error=True)
    queue.write("report.html", render_queue(summary))


def _show(args: Namespace, queue: QueueFolder, summary: Summary) -> None:
    from ..runs.queue import GROUPS

    if args.json:
        say_json(summary.model_dump(mode="json"))
    else:
        for line in _lines(summary, (*GROUPS, "skipped")):
            say(line)
        if summary.stopped:
            say(f"Unfinished, with {_waiting(summary)} still to run. The same command goes on.")
        reused = sum(entry.reused for entry in summary.files)
        say(f"Worksheets: {len(summary.files)}, of which {reused} unchanged since an earlier run.\n{summary.chance}")
        say("Gains are a model's predictions, not measured learning.")
    say(f"Review queue: {queue.path / 'report.html'}\nAs a table: {queue.path / summary.table}", error=args.json)


def _lines(summary: Summary, groups: tuple[str, ...]) -> Iterator[str]:
    from ..views.queue import HEADINGS

    lists = {HEADINGS[name]: [*map(_line, found)] for name, found in summary.groups().items() if name in groups}
    if "skipped" in groups:
        lists["Left out"] = [f"{one.file}: {one.why}" for one in summary.skipped]
        yield from summary.notes
    for heading, lines in lists.items():
        if lines:
            more = [f"and {len(lines) - SHOWN} more"] * (len(lines) > SHOWN)
            yield "\n  ".join([f"{heading} ({len(lines)})", *lines[:SHOWN], *more]) + "\n"


def _line(entry: Entry) -> str:
    found = [*entry.faults, *filter(None, [entry.error])]
    if entry.faults and entry.verdict:
        found.append(f"the verdict is {entry.verdict}")
    elif gain := entry.gain:
        found.append(f"{100 * gain.estimate:+.1f} points ({100 * gain.low:+.1f} to {100 * gain.high:+.1f})")
    return f"{entry.file}: {'; '.join(found)}" if found else entry.file
