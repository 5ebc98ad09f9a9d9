"""A trial's tables: groups, worksheets, rosters, assignments and results."""

import csv
from typing import Any

import pandas as pd

from ..lessons import LessonError
from ..lessons.frames import Column, Source, numbers, read_table, reject
from ..lessons.ids import positions
from ..lessons.tables import guard
from .design import Design

STUDENT = Column(aliases=("student_id", "learner", "learner_id", "user_id", "id", "name"))
SHARE = Column("number", aliases=("proportion", "share (%)", "share %"))
RIGHT_OR_WRONG = dict.fromkeys(("right", "correct", "true", "yes", "y"), "1")
RIGHT_OR_WRONG |= dict.fromkeys(("wrong", "incorrect", "false", "no", "n"), "0")
WORDS = RIGHT_OR_WRONG | {"absent": "", "missing": ""}


def read_groups(source: Source, **more: Column) -> pd.DataFrame:
    table: Any = read_table(source, {"group": Column(), "share": SHARE, **more})
    reject(table, table["group"].duplicated(), "the group '{group}' is listed twice; keep one row")
    reject(table, ~table["share"].between(0, 1e18), "the share is {share}; give a number from 0 to 1e18")
    if not table["share"].sum():
        raise LessonError(f"{table.attrs['source']}: every share is 0; give each group's part of the population.")
    return table


def read_worksheets(source: Source, groups: list[str]) -> dict[str, list[float]]:
    """Each worksheet's predicted scores: none, one, or one for each group."""
    columns = {"predicted": Column("number", required=False), "group": Column(required=False)}
    table: Any = read_table(source, {"worksheet": Column(aliases=("arm",)), **columns})
    if "group" in table:
        table["group"] = _group_numbers(table, groups)
    keys = [key for key in ("worksheet", "group") if key in table]
    reject(table, table.duplicated(keys), "'{worksheet}' is listed twice; keep one row")
    found: dict[str, list[float]] = {name: [] for name in table["worksheet"]}
    if "group" in table:
        sizes = table.groupby("worksheet")["group"].transform("size")
        reject(table, sizes < len(groups), "'{worksheet}' lacks a row for some group; give it one for each")
        table = table.sort_values("group")
    for name, score in zip(table["worksheet"], table.get("predicted", ()), strict=False):
        found[name].append(score)
    return found


def read_roster(source: Source, design: Design) -> pd.DataFrame:
    """`cell` numbers each student's group, or is NaN where that is not known yet."""
    table: Any = read_table(source, {"student": STUDENT} | ({"group": Column()} if design.stratified else {}))
    table["cell"] = _group_numbers(table, list(design.groups)) if design.stratified else _unseen(design)
    _agree(table, "cell", "'{student}' is in another group in an earlier row; keep one of the rows")
    return table


def write_assignments(path: str, assignments: pd.DataFrame) -> None:
    """A new file with an empty column for scores, which `read_results` reads once it is filled in."""
    table = assignments.filter(["student", "worksheet", "group"]).map(guard).assign(score="")
    table.to_csv(path, index=False, mode="x", encoding="utf-8-sig", quoting=csv.QUOTE_ALL)


def read_results(source: Source, design: Design) -> pd.DataFrame:
    """As a roster, with `value` for the score, which is NaN for a student who has none."""
    columns = {
        "student": STUDENT,
        "score": Column(blank=True, aliases=("correct", "result", "outcome")),
        "worksheet": Column(required=False, blank=True),
    }
    group = {"group": Column(required=design.mode == "agnostic", blank=True)} if design.grouped else {}
    table: Any = read_table(source, columns | group)
    typed = table["score"].str.lower()
    table["score"] = table["score"].mask(typed.isin(WORDS), typed.map(WORDS))
    low, high = design.bounds
    value = numbers(table, "score")
    table["value"] = value = value.mask(typed.str.endswith("%") | typed.isin(WORDS), low + value * (high - low))
    if design.scores:
        reject(table, (value < low) | (value > high), f"the score {{score}} is outside {low:g} to {high:g}; correct it")
    else:
        cause = "the score {score} is not 0 or 1; correct it, or start a trial with --scores LOW HIGH"
        reject(table, value.notna() & ~value.isin((0, 1)), cause)
    table["cell"] = _group_numbers(table, list(design.groups)) if "group" in table else _unseen(design)
    if design.mode == "agnostic":
        reject(table, value.notna() & table["cell"].isna(), "'{student}' has a score but no group; fill it in")
    _agree(table, "value", "'{student}' has another score in an earlier row; keep the right one")
    _agree(table, "cell", "'{student}' is in another group in an earlier row; keep the right one")
    return table


def _agree(table: Any, column: str, cause: str) -> None:
    """Give all of a student's rows the one value that they have."""
    first = table.groupby("student")[column].transform("first")
    reject(table, differ(table[column], first), cause)
    table[column] = first


def differ(new: pd.Series, old: pd.Series) -> pd.Series:
    """A value that is missing contradicts nothing."""
    return (new - old).abs() > 1e-9


def _unseen(design: Design) -> float:
    return float("nan") if design.grouped else 0.0


def _group_numbers(table: Any, groups: list[str]) -> pd.Series:
    place: Any = pd.Series(positions(table["group"], groups), table.index).where(lambda found: found >= 0)
    remedy = f"use one of {', '.join(groups)}" if groups else "give the groups and their shares with --groups"
    reject(table, place.isna() & (table["group"] != ""), f"the trial has no group '{{group}}'; {remedy}")
    return place.astype(float)
