"""From what a user names (worksheets, a table of them or a run folder, and settings) to a checked design."""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import ValidationError

from ..lessons import LessonError
from ..lessons.frames import Source, reject
from .class_tables import read_groups, read_worksheets
from .design import Design
from .finalists import finalists as read_finalists


def plan(
    worksheets: Sequence[str] | Source,
    groups: Mapping[str, float] | Source | None = None,
    control: str | None = None,
    finalists: int | None = None,
    **settings: Any,
) -> tuple[Design, dict[str, str]]:
    """The design, and the text of each worksheet that came from a run. A setting of None takes its default."""
    if groups is not None and not isinstance(groups, Mapping):
        table = read_groups(groups)
        reject(table, table["share"] == 0, "'{group}' has no share; delete the row")
        groups = dict(zip(table["group"], table["share"], strict=True))
    fields: dict[str, Any] = {"seed": secrets.randbits(63), "groups": groups or {}}
    fields |= {"mode": "proportional" if groups else "oblivious"}
    fields |= {name: value for name, value in settings.items() if value is not None}
    texts: dict[str, str] = {}
    predicted: list[Any] = []
    if isinstance(worksheets, pd.DataFrame) or isinstance(worksheets, str | Path) and _is_table(worksheets):
        listed = read_worksheets(worksheets, list(fields["groups"]))
        names, predicted = list(listed), [scores for scores in listed.values() if scores]
    elif isinstance(worksheets, str | Path):
        found = read_finalists(worksheets, finalists or 1)
        names, texts = list(found), {name: finalist.text for name, finalist in found.items()}
        low, high = _checked(worksheets=names, scores=fields.get("scores")).bounds
        predicted = [low + finalist.predicted * (high - low) for finalist in found.values()]
    else:
        names = list(worksheets)
    if finalists and not texts:
        raise LessonError("--finalists counts the drafts of a run; name a run folder, or drop it.")
    design = _checked(**{"worksheets": names, "predicted": predicted or None} | fields)
    if control is None:
        return design, texts
    if control not in design.worksheets:
        raise LessonError(f"The control '{control}' is not among the worksheets; use one of {', '.join(names)}.")
    order = sorted(range(design.arms), key=lambda arm: design.worksheets[arm] != control)
    lists = {"worksheets": design.worksheets, "predicted": design.predicted}
    return design.model_copy(update={key: [row[arm] for arm in order] for key, row in lists.items() if row}), texts


def _is_table(name: str | Path) -> bool:
    return not Path(name).is_dir() and bool(Path(name).suffix or Path(name).exists())


def _checked(**fields: Any) -> Design:
    try:
        return Design(**fields)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = f"{fault['loc'][0]}: {fault['msg']}" if fault["loc"] else fault["msg"].removeprefix("Value error, ")
        raise LessonError(f"The trial cannot start: {cause.replace(' after validation', '')}.") from None
