"""The trial's file: an SQLite database that every command reads or changes in one transaction."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..lessons import LessonError
from .design import Design
from .tally import Arrays, Memory, Tally

FORMAT = 1
APPLICATION = int.from_bytes(b"LLtr")
PATIENCE = 600  # Seconds to wait for another command.
SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE trial (design TEXT NOT NULL, state TEXT NOT NULL);
CREATE TABLE students (
    student TEXT PRIMARY KEY,
    arm INTEGER NOT NULL,                 -- the worksheet's place in the design, from 0
    cell INTEGER,                         -- the group's place; NULL until it is known
    block INTEGER,                        -- NULL for a student who was not randomised, and does not count
    score REAL,
    reported INTEGER NOT NULL DEFAULT 0   -- 1 with no score: missing
) WITHOUT ROWID;
"""


@dataclass
class State:
    """`places` holds, for each stratum, the block and worksheet of places that are shuffled but not yet given.

    `answer` and `hand_out` number worksheets, and are set once, after `decided_after` results.
    """

    design: Design
    tally: Tally
    memory: Memory
    places: list[list[list[int]]]
    blocks: int = 0
    enrolled: int = 0
    answer: list[int] | None = None
    hand_out: int = 0
    decided_after: int | None = None

    def random(self) -> np.random.Generator:
        return np.random.default_rng([self.design.seed, self.enrolled])

    def dumps(self) -> str:
        fields = {name: value for name, value in vars(self).items() if name != "design"}
        return json.dumps(fields, default=lambda value: vars(value) if isinstance(value, Arrays) else value.tolist())

    @classmethod
    def loads(cls, design: str, state: str) -> "State":
        fields = json.loads(state)
        for name, kind in (("tally", Tally), ("memory", Memory)):
            fields[name] = kind(**{key: np.array(values) for key, values in fields[name].items()})
        return cls(Design.model_validate_json(design), **fields)


def create(path: Path, design: Design) -> None:
    memory = Memory.empty(design)
    state = State(design, Tally.empty(design), memory, [[] for _ in range(memory.planned.shape[2])])
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise LessonError(f"{path}: already exists and was left as it is; choose another name.") from None
    with _connected(path) as db:
        db.executescript(SCHEMA)
        db.execute("INSERT INTO trial VALUES (?, ?)", (design.model_dump_json(), state.dumps()))
        db.execute("COMMIT")


@contextmanager
def opened(path: Path, write: bool = False) -> Iterator[tuple[sqlite3.Connection, State]]:
    """Writers take turns. Their changes, the state's included, land when the block ends, or not at all."""
    if not path.is_file():
        raise LessonError(f"{path}: no such trial; check the name, or make one with `lessonlab trial start`.")
    with _connected(path) as db:
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        kind, version = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        if kind != APPLICATION:
            raise sqlite3.DatabaseError
        if version != FORMAT:
            raise LessonError(f"{path} has format {version}, which this lessonlab cannot read. Upgrade lessonlab.")
        try:
            state = State.loads(*db.execute("SELECT design, state FROM trial").fetchone())
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise sqlite3.DatabaseError from error
        yield db, state
        if write:
            db.execute("UPDATE trial SET state = ?", (state.dumps(),))
            db.execute("COMMIT")


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        address = f"{path.resolve().as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, PATIENCE, isolation_level=None, uri=True)) as db:
            yield db
    except sqlite3.OperationalError as error:
        raise LessonError(f"{path}: {error}, so nothing was changed; fix that and run the command again.") from None
    except sqlite3.DatabaseError:
        raise LessonError(f"{path}: not a trial, or a damaged one; name the file that `trial start` made.") from None


def look_up(db: sqlite3.Connection, students: Any) -> Any:
    """A frame with the stored row of each student in a series, all NaN for a new one."""
    columns = ["arm", "cell", "block", "score", "reported"]
    query = (
        f"SELECT {', '.join(columns)} FROM json_each(?) LEFT JOIN students ON student = value ORDER BY json_each.rowid"
    )
    rows = db.execute(query, (json.dumps(students.tolist(), ensure_ascii=False),)).fetchall()
    return pd.DataFrame(np.array(rows, float), students.index, columns)


def recount(db: sqlite3.Connection, design: Design) -> Tally:
    """The tally, from the students' rows alone, so that the order in which results came cannot change it."""
    low, high = design.bounds
    query = """SELECT block, arm, cell, count(*), total(x), total(x * x), min(x), max(x)
        FROM (SELECT *, (score - ?) / ? AS x FROM students WHERE block NOTNULL AND score NOTNULL)
        GROUP BY 1, 2, 3 ORDER BY 1"""
    rows = np.array(db.execute(query, (low, high - low)).fetchall(), float).reshape(-1, 8)
    tally = Tally.empty(design)
    step = 1 + 200_000 // tally.lead.size  # Blocks at a time, to bound the memory.
    for part in np.split(rows, np.flatnonzero(np.diff(rows[:, 0] // step)) + 1):
        blocks, block = np.unique(part[:, 0], return_inverse=True)
        sums = np.zeros((5, len(blocks), *tally.count.shape[1:]))
        sums[:, block, part[:, 1].astype(int), part[:, 2].astype(int)] = part[:, 3:].T
        tally += Tally.of(*sums).merged()
    return tally
