"""The mean rating that people would give to many worksheets, from a judge's scores of all and ratings of a few."""

from typing import Any

import numpy as np

from ...lessons import LessonError
from ...lessons.frames import Column, Source, read_table
from ...stats.ppi import powered_mean
from .findings import Findings
from .scores import WORKSHEET, locate, read_scores

MIN_RATED = 5


def mean_rating(ratings: Source, scores: Source) -> Findings:
    """`ratings` has `worksheet` and `rating` for a random sample. A worksheet's several ratings are averaged."""
    table = read_table(ratings, {"worksheet": WORKSHEET, "rating": Column("number", blank=True)}).dropna()
    sheets = read_scores(scores)
    rated: Any = table["rating"].groupby(locate(table, "worksheet", sheets)).mean()
    rows, values, score = rated.index.to_numpy(int), rated.to_numpy(), sheets["score"].to_numpy()
    source = table.attrs["source"]
    if len(rows) < MIN_RATED:
        raise LessonError(f"{source}: too few worksheets are rated ({len(rows)}); rate at least {MIN_RATED}.")
    if len(rows) == len(score):
        raise LessonError(f"{source}: every scored worksheet is rated; add the judge's scores of unrated ones.")
    if not 0 < np.ptp(values) < 1e100:
        raise LessonError(f"{source}: the ratings are constant or out of range; check them, or rate more worksheets.")
    score = score / (abs(score).max() or 1)
    mean, alone, worth = powered_mean(values, score[rows], np.delete(score, rows))
    notes = [f"With the judge's {len(score):,} scores, {len(rows):,} rated worksheets count as {worth:,.0f}."]
    if not np.ptp(score[rows]):
        notes.append("The rated worksheets' scores are constant, so the judge adds nothing.")
    notes.append("The interval holds if the rated worksheets are a random sample that was not used to tune the judge.")
    facts = {"rated": len(rows), "scored": len(score), "worth": worth}
    return Findings({"mean": mean, "people_alone": alone}, facts, notes=notes)
