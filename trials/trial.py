"""An adaptive trial with real students, kept in one file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..lessons import LessonError
from ..lessons.frames import Source, reject
from . import store
from .class_tables import differ, read_results, read_roster
from .design import Floats
from .sampling import aim, conclude, spread
from .status import Status, describe


class Recorded(NamedTuple):
    """Students in a table of results: with a new or a corrected score, with none, and whose score was already in."""

    new: int
    corrected: int
    missing: int
    repeated: int


@dataclass(frozen=True)
class Trial:
    """Every method reads the file afresh, so any number of processes can share a trial. Tables may be data frames."""

    path: str | Path

    @classmethod
    def start(cls, path: str | Path, worksheets: Sequence[str] | Source, **settings: Any) -> "Trial":
        """`worksheets` is a list of names, a table or a run folder. The settings are those of `plan` and `Design`."""
        from .planning import plan  # Run folders are slow to import, and a class is waiting for `assign`.

        design, texts = plan(worksheets, **settings)
        trial = cls(path)
        if texts and trial.folder.exists() and not Path(path).exists():
            raise LessonError(f"{trial.folder}: already exists and was left as it is; give the trial another name.")
        store.create(Path(path), design)
        for name, text in texts.items():
            trial.folder.mkdir(exist_ok=True)
            (trial.folder / f"{name}.md").write_text(text, encoding="utf-8")
        return trial

    @property
    def folder(self) -> Path:
        """Where the worksheets of a run are saved for handing out."""
        return Path(self.path).parent / f"{Path(self.path).stem}-worksheets"

    def assign(self, roster: Source, take: int | None = None) -> pd.DataFrame:
        """A row for each student: `student`, `worksheet`, `group` if known, `in_trial` and `new`.

        With `take`, only so many of the roster are assigned, those who already were included.
        """
        with store.opened(Path(self.path), write=True) as (db, state):
            design = state.design
            table: Any = read_roster(roster, design)
            known = store.look_up(db, table["student"])
            reject(table, differ(table["cell"], known["cell"]), "'{student}' was assigned in another group; correct it")
            table = table.assign(arm=known["arm"], block=known["block"], new=known["arm"].isna())
            table = table.drop_duplicates("student")
            room = len(table) if take is None else max(take - int((~table["new"]).sum()), 0)
            new = _place(state, table.loc[table["new"]].sort_values("student"), room)
            rows = new[["student", "arm", "cell", "block"]].itertuples(index=False, name=None)
            db.executemany("INSERT INTO students (student, arm, cell, block) VALUES (?, ?, ?, ?)", rows)
        table.loc[new.index, ["arm", "block"]] = new[["arm", "block"]]
        table = table.dropna(subset="arm").reset_index(drop=True)
        table = table.assign(worksheet=table["arm"].map(dict(enumerate(design.worksheets))))
        table = table.assign(in_trial=table["block"].notna())
        return table.filter(["student", "worksheet", "group", "in_trial", "new"])

    def record(self, results: Source, correct: bool = False) -> Recorded:
        """Store a whole table of results, or none of it. With `correct`, its scores replace stored ones."""
        with store.opened(Path(self.path), write=True) as (db, state):
            design = state.design
            table: Any = read_results(results, design)
            known = store.look_up(db, table["student"])
            reject(table, known["arm"].isna(), "'{student}' was never assigned; correct the name, or delete the row")
            table = table.assign(given=known["arm"].map(dict(enumerate(design.worksheets))), stored=known["score"])
            if "worksheet" in table:
                cause = "'{student}' was assigned '{given}', not '{worksheet}'; results count under the assigned one"
                reject(table, (table["worksheet"] != "") & (table["worksheet"] != table["given"]), cause)
            changed, moved = differ(table["value"], table["stored"]), differ(table["cell"], known["cell"])
            if design.stratified or not correct:
                reject(table, moved, "'{student}' is in another group in the trial; correct the row")
            if not correct:
                reject(table, changed, "'{student}' already has the score {stored}; fix the row, or add --correct")
            table = table.assign(changed=changed | moved).drop_duplicates("student")
            rows = table[["value", "cell", "student"]].sort_values("student").itertuples(index=False, name=None)
            update = "score = coalesce(?, score), cell = coalesce(?, cell), reported = 1"
            db.executemany(f"UPDATE students SET {update} WHERE student = ?", rows)
            state.tally = store.recount(db, design)
            _decide(state)
        stored = table["stored"].notna()
        new, missing = ~stored & table["value"].notna(), ~stored & table["value"].isna()
        kinds = new, stored & table["changed"], missing, stored & ~table["changed"]
        return Recorded(*(int(kind.sum()) for kind in kinds))

    def status(self) -> Status:
        with store.opened(Path(self.path)) as (db, state):
            query = "SELECT arm, count(*), total(reported) FROM students WHERE block NOTNULL GROUP BY arm"
            counts = {arm: (assigned, int(reported)) for arm, assigned, reported in db.execute(query)}
        assigned, reported = zip(*(counts.get(arm, (0, 0)) for arm in range(state.design.arms)), strict=True)
        return describe(state, assigned, sum(reported))


def _place(state: store.State, students: pd.DataFrame, room: int) -> pd.DataFrame:
    """Give up to `room` students an `arm`, and a `block` if they join the trial."""
    design, rng = state.design, state.random()
    seats = 0 if state.answer is not None else min(room, len(students), design.cap - state.enrolled)
    students = students.assign(arm=float(state.hand_out), turn=rng.random(len(students)))
    if not seats:
        return students.nsmallest(room, "turn").sort_values("student")
    weights = aim(design, state.tally, conclude(design, state.tally, state.memory, rng), state.memory)
    strata = students["cell"].to_numpy(int) if design.stratified else np.zeros(len(students), int)
    if design.mode == "active":  # Each group's students come up at a pace set by its weight.
        queued = students.groupby("cell")["turn"].rank() - rng.random(len(design.groups))[strata]
        students["turn"] = queued / weights[0].sum(0)[strata]
    order = np.argsort(students["turn"].to_numpy())
    joining = order[: int(seats)]
    arrivals = np.bincount(strata[joining], minlength=len(state.places))
    _open_blocks(state, weights, arrivals, rng)
    given = students[["block", "arm"]].to_numpy(copy=True)
    for stratum in np.flatnonzero(arrivals):
        places, count = state.places[stratum], arrivals[stratum]
        given[joining[strata[joining] == stratum]], state.places[stratum] = places[:count], places[count:]
    state.enrolled += len(joining)
    return students.assign(block=given[:, 0], arm=given[:, 1]).iloc[np.sort(order[:room])]


def _open_blocks(state: store.State, weights: Floats, arrivals: np.ndarray, rng: np.random.Generator) -> None:
    """Add shuffled places for those who would find none.

    A block has at least two places per worksheet, so students who come one at a time still have matches.
    """
    design, alive = state.design, state.memory.alive[0]
    state.places = [[place for place in places if alive[place[1]]] for places in state.places]
    short = arrivals - [len(places) for places in state.places]
    smallest = 2 * alive.sum() * (1 if design.stratified else len(design.shares))
    sizes = np.where(short > 0, np.maximum(short, smallest), 0)
    counts = spread(design, weights, sizes[None] * 1.0, state.memory, rng)[0].astype(int)
    state.blocks += 1
    for places, count in zip(state.places, counts.T, strict=True):
        places += [[state.blocks, arm] for arm in rng.permutation(np.repeat(range(design.arms), count)).tolist()]


def _decide(state: store.State) -> None:
    look = conclude(state.design, state.tally, state.memory, state.random())
    if state.answer is None and look.done[0]:
        state.answer = np.flatnonzero(look.chosen[0]).tolist()
        state.hand_out = int(np.where(look.chosen[0], look.means[0] @ state.design.shares, -1).argmax())
        state.decided_after = int(state.tally.count.sum())
