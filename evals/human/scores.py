"""A judge's scores of worksheets, from a run folder or a table."""

from difflib import get_close_matches
from pathlib import Path

import numpy as np
import pandas as pd

from ...lessons.frames import Column, Source, read_table, reject
from ...lessons.ids import positions
from ...runs.folder import RunFolder

WORKSHEET = Column(aliases=("path", "id", "name"))


def run_worksheets(folder: str | Path | RunFolder) -> pd.DataFrame:
    """The `worksheet` (original, draft 1, ...), `text` and `score` of each distinct text that a run judged.

    A score is the search's estimate of the gain over the original, which therefore scores 0. Drafts are judged on
    different items, so their raw means are not comparable.
    """
    result = (folder if isinstance(folder, RunFolder) else RunFolder.find(folder)).result()
    judged = [draft for draft in result.drafts if draft.gain is not None and not draft.rejected]
    rows = [("original", result.original, 0.0), *((f"draft {one.number}", one.text, one.gain) for one in judged)]
    return pd.DataFrame(rows, columns=["worksheet", "text", "score"]).drop_duplicates("text", ignore_index=True)


def read_scores(source: Source, scored: bool = True) -> pd.DataFrame:
    """A row per `worksheet` with its `score` (optional unless `scored`), and its `text` and `length` if known."""
    if not isinstance(source, pd.DataFrame) and (folder := RunFolder.find(source)).path.is_dir():
        table = run_worksheets(folder)
        table.attrs["source"] = str(source)
    else:
        optional = {"text": Column(required=False, blank=True), "length": Column("number", False, blank=True)}
        score = Column("number", scored, aliases=("score (%)", "score %"))
        table = read_table(source, {"worksheet": WORKSHEET, "score": score} | optional)
        reject(table, table["worksheet"].duplicated(), "'{worksheet}' is listed twice; keep one row per worksheet")
        if scored:
            reject(table, table["score"].abs() > 1e100, "the score {score} is too large; correct it")
    if "text" in table and "length" not in table:
        table["length"] = table["text"].str.len().replace(0, np.nan)
    return table


def locate(table: pd.DataFrame, column: str, scores: pd.DataFrame) -> np.ndarray:
    """For each row of a table, the position among the scores of the worksheet that the column names."""
    places = positions(table[column], scores["worksheet"])
    if (places < 0).any():
        known = list(scores["worksheet"])
        alike = get_close_matches(table[column].iloc[places.argmin()][:80], known[:5000], 1) or known
        source = scores.attrs.get("source", "the scores")
        reject(table, places < 0, f"'{{{column}}}' is not in {source}; add it, or use a name like '{alike[0]:.80}'")
    return places
