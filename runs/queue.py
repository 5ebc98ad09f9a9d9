"""The output of a folder of worksheets: queue.json, the same as a table, and a run folder for each worksheet."""

import csv
import hashlib
import io
import os
from itertools import count
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, computed_field

from ..lessons.tables import guard
from . import RunError
from .folder import HOME, RunFolder, slug
from .result import Gain, Verdict
from .settings import Plan

FORMAT = 1
SUMMARY = "queue.json"
FALSE_WINS = 0.05  # the most that a draft which does not help is confirmed
GROUPS = ("fault", "failed", "improved", "judge_unfit", "waiting", "no_gain_shown")

RunName = Annotated[str, Field(pattern=r"^[^./\\:]+(/[^./\\:]+)*$")]  # a run folder, inside this one


class Entry(BaseModel):
    """One worksheet. `inputs` is a hash of its files and settings, and `reused` says that they had not changed."""

    file: str
    status: Literal["done", "failed", "waiting"] = "waiting"
    title: str = ""
    faults: list[str] = []
    error: str | None = None
    verdict: Verdict | None = None
    summary: str = ""
    gain: Gain | None = None
    margin: float | None = None
    calls: int = 0
    cost: float | None = 0.0
    post_test_drafted: bool = False
    test: str | None = None
    key: str | None = None
    warnings: list[str] = []
    run: RunName | None = None
    earlier: list[RunName] = []
    inputs: str = ""
    reused: bool = False

    @property
    def group(self) -> str:
        return "fault" if self.faults else self.verdict or self.status

    @property
    def place(self) -> tuple[int, int, float, str, str]:
        """Within a group, the most faults come first, and then the surest gains."""
        lead = self.gain.low - (self.margin or 0) if self.gain else -2
        return GROUPS.index(self.group), -len(self.faults), -lead, self.file.casefold(), self.file


class Skipped(BaseModel):
    file: str
    why: str
    inputs: str = ""


class Summary(BaseModel):
    """`files` is in the order to review them. `stopped` says why some are still waiting."""

    format: int = FORMAT
    title: str
    stopped: str | None = None
    table: Annotated[str, Field(pattern=r"^queue(-\d+)?\.csv$")] = "queue.csv"
    notes: list[str] = []  # how the roster was read
    files: list[Entry]
    skipped: list[Skipped]

    @computed_field
    @property
    def wins(self) -> int:
        return sum(entry.verdict == "improved" for entry in self.files)

    @computed_field
    @property
    def tested(self) -> int:
        """The worksheets whose best draft reached confirmation: each is one chance of a false win."""
        return sum(entry.gain is not None for entry in self.files)

    @computed_field
    @property
    def wins_by_chance(self) -> float:
        return round(FALSE_WINS * self.tested, 2)

    @computed_field
    @property
    def calls(self) -> int:
        return sum(entry.calls for entry in self.files)

    @computed_field
    @property
    def cost(self) -> float | None:
        costs = [entry.cost for entry in self.files]
        return None if None in costs else round(sum(filter(None, costs)), 6)

    @property
    def chance(self) -> str:
        if not self.tested:
            return "No draft reached confirmation, so there are no wins, by chance or otherwise."
        return (
            f"Wins: {self.wins} of the {self.tested} that reached confirmation. If no draft really helped, expect up "
            f"to {self.wins_by_chance:g} by chance ({FALSE_WINS:.0%} of {self.tested})."
        )

    def groups(self) -> dict[str, list[Entry]]:
        return {name: found for name in GROUPS if (found := [entry for entry in self.files if entry.group == name])}


class QueueFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._files = RunFolder(path)
        self.write, self.locked, self.ledger = self._files.write, self._files.locked, self._files.ledger

    @classmethod
    def of(cls, source: Path) -> Self:
        """The same source always gets the same folder, so that a rerun finds its earlier work."""
        source = source.resolve()
        return cls(HOME / f"{slug(source.name)}-{hashlib.sha256(os.fsencode(source)).hexdigest()[:6]}")

    def exists(self) -> bool:
        return os.path.exists(self.path / SUMMARY)

    def summary(self) -> Summary:
        return self._files.load(SUMMARY, Summary)

    def earlier(self) -> Summary | None:
        """What the last command left, or None if the folder is new."""
        if self.exists():
            return self.summary()
        if (
            self.path.is_file()
            or self.path.exists()
            and any(not name.startswith(".") for name in os.listdir(self.path))
        ):
            raise RunError(f"{self.path} holds other files or a different run. Name another folder with --out.")
        return None

    def run(self, name: str) -> RunFolder:
        return RunFolder(self.path / name)

    @staticmethod
    def run_name(file: str, plan: Plan) -> str:
        """Named after its plan, so that a changed worksheet gets a new folder, and one changed back its old one."""
        content = plan.model_dump_json(exclude={"lesson": {"warnings"}}, exclude_defaults=True)
        return f"{'/'.join(map(slug, file.split('/')))}-{hashlib.sha256((file + content).encode()).hexdigest()[:8]}"

    def save(self, summary: Summary) -> None:
        """A table that someone has edited stays as it is, and ours takes the next name."""
        table = _table(summary)
        ours = {table, _table(self.summary())} if self.exists() else {table}
        for number in count(1):
            summary.table = "queue.csv" if number == 1 else f"queue-{number}.csv"
            if not (file := self.path / summary.table).exists() or file.read_bytes() in ours:
                break
        self._files.store(SUMMARY, summary)
        self.write(summary.table, table)


def _table(summary: Summary) -> bytes:
    header = "file review faults status verdict gain low high margin error post_test key warnings calls cost report"
    rows: list[list[str | float | None]] = [[*header.split()]]
    for entry in summary.files:
        gain = (entry.gain.estimate, entry.gain.low, entry.gain.high) if entry.gain else (None, None, None)
        rows.append(
            [
                *(entry.file, entry.group, "\n".join(entry.faults), entry.status, entry.verdict, *gain, entry.margin),
                *(entry.error, entry.test or "drafted" * entry.post_test_drafted, entry.key, "\n".join(entry.warnings)),
                *(entry.calls, entry.cost, f"{entry.run}/report.html" if entry.status == "done" else None),
            ]
        )
    # Text is quoted, so that a spreadsheet that splits on semicolons finds no formula in the middle of a cell.
    writer = csv.writer(table := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([guard(cell.strip()) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return table.getvalue().encode("utf-8-sig")
