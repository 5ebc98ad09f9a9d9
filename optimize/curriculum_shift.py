"""Run a folder's worksheets side by side, and tell one file's fault from a fault of them all."""

from collections.abc import Callable, Generator
from queue import SimpleQueue
from threading import Event, Thread
from time import monotonic

from ..llm import CapReached, ModelError, Servers, Spending
from ..llm.failures import BadReplies
from ..prompts import PromptError
from ..runs.folder import RunFolder
from ..runs.queue import Entry, QueueFolder
from ..scoring.post_test import NoPostTest
from .curriculum_survey import Survey, plain
from .meter import Watcher
from .run import carry_out

FAILURES_IN_A_ROW = 5  # so many files that had not failed before point to the model or the machine
PARTING_SECONDS = 2
FILE_CAP = "the cap per file"

Work = Callable[[str, int], Exception | None]  # a file, and how many of its calls may be in flight


class Shift:
    """One command's work on the files. `work` runs in any thread, and `note` in the caller's."""

    def __init__(
        self,
        found: Survey,
        queue: QueueFolder,
        base_url: Servers,
        total: Spending,
        each: float | None,
        watcher: Watcher | None,
    ) -> None:
        self.halt = Event()
        self._found, self._queue, self._base_url = found, queue, base_url
        self._total, self._each, self._watcher = total, each, watcher
        self._under_way: dict[str, float] = {}
        self._ended = self._failures = 0

    def work(self, name: str, slots: int) -> Exception | None:
        def watch(_: str, done: float, total: float) -> None:
            if self.halt.is_set():
                raise _Halted
            self._under_way[name] = done / total
            if self._watcher:
                count, part = len(self._found.plans), sum(self._under_way.copy().values())
                self._watcher(f"{self._ended} of {count} worksheets done", self._ended + part, count)

        entry, plan = self._found.entries[name], self._found.plans[name]
        folder, spending = self._queue.run(entry.run or ""), self._total.within(self._each, FILE_CAP)
        try:
            entry.reused = folder.finished()
            run = carry_out(plan, folder, self._base_url, slots, watch, spending)
            entry.warnings = entry.warnings + run.unprinted
            fill(entry, folder)
        except Exception as error:  # Whatever one file sets off, the others go on.
            if isinstance(error, NoPostTest):  # Resuming would only meet the same replies.
                folder.recording.unlink(missing_ok=True)
            return error
        finally:
            self._under_way.pop(name, None)
            entry.cost = effort.cost if (effort := folder.effort()) else 0.0
        return None

    def note(self, name: str, error: Exception | None) -> Exception | None:
        """Returns the reason to stop, if there is one."""
        entry = self._found.entries[name]
        folder = self._queue.run(entry.run or "")
        if error and _spoils_all(error, folder):
            return error
        self._ended += 1
        if not error:
            self._failures = 0
            return None
        entry.status, entry.error = "failed", plain(error, folder.path)
        self._failures += name not in self._found.failed_before and not isinstance(error, CapReached)
        if self._failures < FAILURES_IN_A_ROW or self._ended == len(self._found.plans):
            return None
        return ModelError(f"{FAILURES_IN_A_ROW} worksheets in a row failed. The last, {name}: {entry.error}")


class _Halted(ModelError):
    """As a ModelError, it has the failed calls of the batch under way asked again when the file resumes."""


def fill(entry: Entry, folder: RunFolder) -> None:
    result = folder.result()
    for name in ("verdict", "summary", "gain", "margin", "calls", "post_test_drafted"):
        setattr(entry, name, getattr(result, name))
    entry.faults, entry.status = list(dict.fromkeys(result.faults + entry.faults)), "done"


def _spoils_all(error: Exception, folder: RunFolder) -> bool:
    """A model's error is about the model, unless it is about this file's replies or its folder."""
    if isinstance(error, CapReached):
        return error.name != FILE_CAP
    own = isinstance(error, BadReplies) or str(folder.path) in str(error)
    return isinstance(error, PromptError) or isinstance(error, ModelError) and not own


def side_by_side(
    names: list[str], work: Work, slots: list[int], halt: Event
) -> Generator[tuple[str, Exception | None]]:
    """Each file with its error, as it ends. Each lane takes the next file, with its own number of slots."""
    if len(slots) < 2:
        yield from ((name, work(name, slots[0])) for name in names)
        return
    ended: SimpleQueue[tuple[str, int, Exception | None]] = SimpleQueue()
    waiting = iter(names)

    def start(name: str, share: int) -> None:
        # Python waits for an executor's threads at exit, which would hold up Ctrl-C as long as the slowest call.
        threads.append(Thread(target=lambda: ended.put((name, share, work(name, share))), daemon=True))
        threads[-1].start()

    threads: list[Thread] = []
    try:
        for share, name in zip(slots, waiting, strict=False):
            start(name, share)
        for _ in names:
            name, share, error = ended.get()
            yield name, error
            if name := next(waiting, None):
                start(name, share)
    finally:
        halt.set()
        deadline = monotonic() + PARTING_SECONDS
        for thread in threads:
            thread.join(max(0, deadline - monotonic()))
