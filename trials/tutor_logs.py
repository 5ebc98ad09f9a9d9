"""What tutoring logs have in common: right and wrong answers, and some column that says which row came first."""

import re
import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from ..lessons.frames import Column, numbers, reject
from .class_tables import RIGHT_OR_WRONG


def names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Each breaks the ties of those before it. An attempt may be counted within one problem, so the time outranks it.
ORDER = {
    title: Column(required=False, blank=True, aliases=names(aliases))
    for title, aliases in {
        "order": "order_id opportunity opportunity_(default) opportunity(default) sequence seq",
        "time": "timestamp time_stamp datetime date_time start_time starttime step_start_time first_transaction_time "
        "created_at answered_at submitted_at time_done date ts",
        "attempt": "attempt_number attempt_no attempt_index trial turn round position index step t",
    }.items()
}
CORRECT = names("correct_first_attempt first_attempt is_correct iscorrect answered_correctly outcome success result")
MARKS = RIGHT_OR_WRONG | {"1": "1", "0": "0", "hint": "0"}


def marks(frame: pd.DataFrame, column: str) -> np.ndarray:
    """1 for a right answer, 0 for a wrong one, and NaN for anything else."""
    return frame[column].str.lower().str.replace(r"[.,]0{1,2}$", "", regex=True).map(MARKS).astype(float).to_numpy()


def in_order(frame: pd.DataFrame, keys: Sequence[str]) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """The rows' positions, sorted in time within each sequence; where each sequence starts; and notes for the user."""
    ranks = [frame.groupby(list(keys), sort=False).ngroup().to_numpy()]
    tied = None
    for column in ORDER:
        if column in frame and tied != 0 and np.any(frame[column] != ""):
            ranks.append(_moments(frame, column))
            tied = int(pd.DataFrame(dict(enumerate(ranks))).duplicated().sum())
    order = np.lexsort(ranks[::-1])
    notes = ["No column is named order or time, so the rows were taken in the table's order."] * (tied is None)
    notes += [f"{tied} rows share their order or time with another, and were taken in the table's order."] * bool(tied)
    return order, np.flatnonzero(np.diff(ranks[0][order], prepend=-1)), notes


def _moments(frame: pd.DataFrame, column: str) -> np.ndarray:
    cells = pd.Series(frame[column])
    reject(frame, cells == "", f"the {column} is empty; fill it in or delete the row")
    if cells.head(1).str.fullmatch(r"[+-]?[\d ,]*\.?\d*(?:,\d+)?(?:[eE][+-]?\d+)?").all():
        return numbers(frame, column, blank=False).to_numpy()
    with warnings.catch_warnings(action="ignore"):
        guesses = [guess_datetime_format(cells.iloc[0], dayfirst=dayfirst) for dayfirst in (False, True)]
    # Nobody writes the year, then the day.
    layouts = {layout for layout in guesses if layout and not re.match(r"%Y.?%d", layout)} | {"ISO8601"}
    readings = [pd.to_datetime(cells, format=layout, errors="coerce", utc=True) for layout in sorted(layouts)]
    readings.sort(key=lambda reading: int(reading.isna().sum()))
    advice = "write every time like 2026-03-14 09:30:00, or number the rows"
    reject(frame, readings[0].isna(), f"the {column} '{{{column}}}' cannot be read; {advice}")
    first, *others = (reading.rank().to_numpy() for reading in readings if reading.notna().all())
    for other in others:
        reject(frame, first != other, f"the {column} '{{{column}}}' may have its day or its month first; {advice}")
    return first
