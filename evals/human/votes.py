"""Tables of choices between two worksheets: people's votes, or a pairwise judge's verdicts."""

from typing import Any

import numpy as np
import pandas as pd

from ...lessons import LessonError
from ...lessons.frames import Column, Source, read_table, reject
from ...lessons.ids import plain_id
from ..ballots import FORMAT

_TIES = ["tie", "equal", "same", "draw"]
# A catch trial's cells may be empty.
_CHOICE = {name: Column(blank=True) for name in ("a", "b", "winner")}
_RATE = {name: Column(required=False, blank=True) for name in ("format", "left", "catch")}


def read_votes(source: Source) -> pd.DataFrame:
    """`rater`, `a`, `b`, `winner` (a, b or tie) and `left` (the side shown first: a or b, a unless the table says).

    Catch trials are no votes, and a rater who failed one is left out. `attrs["raters_failed"]` counts those raters.
    """
    table: Any = read_table(source, {"rater": Column(aliases=("participant", "teacher"))} | _CHOICE | _RATE)
    failed = set()
    if "catch" in table:
        if "format" in table:
            newer = pd.to_numeric(table["format"], errors="coerce") > FORMAT  # pyright: ignore[reportOperatorIssue]
            reject(table, newer, "format {format} is newer than this lessonlab reads; upgrade lessonlab")
        catch = table["catch"].str.lower()
        reject(table, ~catch.isin(["", "passed", "failed"]), "the catch is '{catch}'; write passed, failed or nothing")
        failed = set(table["rater"][catch == "failed"])
        table = table[(catch == "") & ~table["rater"].isin(failed)]
        if table.empty:
            raise LessonError(
                f"{table.attrs['source']}: no votes are left without the catch trials and the raters who failed one "
                f"({len(failed)}); collect more votes."
            )
    votes = table[["rater", "a", "b"]].assign(winner=_winners(table), left="a")
    if "left" in table:
        votes["left"] = np.where(_sides(table, "left")[1] == "b", "b", "a")
    votes.attrs["raters_failed"] = len(failed) or getattr(source, "attrs", {}).get("raters_failed", 0)
    return votes


def read_verdicts(source: Source) -> pd.DataFrame:
    """A pairwise judge's choices: `a` (shown first), `b` and `winner`."""
    table = read_table(source, _CHOICE)
    return table.assign(winner=_winners(table))


def outcomes(choices: pd.DataFrame) -> np.ndarray:
    """1 where a won, 0 where b won, and a half for a tie."""
    return np.select([choices["winner"] == "a", choices["winner"] == "b"], [1.0, 0.0], 0.5)


def _winners(table: pd.DataFrame) -> np.ndarray:
    reject(table, (table["a"] == "") | (table["b"] == ""), "a or b is empty; name two worksheets or delete the row")
    unclear, winners = _sides(table, "winner")
    if (unread := winners == "").any():
        names = table.loc[unread, ["a", "b", "winner"]]
        winners[unread] = _sides(names.map(plain_id), "winner")[1]
    reject(table, winners == "", "the winner is '{winner}'; write a, b or tie, or delete the row")
    reject(table, unclear, "the winner '{winner}' could be a column or a worksheet's name; rename the worksheets")
    return winners


def _sides(table: pd.DataFrame, column: str) -> tuple[np.ndarray, np.ndarray]:
    """Which rows can be read two ways, and a column of sides or of worksheets' names as a, b, tie or ""."""
    lower = table[column].str.lower()
    tie = lower.isin(_TIES)
    by_side = np.select([lower == "a", lower == "b", tie], ["a", "b", "tie"], "")
    by_name = np.select([table[column] == table["a"], table[column] == table["b"], tie], ["a", "b", "tie"], "")
    clash = (by_side != by_name) & (by_side != "") & (by_name != "")
    if not clash.any():
        return clash, np.where(by_side == "", by_name, by_side)
    # Worksheets are named A or B, so the reading that fits more of the table holds for all of it.
    lead = np.count_nonzero(by_side) - np.count_nonzero(by_name)
    return clash & (lead == 0), by_side if lead >= 0 else by_name
